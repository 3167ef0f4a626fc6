import {
  MAX_LIST_CHARACTERS,
  type ParseResult,
  parseFamily,
  parseJsonTerms,
  parseTerms,
  TOO_MANY_TERMS,
} from "../core/bingo/list-parser.ts";
import { linesOf } from "../core/bingo/list-text.ts";
import type { Success } from "../core/result.ts";
import {
  type InputFile,
  openFile,
  type Provenance,
  type ReadRefusal,
  WHOLE_FILE,
} from "./reader.ts";
import { headerCells } from "./table/columns.ts";
import { isColumnName } from "./table/header.ts";
import { findLayout } from "./table/table-layout.ts";
import { findCard, readWordTable, type WordTable } from "./word-table.ts";

type WordFile = Success<{ read: Provenance; list: ParseResult }> | ReadRefusal;

const SAMPLE_LENGTH = 20_000;
/** The header or a cue of WebVTT, SRT or SBV, or the time on a line of its own in Google Meet's export. */
const TRANSCRIPT_MARK =
  /^(?:WEBVTT\b|[\d:.,]{4,16}(?: ?-->|,\d\d?:\d\d:)|[#* ]{0,6}\d\d:\d\d:\d\d\b[^,;\t]{0,30}$)/;
/** A line that starts with a time, or that has a name and then a time. */
const TIMED = /^\[?\d\d?:\d\d\b|^(?:[\p{Lu}\d[]\S{0,30}\s){1,4}\d\d?:\d\d(?::\d\d)?$/u;
const SPOKEN = /^(\p{Lu}[^:]{0,40}): \S+ \S/u;

/** The terms in a text file, a table, a workbook or JSON. */
export function readWordFile(file: InputFile): WordFile {
  const opened = openFile(file);
  if (!opened.ok) return opened;
  const { text, layout, guess, sheet } = opened;
  const source = { ...WHOLE_FILE, guess, sheet };
  const whole = (list: ParseResult): WordFile => ({ ok: true, list, read: source });
  if (text.length > MAX_LIST_CHARACTERS) return whole(TOO_MANY_TERMS);
  if (/\.json$/i.test(file.name)) return whole(parseJsonTerms(text));
  if (!layout && isTranscript(text)) return whole({ ok: false, reason: "transcript" });

  const table = layout ? { text, layout, isTextFile: !sheet } : findPastedTable(text);
  if (!table) return whole(parseTerms(text));
  const terms = readWordTable(table, file);
  if (!terms.ok) return terms;
  const { list, column, headerSkipped = false } = terms;
  return { ok: true, list, read: { ...source, column, headerSkipped } };
}

/** The text of a command, in the form that a thread's task takes. */
export function readTypedList({
  bytes,
  form,
}: {
  bytes: Uint8Array;
  form: "terms" | "family";
}): ParseResult {
  const text = new TextDecoder().decode(bytes);
  if (form === "family") return parseFamily(text);
  // Pasted cells are all terms, unless they are a card or every cell of their header is a column's name.
  const table = findPastedTable(text);
  const isPlain =
    table && (headerCells(table.layout).every(isColumnName) || findCard(table.layout.sample));
  const terms = isPlain ? readWordTable(table) : undefined;
  return terms?.ok ? terms.list : parseTerms(text);
}

/** Text is a table if most of its lines are cells between tabs, or rows of a Markdown table. */
function findPastedTable(pasted: string): WordTable | undefined {
  const text = pasted
    .replace(/^\|[-:| ]+$/gm, "")
    .replace(/^\|(.*)\|$/gm, (_, cells: string) => cells.replaceAll("|", "\t"));
  const lines = firstLines(text);
  const isTable =
    lines.filter((line) => line.includes("\t")).length > Math.max(1, lines.length / 2);
  return isTable ? { text, layout: findLayout(text, { separator: "\t" }) } : undefined;
}

function isTranscript(text: string): boolean {
  const lines = firstLines(text);
  const speakers = lines.flatMap((line) => SPOKEN.exec(line)?.[1] ?? []);
  return (
    lines.some((line) => TRANSCRIPT_MARK.test(line)) ||
    lines.filter((line) => TIMED.test(line)).length > Math.max(1, lines.length / 5) ||
    // A glossary names each term once, but people speak again and again.
    (speakers.length > lines.length / 2 && new Set(speakers).size <= speakers.length * 0.7)
  );
}

function firstLines(text: string): string[] {
  return linesOf(text.slice(0, SAMPLE_LENGTH)).filter(Boolean);
}
