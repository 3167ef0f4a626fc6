import {
  MAX_LIST_CHARACTERS,
  type ParseResult,
  parseFamily,
  parseJsonTerms,
  parseTerms,
  TOO_MANY_TERMS,
} from "../core/bingo/list-parser.ts";
import { linesOf } from "../core/bingo/list-text.ts";
import { kindOf } from "./file-kind.ts";
import { type InputFile, openFile } from "./reader.ts";
import { headerCells } from "./table/columns.ts";
import { isColumnName } from "./table/header.ts";
import { readCsv, type Table } from "./table/table.ts";
import { readWordTable, type TermsRead } from "./word-table.ts";

const SAMPLE_LENGTH = 20_000;

/** The terms in a text file, a table, a workbook or JSON. */
export function readWordFile(file: InputFile): TermsRead {
  const kind = kindOf(file);
  if (kind === "captions") return { ok: true, list: { ok: false, reason: "transcript" } };
  const opened = openFile(file);
  if (!opened.ok) return opened;
  const { text, sheet } = opened;
  if (text.length > MAX_LIST_CHARACTERS) return { ok: true, list: TOO_MANY_TERMS };
  if (kind === "json") return { ok: true, list: parseJsonTerms(text) };
  const table = opened.table ?? findPastedTable(text);
  if (!table) return { ok: true, list: parseTerms(text) };
  const terms = readWordTable(table, file.column, !sheet && !/^"/m.test(text));
  return terms.ok ? { ...terms, sheet } : terms;
}

/** The text of a command, in the form that a thread's task takes. */
export function readTypedList(typed: { bytes: Uint8Array; form: "terms" | "family" }): ParseResult {
  const text = new TextDecoder().decode(typed.bytes);
  if (typed.form === "family") return parseFamily(text);
  // Pasted cells are all terms, unless a header of familiar names has one for the terms.
  const table = findPastedTable(text);
  const isHeaded = table?.header !== undefined && headerCells(table).every(isColumnName);
  const terms = isHeaded ? readWordTable(table) : undefined;
  return terms?.ok ? terms.list : parseTerms(text);
}

/** Text is a table if most of its lines are cells between tabs, or rows of a Markdown table. */
function findPastedTable(pasted: string): Table | undefined {
  const text = pasted
    .replace(/^\|[-:| ]+$/gm, "")
    .replace(/^\|(.*)\|$/gm, (_, cells: string) => cells.replaceAll("|", "\t"));
  const lines = linesOf(text.slice(0, SAMPLE_LENGTH)).filter(Boolean);
  const isTable =
    lines.filter((line) => line.includes("\t")).length > Math.max(1, lines.length / 2);
  return isTable ? readCsv(text, { separator: "\t" }) : undefined;
}
