import { nearest } from "../nearest.ts";
import { readArguments, type Syntax, splitWords, unquote } from "../options.ts";
import type { Refusal, Success } from "../result.ts";
import { IGNORABLE, type Ignorable } from "./ignore.ts";
import { type GroupQuery, SORTS } from "./pattern-index.ts";

/** Which part of a file to read, and how. */
export interface ReadOptions {
  /** The column of a table: its name in the header row, or its number from 1. */
  readonly column?: string | number | undefined;
  /** The sheet of a workbook: its name, or its number from 1. */
  readonly sheet?: string | number | undefined;
  /** The encoding of a text file without a byte order mark, such as `windows-1254`. */
  readonly encoding?: string | undefined;
}

export interface BlooperOptions extends ReadOptions, GroupQuery {
  /** The differences between two lines that do not keep them apart. */
  readonly ignore?: readonly Ignorable[] | undefined;
}

export const OPTION_NAMES = [
  "length",
  "occurrences",
  "ignore",
  "sort",
  "like",
  "column",
  "sheet",
  "encoding",
] as const;
export type OptionName = (typeof OPTION_NAMES)[number];

export type OptionRefusal =
  | Refusal<"unknown-option", { option: string; suggestion: OptionName | undefined }>
  | Refusal<"bad-value", { option: OptionName; value: string }>;

type ParsedOptions = Success<{ options: BlooperOptions; words: string[] }> | OptionRefusal;

type TypedOption = [name: string, value: string, ...more: string[]];

const SYNTAX: Syntax = { names: OPTION_NAMES, proseValues: ["all", ...IGNORABLE, ...SORTS] };
const NUMERIC: readonly OptionName[] = ["length", "occurrences", "column", "sheet"];
/** The end of a sentence or of a style, as in `column=guess.` or `*length=5*`. */
const CLOSING_MARKS = /(?<=.)[.,;!?*_~`]{1,4}$/;
const OPENING_MARKS = /^[*_~`]{1,3}(?=[-–—]{0,2}[a-z]+[=:])/i;
/** A full stop may belong to the sentence after `like=`, and an underscore stands for a vowel. */
const AROUND_SENTENCE = /^[*~`]{1,3}|[,;*~`]{1,4}$/g;
const IN_BRACKETS = /^\(([a-z]+=[^()]*)\)[.,;!?]?$/i;
/** Words that follow a name and are no part of it. `add` is a word of `/bingo words import`. */
const AFTER_NAME = /^(?:add|please|pls|thanks?)\W*$/i;
const LINK = /^<?https?:\/\//i;

/** Each option's check. It returns the value as it is used, or undefined for a bad one. */
const CHECKS: { [Name in OptionName]: (value: unknown) => BlooperOptions[Name] } = {
  length: (value) => wholeNumber(value, 0),
  occurrences: (value) => wholeNumber(value, 0),
  ignore: ignorables,
  sort: (value) => SORTS.find((sort) => sort === someText(value)?.toLowerCase()),
  like: someText,
  column: (value) => someText(value) ?? wholeNumber(value, 1),
  sheet: (value) => someText(value) ?? wholeNumber(value, 1),
  encoding: someText,
};

/**
 * Takes the options out of a message's text, or out of a command line that a shell has split.
 * Everything else comes back as `words`. The last repeat wins, except that `ignore` adds up.
 */
export function parseBlooperOptions(input: string | readonly string[]): ParsedOptions {
  const isChat = typeof input === "string";
  const split = isChat
    ? splitWords(input).map((word) => word.replace(OPENING_MARKS, "").replace(IN_BRACKETS, "$1"))
    : input;
  const typed: TypedOption[] = [];
  const words: string[] = [];
  let open: TypedOption | undefined;
  for (const arg of readArguments(split, SYNTAX)) {
    if (arg.kind === "option") {
      open = [arg.name, arg.value ?? ""];
      typed.push(open);
    } else if (open && isChat && continuesValue(open, arg.text)) {
      open.push(arg.text);
    } else {
      open = undefined;
      words.push(arg.text);
    }
  }

  const options: { -readonly [Name in OptionName]?: BlooperOptions[Name] } = {};
  for (const [name, ...parts] of typed) {
    const text = parts.join(" ");
    const option = OPTION_NAMES.find((known) => known === name);
    if (!option) return unknownOption(name);
    const value = typedValue(option, text, isChat);
    const all = option === "ignore" ? [...(options.ignore ?? []), value] : value;
    const checked = CHECKS[option](all);
    if (checked === undefined) return { ok: false, reason: "bad-value", option, value: text };
    Object.assign(options, { [option]: checked });
  }
  return { ok: true, options, words };
}

/** The same checks for options that a program passes as an object. */
export function checkBlooperOptions(
  given: object,
): Success<{ options: BlooperOptions }> | OptionRefusal {
  const options: BlooperOptions = {};
  for (const [name, value] of Object.entries(given)) {
    const option = OPTION_NAMES.find((known) => known === name);
    if (!option) return unknownOption(name);
    const checked = CHECKS[option](value);
    if (value !== undefined && checked === undefined) {
      const isDigits = typeof value === "string" && NUMERIC.includes(option);
      return {
        ok: false,
        reason: "bad-value",
        option,
        value: isDigits ? `the string '${value}'` : String(value),
      };
    }
    Object.assign(options, { [option]: checked });
  }
  return { ok: true, options };
}

/** In chat, `like=big cat`, `column=Final guess` and `ignore=case, accents` need no quotes. */
function continuesValue(option: TypedOption, word: string): boolean {
  const [name, value] = option;
  const isOpen = !/^["“”„«'‘’]/.test(value) && !LINK.test(word);
  if (name === "like") return isOpen;
  if (name === "column" || name === "sheet") {
    const isEnded = CLOSING_MARKS.test(option.at(-1) ?? "") || /^\d+$/.test(value);
    return isOpen && !isEnded && !AFTER_NAME.test(word);
  }
  return name === "ignore" && (word === "and" || !!ignorables(word.replace(CLOSING_MARKS, "")));
}

/** A quoted number is a name, as in `column="2024"`. */
function typedValue(option: OptionName, typed: string, isChat: boolean): string | number {
  const unquoted = unquote(typed) ?? typed;
  const isQuoted = unquoted !== typed;
  if (option === "like") return isChat && !isQuoted ? typed.replace(AROUND_SENTENCE, "") : unquoted;
  if (isQuoted && (option === "column" || option === "sheet")) return unquoted.trim();
  const text = unquoted.trim().replace(CLOSING_MARKS, "");
  return NUMERIC.includes(option) && /^-?\d{1,15}$/.test(text) ? Number(text) : text;
}

function wholeNumber(value: unknown, least: number): number | undefined {
  return typeof value === "number" && Number.isInteger(value) && value >= least ? value : undefined;
}

function someText(value: unknown): string | undefined {
  return typeof value === "string" && value.trim() !== "" ? value : undefined;
}

/** Reads `all`, `case,accents` or `["case", "accents"]`. */
function ignorables(value: unknown): Ignorable[] | undefined {
  const parts = [value].flat().map(someText);
  if (parts.includes(undefined)) return undefined;
  const names = parts
    .join()
    .toLowerCase()
    .split(/[\s,+]+/)
    .filter((name) => name && name !== "and");
  const kindsOf = (name: string): Ignorable[] =>
    IGNORABLE.filter((kind) => name === "all" || kind === name || kind === `${name}s`);
  if (names.some((name) => kindsOf(name).length === 0)) return undefined;
  return [...new Set(names.flatMap(kindsOf))];
}

function unknownOption(option: string): OptionRefusal {
  const nearestName = nearest(option, OPTION_NAMES);
  const suggestion = OPTION_NAMES.find((known) => known === nearestName);
  return { ok: false, reason: "unknown-option", option, suggestion };
}
