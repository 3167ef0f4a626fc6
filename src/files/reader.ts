import type { ReadOptions } from "../core/blooper/blooper-options.ts";
import type { Success } from "../core/result.ts";
import { type DecodeRefusal, decodeText, type EncodingGuess } from "./decode.ts";
import { type ColumnChoice, readColumn, type TableRefusal } from "./table/columns.ts";
import { findLayout, isTable, type Layout } from "./table/table-layout.ts";
import {
  readWorkbook,
  type SheetChoice,
  type SheetOptions,
  type WorkbookRefusal,
} from "./workbook.ts";

export interface InputFile extends ReadOptions, SheetOptions {
  readonly bytes: Uint8Array;
  /** Only its extension matters: `.csv`, `.tsv` and `.tab` are tables. So is any file with a `column`. */
  readonly name: string;
}

/** How a file was read. People are shown this, so that a wrong guess is seen at once. */
export interface Provenance extends ColumnChoice {
  readonly guess?: EncodingGuess | undefined;
  readonly sheet?: SheetChoice | undefined;
}

export interface OpenFile extends Pick<Provenance, "guess" | "sheet"> {
  readonly text: string;
  /** Undefined for a file of plain lines. */
  readonly layout: Layout | undefined;
}

export type ReadRefusal = DecodeRefusal | TableRefusal | WorkbookRefusal;

/** Line N of `text` is the file's line or row N. Lines are not trimmed, and may be blank. */
type Entries = Success<Provenance & { text: string }> | ReadRefusal;

export const WHOLE_FILE: ColumnChoice = { column: undefined, headerSkipped: false };

/** The lines of a text file, or the cells of one column of a table. */
export function readEntries(file: InputFile): Entries {
  const opened = openFile(file);
  if (!opened.ok) return opened;
  const { text, layout, guess, sheet } = opened;
  if (!layout) return { ok: true, text, ...WHOLE_FILE, guess, sheet };
  const read = readColumn(text, layout, file.column);
  return read.ok ? { ...read, guess, sheet } : read;
}

/** A file as text. A workbook's sheet becomes CSV, so that all tables are read in one way. */
export function openFile({
  bytes,
  name,
  column,
  sheet,
  encoding,
  canAsk,
}: InputFile): Success<OpenFile> | ReadRefusal {
  const workbook = readWorkbook(bytes, { sheet, canAsk });
  if (workbook) {
    if (!workbook.ok) return workbook;
    return { ...workbook, layout: findLayout(workbook.text, { column, separator: "," }) };
  }
  const decoded = decodeText(bytes, encoding);
  if (!decoded.ok) return decoded;
  if (sheet !== undefined) return { ok: false, reason: "unknown-sheet", sheet: "", sheets: [] };
  const hasLayout = column !== undefined || isTable(decoded.text, name);
  return { ...decoded, layout: hasLayout ? findLayout(decoded.text, { name, column }) : undefined };
}
