import {
  OPTION_NAMES,
  type OptionName,
  type OptionRefusal,
  type ReadOptions,
} from "../core/blooper/blooper-options.ts";
import { IGNORABLE } from "../core/blooper/ignore.ts";
import { excerpt } from "../core/excerpt.ts";
import { LIMITS } from "../core/limits.ts";
import type { FormatKind } from "./formats.ts";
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

const SAVE_AS_UTF8 = "Save it again as UTF-8";
const ENCODINGS =
  "macintosh, windows-1250 (Central European), windows-1251 (Cyrillic) or windows-1254 (Turkish)";
const LISTED_SHEETS = 10;

/** What each option takes, and an example. */
const OPTION_VALUES: Record<OptionName, readonly [string, string]> = {
  length: ["a whole number", "2"],
  occurrences: ["a whole number", "2"],
  ignore: [`all, or any of ${IGNORABLE.join(", ")}`, "case,spaces"],
  sort: ["largest or longest", "longest"],
  like: ["a sentence", '"big cat"'],
  column: ["a name, or a number from 1", "2"],
  sheet: ["a name, or a number from 1", "2"],
  encoding: ["the name of an encoding", "windows-1250"],
};

const NOT_TEXT: Record<FormatKind, string> = {
  image: "The file is an image, not text. Put its sentences in a .txt or .csv file.",
  pdf: "The file is a PDF, not plain text. Copy its text into a .txt file.",
  office: "The file is an office document, not plain text. Save it as .xlsx, .csv or .txt.",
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
      return `The file's encoding is not UTF-8, UTF-16 or Windows-1252. ${SAVE_AS_UTF8}, or name its encoding with encoding=NAME, such as ${ENCODINGS}.`;
    case "unknown-encoding":
      return `There is no encoding "${excerpt(refusal.encoding)}". Use a name such as utf-8, windows-1252, ${ENCODINGS}.`;
    case "damaged-text":
      return `The file is ${excerpt(refusal.encoding)}, but line ${refusal.line} is cut off or in another encoding. Fix that line. ${SAVE_AS_UTF8}, or name another encoding with encoding=NAME.`;
    case "nul-character":
      return `Line ${refusal.line} holds a NUL character, so the file is binary or damaged. Remove it, or use a .txt, .csv or .tsv file.`;
    case "too-large":
      return `The file is over the limit of ${Math.round(refusal.limitBytes / 2 ** 20)} MiB. Split it into smaller files.`;
    case "too-large-unpacked":
      return `Unpacked, the workbook is over the limit of ${LIMITS.unpackedBytes / 2 ** 20} MiB. Save the sheet as .csv, or split it.`;
    case "damaged-workbook":
      return "The file is a damaged workbook or zip archive. Save it again as .xlsx or .csv.";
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
    case "no-transcript":
      return 'The file is not a transcript, or has no speech in it. Use a .vtt, .srt or .docx transcript, or text with lines such as "[00:04] Ada Lovelace: Let us circle back".';
    case "too-complex":
      return "The file needs more time or memory than one job may take. Split it into smaller files.";
    case "unknown-option":
      return `There is no option "${excerpt(refusal.option)}". ${refusal.suggestion ? `Did you mean ${refusal.suggestion}?` : `The options are ${OPTION_NAMES.join(", ")}.`}`;
    case "bad-value":
      return explainBadValue(refusal);
  }
}

/** The sheets or columns to choose from. Empty if no choice would help. */
export function choicesOf(refusal: FileRefusal): Choice[] {
  if ("sheets" in refusal) {
    return refusal.sheets.map((sheet) => ({ label: sheet, options: { sheet } }));
  }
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

function explainBadValue({ option, value }: OptionRefusal & { reason: "bad-value" }): string {
  const [wanted] = OPTION_VALUES[option];
  const got = value === "" ? "" : `, not "${excerpt(value)}"`;
  return `The option ${option} takes ${wanted}${got}. For example: ${optionExample(option)}`;
}

export function optionExample(option: OptionName): string {
  return `${option}=${OPTION_VALUES[option][1]}`;
}

/** The guesses that were made in reading a file, each with the way to overrule it. Plain text. */
export function readingNotes({ guess, sheet, column, joinedRow }: Provenance): string[] {
  const hidden = sheet?.hiddenColumns.filter((number) => !column || number === column.number);
  return [
    guess &&
      `The encoding is a guess: ${guess.encoding}, which gives "${excerpt(guess.sample)}". If that looks wrong, add encoding=NAME, such as ${ENCODINGS}.`,
    sheet?.others.length &&
      `Only the sheet "${excerpt(sheet.name)}" was read. To read ${listSheets(sheet.others)}, add sheet=NAME.`,
    sheet?.hiddenRows &&
      `The sheet has ${sheet.hiddenRows === 1 ? "1 hidden row, which was" : `${sheet.hiddenRows} hidden rows, which were`} read too. To leave a row out, delete it.`,
    hidden?.length &&
      `The sheet hides column ${excerpt(hidden.join(", "))}, which was read all the same. To read another, add column=NAME or column=NUMBER.`,
    joinedRow &&
      `A quoted cell in row ${joinedRow} runs over several lines, which were joined. If they are rows of their own, remove the stray quote.`,
  ].filter((note) => typeof note === "string");
}

function listSheets(names: readonly string[]): string {
  const listed = names.slice(0, LISTED_SHEETS).map((name) => `"${excerpt(name, 31)}"`);
  return andMore(listed, names.length);
}

function listColumns({ columns, columnCount }: ColumnListing): string {
  const listed = columns.map(({ number, label }) => `${number} "${label}"`);
  return andMore(listed, columnCount);
}

function andMore(listed: readonly string[], total: number): string {
  return listed.join(", ") + (total > listed.length ? ` and ${total - listed.length} more` : "");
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
