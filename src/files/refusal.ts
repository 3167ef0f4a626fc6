import { OPTION_NAMES, type OptionRefusal } from "../core/blooper/blooper-options.ts";
import { excerpt } from "../core/excerpt.ts";
import { LIMITS } from "../core/limits.ts";
import type { FormatKind } from "./formats.ts";
import type { TaskRefusal } from "./run-task.ts";
import type { ColumnListing } from "./table/columns.ts";
import type { WordFileRefusal } from "./word-file.ts";

export type FileRefusal = WordFileRefusal | TaskRefusal;

const SAVE_AS_UTF8 = "Save it again as UTF-8.";

const NOT_TEXT: Record<FormatKind, string> = {
  image: "The file is an image, not text. Put its sentences in a .txt or .csv file.",
  pdf: "The file is a PDF, not plain text. Copy its text into a .txt file.",
  office: "The file is an office document, not plain text. Save it as .csv or .txt.",
  rtf: "The file is rich text (RTF), not plain text. Save it as plain text (.txt).",
  archive: "The file is a compressed archive, not text. Unpack it and use a text file from it.",
  binary: "The file holds binary data, not text. Use a .txt, .csv or .tsv file.",
};

/** The cause and the fix, as one line of plain text. It may quote the file: escape it to show it. */
export function explainRefusal(refusal: FileRefusal | OptionRefusal): string {
  switch (refusal.reason) {
    case "not-text":
      return NOT_TEXT[refusal.kind];
    case "other-encoding":
      return `The file's encoding is ${refusal.encoding ? `${refusal.encoding}, ` : ""}not UTF-8, UTF-16 or Windows-1252. ${SAVE_AS_UTF8}`;
    case "damaged-text":
      return `The file is ${refusal.encoding}, but line ${refusal.line} is cut off or in another encoding. Fix that line. ${SAVE_AS_UTF8}`;
    case "nul-character":
      return `Line ${refusal.line} holds a NUL character, so the file is binary or damaged. Remove it, or use a .txt, .csv or .tsv file.`;
    case "too-large":
      return `The file is over the limit of ${Math.round(refusal.limitBytes / 2 ** 20)} MiB. Split it into smaller files.`;
    case "ambiguous-column":
      return `The table has several columns: ${listColumns(refusal)}. Choose one with column=NAME or column=NUMBER, or name the file .txt to read whole lines.`;
    case "unknown-column":
      return `The table has no column "${refusal.column}". Choose from ${listColumns(refusal)}, with column=NAME or column=NUMBER.`;
    case "bad-quote":
      return `A quoted cell on line ${refusal.line} is not closed properly. Close it and double any quote inside it (""), or name the file .txt to read whole lines.`;
    case "ragged-row":
      return `Line ${refusal.line} has more cells than the table has columns. Put quotes around a cell that contains the separator, or name the file .txt to read whole lines.`;
    case "too-many-columns":
      return `Line ${refusal.line} has more cells than a spreadsheet can hold. Put each entry on a line of its own, or name the file .txt to read whole lines.`;
    case "too-many-terms":
      return `The file is too long for a word list, which holds at most ${LIMITS.termsPerList.toLocaleString("en-US")} terms of up to ${LIMITS.termLength} characters. Use a shorter file.`;
    case "too-complex":
      return "The file needs more time or memory than one job may take. Split it into smaller files.";
    case "unknown-option":
      return `There is no option "${excerpt(refusal.option)}". ${refusal.suggestion ? `Did you mean ${refusal.suggestion}?` : `The options are ${OPTION_NAMES.join(", ")}.`}`;
    case "bad-value":
      return explainBadValue(refusal);
  }
}

function explainBadValue({ option, value }: OptionRefusal & { reason: "bad-value" }): string {
  const wanted = option === "column" ? "a name, or a number from 1" : "a whole number";
  const got = value === "" ? "" : `, not "${excerpt(value)}"`;
  return `The option ${option} takes ${wanted}${got}. For example: ${option}=2.`;
}

function listColumns({ columns, columnCount }: ColumnListing): string {
  const listed = columns.map(({ number, label }) => `${number} "${label}"`).join(", ");
  return columnCount > columns.length
    ? `${listed} and ${columnCount - columns.length} more`
    : listed;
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
