import { nearest } from "../nearest.ts";
import { readArguments, splitWords, unquote } from "../options.ts";
import type { Refusal, Success } from "../result.ts";
import type { GroupFilter } from "./pattern-index.ts";

export interface BlooperOptions extends GroupFilter {
  /** The column of a table: its name in the header row, or its number from 1. */
  readonly column?: string | number | undefined;
}

export const OPTION_NAMES = ["length", "occurrences", "column"] as const;
type OptionName = (typeof OPTION_NAMES)[number];

export type OptionRefusal =
  | Refusal<"unknown-option", { option: string; suggestion: OptionName | undefined }>
  | Refusal<"bad-value", { option: OptionName; value: string }>;

export type ParsedOptions = Success<{ options: BlooperOptions; words: string[] }> | OptionRefusal;

/**
 * Takes the options out of a message's text, or out of a command line that a shell has split.
 * Everything else comes back as `words`. The last repeat wins.
 */
export function parseBlooperOptions(input: string | readonly string[]): ParsedOptions {
  const typedWords = typeof input === "string" ? splitWords(input) : input;
  const options: BlooperOptions = {};
  const words: string[] = [];
  for (const arg of readArguments(typedWords, { names: OPTION_NAMES, isProse: true })) {
    if (arg.kind === "word") {
      words.push(arg.text);
      continue;
    }
    const option = OPTION_NAMES.find((known) => known === arg.name);
    if (!option) return unknownOption(arg.name);
    const typed = arg.value ?? "";
    const value = option === "column" ? parseColumn(typed) : parseCount(typed);
    if (!isValidOption(option, value)) {
      return { ok: false, reason: "bad-value", option, value: typed };
    }
    Object.assign(options, { [option]: value });
  }
  return { ok: true, options, words };
}

/** The same checks for options that a program passes as an object. */
export function checkBlooperOptions(options: object): Success | OptionRefusal {
  for (const [name, value] of Object.entries(options)) {
    const option = OPTION_NAMES.find((known) => known === name);
    if (!option) return unknownOption(name);
    if (value !== undefined && !isValidOption(option, value)) {
      const shown = typeof value === "string" ? `the string '${value}'` : String(value);
      return { ok: false, reason: "bad-value", option, value: shown };
    }
  }
  return { ok: true };
}

function isValidOption(option: OptionName, value: unknown): boolean {
  if (typeof value === "string") return option === "column" && value.trim() !== "";
  const least = option === "column" ? 1 : 0;
  return typeof value === "number" && Number.isInteger(value) && value >= least;
}

function parseCount(typed: string): number | undefined {
  const digits = /^ *(\d{1,15}) *[,;]?$/.exec(unquote(typed) ?? "")?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** A quoted number is a name, as in `column="2024"`. */
function parseColumn(typed: string): string | number {
  const name = unquote(typed) ?? typed;
  if (name !== typed) return name.trim();
  return /^-\d+$/.test(typed) ? Number(typed) : (parseCount(typed) ?? typed);
}

function unknownOption(option: string): OptionRefusal {
  const nearestName = nearest(option, OPTION_NAMES);
  const suggestion = OPTION_NAMES.find((known) => known === nearestName);
  return { ok: false, reason: "unknown-option", option, suggestion };
}
