import { excerpt } from "../core/excerpt.ts";
import { LIMITS } from "../core/limits.ts";
import type { ReadOptions } from "../core/read-options.ts";
import type { UnreadableKind } from "./file-kind.ts";
import type { Provenance, ReadRefusal } from "./reader.ts";
import type { TaskRefusal } from "./run-task.ts";
import type { ColumnListing } from "./table/columns.ts";
import type { TranscriptRefusal } from "./transcript.ts";

export type FileRefusal = ReadRefusal | TranscriptRefusal | TaskRefusal;

/** One answer to a refusal that is a question: a label, and the option that it stands for. */
export interface Choice {
  readonly label: string;
  readonly options: Pick<ReadOptions, "column" | "sheet">;
}

const OWN_ENCODINGS =
  "windows-1250 (Central European), windows-1251 (Cyrillic), windows-1254 (Turkish) or macintosh";
const NOT_UTF8_TEXT =
  "Use a .txt, .csv or .xlsx file, under a name with that ending. If it is text, save it as UTF-8, or add its own encoding, such as encoding=utf-16le.";
const MAX_LISTED = 20;

const NOT_TEXT: Record<UnreadableKind, string> = {
  image: "The file is an image, not text. Put its sentences in a .txt or .csv file.",
  pdf: "The file is a PDF, not plain text. Copy its text into a .txt file.",
  office: "The file is an office document, not plain text. Save it as .xlsx, .csv or .txt.",
  rtf: "The file is rich text (RTF), not plain text. Save it as plain text (.txt).",
  archive: "The file is a compressed archive, not text. Unpack it and use a text file from it.",
  binary: `The file holds binary data, not UTF-8 text. ${NOT_UTF8_TEXT}`,
};

/** The cause and the fix, as one line of plain text. It may quote the file: escape it to show it. */
export function explainRefusal(refusal: FileRefusal): string {
  switch (refusal.reason) {
    case "not-text":
      return NOT_TEXT[refusal.kind];
    case "other-encoding":
      return `The file is not UTF-8: see line ${refusal.line}. Save it as UTF-8, or add encoding=windows-1252 or its own encoding, such as ${OWN_ENCODINGS}.`;
    case "unknown-encoding":
      return `There is no encoding "${excerpt(refusal.encoding)}". Save the file as UTF-8, or use a name such as windows-1252, ${OWN_ENCODINGS}.`;
    case "damaged-text":
      return `The file should be ${excerpt(refusal.encoding)}, but line ${refusal.line} is cut off or in another encoding. Fix that line and save it as UTF-8, or name its own encoding with encoding=NAME.`;
    case "nul-character":
      return `Line ${refusal.line} holds a NUL character, so the file is not UTF-8 text. ${NOT_UTF8_TEXT}`;
    case "too-large":
      return `The file is over the limit of ${Math.round(refusal.limitBytes / 2 ** 20)} MiB. Split it into smaller files.`;
    case "too-large-unpacked":
      return `Unpacked, the workbook is over the limit of ${LIMITS.unpackedBytes / 2 ** 20} MiB. Save the sheet as .csv, or split it.`;
    case "damaged-workbook":
      return "The file is a damaged workbook, has a password, or is no workbook. Save it again as .xlsx or .csv.";
    case "unknown-sheet":
      return refusal.sheets.length === 0
        ? "The file has no sheets. Leave out sheet=, which is for .xlsx files."
        : `The workbook has no sheet "${refusal.sheet}". Choose from ${listSheets(refusal.sheets)}, with sheet=NAME or sheet=NUMBER.`;
    case "ambiguous-sheet":
      return `The workbook has several sheets: ${listSheets(refusal.sheets)}. Choose one with sheet=NAME or sheet=NUMBER.`;
    case "ambiguous-column":
      return `The table has several columns: ${listColumns(refusal)}. Choose one with column=NAME or column=NUMBER, or name the file .txt to read whole lines.`;
    case "unknown-column":
      return `The table has no column "${refusal.column}". Choose from ${listColumns(refusal)}, with column=NAME or column=NUMBER.`;
    case "bad-quote":
      return `A quoted cell on line ${refusal.line} is not closed properly. Close it and double any quote inside it (""), or name the file .txt to read whole lines.`;
    case "ragged-row":
      return `Line ${refusal.line} has more cells than the table has columns. Put quotes around a cell that contains the separator, or name the file .txt to read whole lines.`;
    case "too-many-columns":
      return `Line ${refusal.line} has more cells than a spreadsheet can hold (16,384). Put each entry on a line of its own, or name the file .txt to read whole lines.`;
    case "no-captions":
      return "The file has no WebVTT or SRT captions. Name it .txt to have it heard as a document.";
    case "damaged-document":
      return "The file is a damaged Word document, or has a password. Save it again as .docx or .txt.";
    case "too-complex":
      return "The file needs more time or memory than one job may take. Split it into smaller files.";
  }
}

/** The sheets or columns to choose from. Empty if no choice would help. */
export function choicesOf(refusal: FileRefusal): Choice[] {
  if ("sheets" in refusal)
    return refusal.sheets.map((sheet) => ({ label: sheet, options: { sheet } }));
  if (!("columns" in refusal)) return [];
  const { columns, hasHeader } = refusal;
  const numbered = columns.map(({ number, label }) => ({
    label: hasHeader ? label || `Column ${number}` : `Column ${number}, with its first row`,
    options: { column: number },
  }));
  if (hasHeader) return numbered;
  // The top row may be a header all the same. To choose a column by its name says that it is.
  const named = columns
    .filter(({ label }) => label && !label.endsWith("…"))
    .map(({ label }) => ({ label, options: { column: label } }));
  return [...named, ...numbered];
}

/** What was left out or joined in reading a file, each with its fix. Plain text. */
export function readingNotes({ sheet, joinedRow }: Provenance): string[] {
  const { rows = 0, columns = 0 } = sheet?.hidden ?? {};
  const hidden = Object.entries({ row: rows, column: columns }).flatMap(([part, count]) =>
    count > 0 ? `${count} hidden ${part}${count > 1 ? "s" : ""}` : [],
  );
  return [
    sheet?.others.length &&
      `Only the sheet "${excerpt(sheet.name)}" was read. To read ${listSheets(sheet.others)}, add sheet=NAME.`,
    hidden.length > 0 &&
      `Left out: ${hidden.join(" and ")}. To have anything hidden read, unhide it.`,
    joinedRow &&
      `A quoted cell in row ${joinedRow} runs over several lines, which were joined. If they are rows of their own, remove the stray quote.`,
  ].filter((note) => typeof note === "string");
}

function listSheets(names: readonly string[]): string {
  return firstOf(names.map((name) => `"${excerpt(name, 31)}"`));
}

function listColumns({ columns }: ColumnListing): string {
  return firstOf(columns.map(({ number, label }) => `${number} "${label}"`));
}

function firstOf(all: readonly string[]): string {
  const more = all.length - MAX_LISTED;
  return all.slice(0, MAX_LISTED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

const DISK_ERRORS: Readonly<Record<string, string>> = {
  ENOENT: "There is no such file (ENOENT). Check the path.",
  EISDIR: "That is a directory (EISDIR). Name a file inside it.",
  EACCES: "Permission to read the file was denied (EACCES). Check its owner and mode.",
};

/** The cause and the fix of a failure to read from disk. */
export function explainReadError(error: unknown): string {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return DISK_ERRORS[code] ?? `The file cannot be read: ${message}`;
}
