import type { Success } from "../core/result.ts";
import { type DecodeRefusal, decodeText } from "./decode.ts";
import { type Provenance, readColumn, type TableRefusal } from "./table/columns.ts";
import { findLayout, isTable, type Layout } from "./table/table-layout.ts";

export interface InputFile {
  readonly bytes: Uint8Array;
  /** Only its extension matters: `.csv`, `.tsv` and `.tab` are tables. */
  readonly name: string;
  /** Asking for a column makes a table of any file. */
  readonly column?: string | number | undefined;
}

export type { Provenance };
export type ReadRefusal = DecodeRefusal | TableRefusal;

/** `text` has one entry a line, still to be trimmed; some lines may be blank. */
type Entries = Success<Provenance & { text: string }> | ReadRefusal;

export const WHOLE_FILE: Provenance = { column: undefined, headerSkipped: false };

/** The lines of a text file, or the cells of one column of a table. */
export function readEntries(file: InputFile): Entries {
  const decoded = decodeText(file.bytes);
  if (!decoded.ok) return decoded;
  return entriesOf(decoded.text, tableLayout(decoded.text, file), file);
}

/** Undefined for a file that is to be read as plain lines. */
export function tableLayout(text: string, { name, column }: InputFile): Layout | undefined {
  if (column === undefined && !isTable(text, name)) return undefined;
  return findLayout(text, name, typeof column === "string" ? column : undefined);
}

export function entriesOf(text: string, layout: Layout | undefined, file: InputFile): Entries {
  return layout ? readColumn(text, layout, file.column) : { ok: true, text, ...WHOLE_FILE };
}
