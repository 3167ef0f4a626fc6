import { LIMITS } from "../core/limits.ts";
import type { Refusal, Success } from "../core/result.ts";
import { forEachLine } from "../core/text-lines.ts";
import {
  entriesOf,
  type InputFile,
  openFile,
  type Provenance,
  type ReadRefusal,
  WHOLE_FILE,
} from "./reader.ts";
import { isColumnName } from "./table/header.ts";
import { readRows } from "./table/rows.ts";
import type { Layout } from "./table/table-layout.ts";

export type WordFileRefusal = ReadRefusal | Refusal<"too-many-terms">;

/** `areCells` tells a table's cells from lines, each of which may list several terms. */
export type WordFile =
  Success<Provenance & { entries: string[]; areCells: boolean }> | WordFileRefusal;

/** Room for a full list with long notes in other columns. More is refused before it is parsed. */
const MAX_FILE_LENGTH = LIMITS.termsPerList * 1000;
/** Room for a full list of the longest terms, each with other spellings. */
const MAX_ENTRIES_LENGTH = LIMITS.termsPerList * LIMITS.termLength * 3;

const TOO_MANY: WordFileRefusal = { ok: false, reason: "too-many-terms" };

/** The different entries of a word list: its lines, one column of a table, or a table's only row. */
export function readWordFile(file: InputFile): WordFile {
  const decoded = openFile(file);
  if (!decoded.ok) return decoded;
  const { text, layout } = decoded;
  if (text.length > MAX_FILE_LENGTH) return TOO_MANY;

  const row = layout && file.column === undefined ? onlyRow(text, layout) : undefined;
  if (row) return listEntries(row.join("\n"), WHOLE_FILE, true);

  const read = entriesOf(decoded, file.column);
  return read.ok ? listEntries(read.text, read, layout !== undefined) : read;
}

/** The cells of a table such as `synergy,deep dive,roadmap`, unless they are a bare header. */
function onlyRow(text: string, { separator, start }: Layout): readonly string[] | undefined {
  const [first, second] = readRows(text, separator, start);
  return first?.ok && !second && !first.cells.every(isColumnName) ? first.cells : undefined;
}

function listEntries(
  text: string,
  { column, headerSkipped }: Provenance,
  areCells: boolean,
): WordFile {
  const found = new Set<string>();
  forEachLine(text, (start, end) => {
    if (found.size <= LIMITS.termsPerList) found.add(text.slice(start, end).normalize("NFC"));
  });
  const entries = [...found];
  const isTooLong =
    entries.length > LIMITS.termsPerList || entries.join().length > MAX_ENTRIES_LENGTH;
  return isTooLong ? TOO_MANY : { ok: true, entries, areCells, column, headerSkipped };
}
