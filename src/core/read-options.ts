import { type OptionTable, someText, wholeNumber } from "./options.ts";

/** Which part of a file to read, and how. */
export interface ReadOptions {
  /** The column of a table: its name in the header row, or its number from 1. */
  readonly column?: string | number | undefined;
  /** The sheet of a workbook: its name, or its number from 1. */
  readonly sheet?: string | number | undefined;
  /** The encoding of a text file that is not UTF-8, such as `windows-1254`. */
  readonly encoding?: string | undefined;
}

const NAME_OR_NUMBER = {
  takes: "a name, or a number from 1",
  type: "number",
  check: (value: unknown) => someText(value) ?? wholeNumber(value, 1),
} as const;

export const READ_OPTIONS = {
  column: { ...NAME_OR_NUMBER, example: "column=2" },
  sheet: { ...NAME_OR_NUMBER, example: "sheet=2" },
  encoding: {
    takes: "the name of an encoding",
    example: "encoding=windows-1250",
    check: (value) => (typeof value === "string" && /^\S+$/.test(value) ? value : undefined),
  },
} satisfies OptionTable;
