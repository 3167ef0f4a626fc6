import type { ReadOptions } from "../core/read-options.ts";
import type { Success } from "../core/result.ts";
import { type DecodeRefusal, decodeText } from "./decode.ts";
import { kindOf, type NamedFile, notText, refusalByKind } from "./file-kind.ts";
import { type ColumnChoice, readColumn, type TableRefusal } from "./table/columns.ts";
import { readCsv, SEPARATOR_LINE, type Table } from "./table/table.ts";
import { readWorkbook, type SheetChoice, type WorkbookRefusal } from "./workbook.ts";

export interface InputFile extends ReadOptions, NamedFile {
  readonly bytes: Uint8Array;
  /** Set if someone can answer a question. Then a doubt about the sheet is a refusal. */
  readonly canAsk?: boolean | undefined;
}

/** Which part of a file was read. People are shown this. */
export interface Provenance extends ColumnChoice {
  readonly sheet?: SheetChoice | undefined;
}

interface OpenFile extends Pick<Provenance, "sheet"> {
  /** Empty for a workbook. */
  readonly text: string;
  /** Undefined for a file of plain lines. */
  readonly table: Table | undefined;
}

export type ReadRefusal = DecodeRefusal | TableRefusal | WorkbookRefusal;

/**
 * The lines of a text file, or the cells of one column of a table. Line N of `text` is the file's
 * line or row N. Lines are not trimmed, and may be blank.
 */
export function readEntries(file: InputFile): Success<Provenance & { text: string }> | ReadRefusal {
  const opened = openFile(file);
  if (!opened.ok) return opened;
  const { text, table, sheet } = opened;
  if (!table) return { ok: true, text };
  const read = readColumn(table, file.column);
  return read.ok ? { ...read, sheet } : read;
}

/** A file is a table if its name says so, if it starts with `sep=`, or if a column is asked for. */
export function openFile(file: InputFile): Success<OpenFile> | ReadRefusal {
  const { bytes, column, sheet, encoding } = file;
  const kind = kindOf(file);
  if (kind === "word") return notText("office");
  if (kind === "workbook") {
    const workbook = readWorkbook(bytes, file);
    return workbook.ok ? { ...workbook, text: "" } : workbook;
  }
  if (sheet !== undefined) return { ok: false, reason: "unknown-sheet", sheet: "", sheets: [] };
  const decoded = refusalByKind(file) ?? decodeText(bytes, encoding);
  if (!decoded.ok) return decoded;
  const { text } = decoded;
  const isTabbed = kind === "tsv";
  const isTable = kind === "csv" || isTabbed || column !== undefined || SEPARATOR_LINE.test(text);
  return { ok: true, text, table: isTable ? readCsv(text, { column, isTabbed }) : undefined };
}
