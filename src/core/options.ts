// The one parser of options in Slack, and the checks that the command line and the library share.
import { excerpt } from "./excerpt.ts";
import { nearest } from "./nearest.ts";
import type { Refusal, Success } from "./result.ts";

export interface Option<Value = unknown> {
  /** What it takes, and an example, for a refusal to show. */
  readonly takes: string;
  readonly example: string;
  /** A flag has no value. Digits become a `number`. In `text`, a final full stop is part of it. */
  readonly type?: "flag" | "number" | "text";
  /** Returns the value as it is used, or undefined for a bad one. */
  check(value: unknown): Value | undefined;
}

export type OptionTable = Readonly<Record<string, Option>>;
export type Values<Table extends OptionTable> = {
  readonly [Name in keyof Table]?: ReturnType<Table[Name]["check"]>;
};

/** `meant` is the known option that it is about, if any. */
export type OptionRefusal = Refusal<
  "unknown-option" | "bad-value" | "given-twice" | "unclosed-quote",
  { typed: string; meant: string | undefined; table: OptionTable }
>;

/** `text` is all that is no option, as it was typed. */
export type Parsed<Table extends OptionTable> =
  Success<{ options: Values<Table>; text: string }> | OptionRefusal;

/** One letter is no name, so `E=mc2` is text. */
export const OPTION_NAME = "[a-z]{2,40}";
/** Keyboards curl quotes unevenly, so any double quote closes any other. So do single ones. */
const QUOTED = /^(?:["“”„«»](.*?)["“”„«»]|['‘’‚](.*?)['‘’‚])[.,;!?*_~`]{0,4}(?!\S)/;
/** The end of a sentence or of a style, as in `column=guess.` or `*length=5*`. */
const AFTER_VALUE = /(?<=.)[.,;!?*_~`]{1,4}$/;
const AROUND_TEXT = /^[*~`]{1,3}|[,;*~`]{1,4}$/g;
/** No value but a sentence or a name has more words than this. */
const MAX_WORDS = 8;

/**
 * Takes `name=value` and `--name value` out of the first line. A value without quotes runs to the
 * next option or the end of the line, as far as its option can take it. It leaves out last words
 * that `isCommandWord`.
 */
export function parseOptions<Table extends OptionTable>(
  input: string,
  table: Table,
  isCommandWord: (word: string) => boolean = () => false,
): Parsed<Table> {
  // Phones turn `--` into a dash.
  const dashes = `--|[–—](?=(?:${Object.keys(table).join("|")})\\b)`;
  const start = new RegExp(
    `(?<!\\S)[*_~\`]{0,3}(?:(?:${dashes})(${OPTION_NAME})(?:=|(?!\\S))|(${OPTION_NAME})=)`,
    "i",
  );
  let [line = ""] = input.split("\n", 1);
  const laterLines = input.slice(line.length);
  const texts: string[] = [];
  const given: [string, unknown][] = [];
  for (let match = start.exec(line); match; match = start.exec(line)) {
    const name = (match[1] ?? match[2] ?? "").toLowerCase();
    const option = optionIn(table, name);
    if (!option || given.some(([other]) => other === name))
      return refuse(option ? "given-twice" : "unknown-option", table, name);
    texts.push(line.slice(0, match.index));
    line = line.slice(match.index + match[0].length).trimStart();
    const quoted = QUOTED.exec(line);
    if (option.type === "flag" && !match[0].endsWith("=")) given.push([name, true]);
    else if (quoted) {
      given.push([name, typedValue(option, quoted[1] ?? quoted[2] ?? "")]);
      line = line.slice(quoted[0].length);
    } else if (/^["“„«]/.test(line)) return refuse("unclosed-quote", table, name);
    else {
      const run = line.slice(0, start.exec(line)?.index);
      const [value, length] = unquotedValue(option, run, isCommandWord);
      given.push([name, value]);
      line = line.slice(length);
    }
  }
  const checked = checkOptions(given, table);
  const text = [...texts, line].flatMap((part) => part.trim() || []).join(" ") + laterLines;
  return checked.ok ? { ...checked, text } : checked;
}

/** The value at the start of `run`, and how many characters it takes up. */
function unquotedValue(
  option: Option,
  run: string,
  isCommandWord: (word: string) => boolean,
): [value: unknown, length: number] {
  const words = [...run.matchAll(/\S+/g)];
  const last = words.findLastIndex(([word], at) => at === 0 || !isCommandWord(word));
  const ends = words.slice(0, last + 1).map(({ 0: word, index }) => index + word.length);
  const valueTo = (end: number): unknown =>
    typedValue(
      option,
      run.slice(0, end).replace(option.type === "text" ? AROUND_TEXT : AFTER_VALUE, ""),
    );
  const tried = [...ends.slice(0, MAX_WORDS), ...ends.slice(-1)];
  const end = tried.findLast((one) => option.check(valueTo(one)) !== undefined) ?? ends[0] ?? 0;
  return [valueTo(end), end];
}

export function typedValue(option: Option | undefined, typed: string): string | number {
  return option?.type === "number" && /^-?\d{1,15}$/.test(typed) ? Number(typed) : typed;
}

export function checkOptions<Table extends OptionTable>(
  given: readonly (readonly [name: string, value: unknown])[],
  table: Table,
): Success<{ options: Values<Table> }> | OptionRefusal {
  const options: Record<string, unknown> = {};
  for (const [name, value] of given) {
    const option = optionIn(table, name);
    if (!option || name in options)
      return refuse(option ? "given-twice" : "unknown-option", table, name);
    if (value === undefined) continue;
    options[name] = option.check(value);
    if (options[name] !== undefined) continue;
    const isDigits = typeof value === "string" && typedValue(option, value) !== value;
    return refuse("bad-value", table, name, isDigits ? `the string '${value}'` : String(value));
  }
  return { ok: true, options: options as Values<Table> };
}

function optionIn(table: OptionTable, name: string): Option | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

function refuse(
  reason: OptionRefusal["reason"],
  table: OptionTable,
  name: string,
  typed = name,
): OptionRefusal {
  return { ok: false, reason, typed, meant: nearest(name, Object.keys(table)), table };
}

/** The cause and the fix, as one line of plain text. It may repeat what was typed. */
export function explainOptionRefusal({ reason, typed, meant, table }: OptionRefusal): string {
  const { takes, example } = table[meant ?? ""] ?? {};
  switch (reason) {
    case "unknown-option":
      return `There is no option "${excerpt(typed)}". ${meant ? `Did you mean ${meant}?` : `The options are ${Object.keys(table).join(", ")}.`}`;
    case "bad-value":
      return `The option ${meant} takes ${takes}${typed && `, not "${excerpt(typed)}"`}. For example: ${example}`;
    case "given-twice":
      return `The option ${meant} is given twice. Give it once, as in: ${example}`;
    case "unclosed-quote":
      return `The quote after ${meant} is never closed. Close it, or leave it out.`;
  }
}

export function wholeNumber(value: unknown, least: number, most = Infinity): number | undefined {
  const isWhole = typeof value === "number" && Number.isInteger(value);
  return isWhole && value >= least && value <= most ? value : undefined;
}

/** What an option without a value is. */
export const FLAG = {
  takes: "no value",
  type: "flag",
  check: (value: unknown): boolean | undefined => value === true || undefined,
} as const;

export function someText(value: unknown): string | undefined {
  return typeof value === "string" && value.trim() !== "" ? value : undefined;
}
