import {
  MAX_LIST_CHARACTERS,
  MAX_ROWS,
  type ParseResult,
  parseFamily,
  parseJsonTerms,
  parseRows,
  parseTerms,
  TOO_MANY_TERMS,
} from "../core/bingo/list-parser.ts";
import type { Success } from "../core/result.ts";
import {
  entriesOf,
  type InputFile,
  openFile,
  type Provenance,
  type ReadRefusal,
  WHOLE_FILE,
} from "./reader.ts";
import { NO_SEPARATOR, readRows } from "./table/rows.ts";
import type { Layout } from "./table/table-layout.ts";

export type WordFile = Success<{ read: Provenance; list: ParseResult }> | ReadRefusal;

/** The terms in a text file, a table, a workbook or JSON. */
export function readWordFile(file: InputFile): WordFile {
  const opened = openFile(file);
  if (!opened.ok) return opened;
  const { text, layout, guess, sheet } = opened;
  const withSource = (list: ParseResult): WordFile => {
    const column = list.ok ? list.column : undefined;
    return { ok: true, list, read: { ...WHOLE_FILE, column, guess, sheet } };
  };
  if (text.length > MAX_LIST_CHARACTERS) return withSource(TOO_MANY_TERMS);
  if (/\.json$/i.test(file.name)) return withSource(parseJsonTerms(text));
  if (!layout) return withSource(parseTerms(text));

  if (file.column !== undefined) {
    const entries = entriesOf(opened, file.column);
    if (!entries.ok) return entries;
    const { text: cells, ...read } = entries;
    const rows = cells.split("\n", MAX_ROWS + 1).map((cell) => [cell]);
    return { ok: true, read, list: parseRows(rows) };
  }
  const rows: (readonly string[])[] = [];
  const separator = isOneColumn(text, layout) ? NO_SEPARATOR : layout.separator;
  for (const row of readRows(text, separator, layout.start)) {
    if (!row.ok) return row;
    if (row.followsBlank) rows.push([]);
    if (rows.push(row.cells) > MAX_ROWS) break;
  }
  // One line may be a sentence, such as `a, b, and c.`
  if (rows.length === 1 && separator === "," && !text.includes('"'))
    return withSource(parseTerms(text.slice(layout.start)));
  const isBareHeader = rows.length === 1 && layout.width === 1 && layout.header === 0;
  return withSource(parseRows(isBareHeader ? [] : rows));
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
  return form === "family" ? parseFamily(text) : parseTerms(text);
}

/** In a list that was typed one term a line, a comma in a few lines belongs to their terms. */
function isOneColumn(text: string, { separator, sample, header }: Layout): boolean {
  const split = sample.filter(({ cells }) => cells.length > 1);
  const isTyped = separator === "," && header === undefined && !/",|,"/.test(text);
  return isTyped && split.length <= sample.length / 2;
}
