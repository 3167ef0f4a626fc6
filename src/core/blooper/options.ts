import { closest, distance } from "fastest-levenshtein";
import type { Refusal, Success } from "../result.ts";
import type { GroupFilter } from "./pattern-index.ts";

export interface BlooperOptions extends GroupFilter {
  /** The column of a table: its name in the header row, or its number from 1. */
  readonly column?: string | number | undefined;
}

export const OPTION_NAMES = ["length", "occurrences", "column"] as const;
export type OptionName = (typeof OPTION_NAMES)[number];

export type OptionRefusal =
  | Refusal<"unknown-option", { option: string; suggestion: OptionName | undefined }>
  | Refusal<"bad-value", { option: OptionName; value: string }>;

export type ParsedOptions = Success<{ options: BlooperOptions; words: string[] }> | OptionRefusal;

/** Phones and Macs curl quotes, and turn `--` into a dash. */
const QUOTED = `["“”„«][^"“”»]*["“”»]|['‘’].*?['‘’](?!\\S)`;
const WORD = new RegExp(`<[^<>]*>|(?:[^\\s=:]*[=:])?(?:${QUOTED})|\\S+`, "g");
const WHOLLY_QUOTED = new RegExp(`^(?:${QUOTED})$`);
const OPTION = /^(?<dashes>[-–—]{0,2})(?<name>[a-z][a-z_-]*)(?:(?<sign>[=:])(?<value>.*))?$/is;

/**
 * Takes the options out of a message's text, or out of a command line that a shell has split.
 * Everything else, and everything after `--`, comes back as `words`. The last repeat wins.
 */
export function parseBlooperOptions(input: string | readonly string[]): ParsedOptions {
  const rest = typeof input === "string" ? [...(input.match(WORD) ?? [])] : [...input];
  const options: { [Name in OptionName]?: BlooperOptions[Name] } = {};
  const words: string[] = [];

  for (let word = rest.shift(); word !== undefined && word !== "--"; word = rest.shift()) {
    const { dashes, name = "", sign, value } = OPTION.exec(word)?.groups ?? {};
    const option = OPTION_NAMES.find((known) => known === name.toLowerCase());
    if (option && (dashes || sign || /^[=:\d]/.test(rest[0] ?? ""))) {
      const typed = value || takeValue(rest, sign !== undefined);
      const parsed = option === "column" ? parseColumn(typed) : parseCount(typed);
      if (!isValidOption(option, parsed)) {
        return { ok: false, reason: "bad-value", option, value: typed };
      }
      Object.assign(options, { [option]: parsed });
    } else if (dashes || sign === "=" || (sign === ":" && nearestOption(name))) {
      return unknownOption(name);
    } else {
      words.push(word);
    }
  }
  return { ok: true, options, words: [...words, ...rest] };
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

/** The value in the next words, for `--length 5`, `length: 5` and `length = 5`. */
function takeValue(rest: string[], hadSign: boolean): string {
  if (!hadSign && /^[=:]/.test(rest[0] ?? "")) {
    const attached = rest.shift()?.slice(1);
    if (attached) return attached;
  }
  const next = OPTION.exec(rest[0] ?? "")?.groups;
  const isAnotherOption = next?.dashes || (next?.sign && nearestOption(next.name ?? ""));
  return isAnotherOption ? "" : (rest.shift() ?? "");
}

function parseCount(typed: string): number | undefined {
  const digits = /^(\d{1,15})[,;]?$/.exec(unquote(typed))?.[1];
  return digits === undefined ? undefined : Number(digits);
}

function parseColumn(typed: string): string | number {
  if (WHOLLY_QUOTED.test(typed)) return unquote(typed);
  return /^-\d+$/.test(typed) ? Number(typed) : (parseCount(typed) ?? typed);
}

function unquote(typed: string): string {
  return WHOLLY_QUOTED.test(typed) ? typed.slice(1, -1).trim() : typed;
}

function unknownOption(option: string): OptionRefusal {
  return { ok: false, reason: "unknown-option", option, suggestion: nearestOption(option) };
}

function nearestOption(name: string): OptionName | undefined {
  const typed = name.toLowerCase();
  const nearest = closest(typed, OPTION_NAMES);
  return OPTION_NAMES.find(
    (known) =>
      (typed.length >= 3 && known.startsWith(typed)) ||
      (known === nearest && distance(typed, known) <= known.length / 3),
  );
}
