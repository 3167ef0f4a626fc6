// The one option parser, for slash commands, mentions and the command line.
import { nearest } from "./nearest.ts";

export type Argument =
  | { readonly kind: "word"; readonly text: string }
  /** `name` is in lower case, and may be unknown. `value` is undefined if none was given. */
  | { readonly kind: "option"; readonly name: string; readonly value: string | undefined };

type Option = Extract<Argument, { kind: "option" }>;

export interface Syntax {
  readonly names: readonly string[];
  /** The names that take no value. */
  readonly flags?: readonly string[];
  /**
   * Set where options stand among sentences or file names. Then `please:` is a plain word, and
   * so is a bare name, unless a number or one of these values follows it.
   */
  readonly proseValues?: readonly string[];
}

/** A quote opens only at the start of a word or a value, so not in `seed=o'clock`. `'90s` opens none. */
const OPENING_QUOTE = /^([\p{L}–—-]*[=:])?(?:(["“”„«»])|['‘’‚](?!\d0s\b))/u;
/** Keyboards curl quotes unevenly, so any double quote closes any other. So do single ones. */
const CLOSING_QUOTES = [
  /["“”„«»][.,;!?*_~`]{0,4}(?!\S)/g,
  /['‘’‚][.,;!?*_~`]{0,4}(?!\S)/g,
] as const;
/** Phones turn `--` into a dash. */
const OPTION = /^([-–—]{0,2})(\p{L}[\p{L}\d_-]{0,39})(?:([=:])(.*))?$/su;

/** Splits at white space, except inside quotes. The words keep their quotes. */
export function splitWords(text: string): string[] {
  const words: string[] = [];
  const word = /\S+/g;
  // A search that failed once would fail again, and repeating it would take quadratic time.
  const missing = new Set<RegExp>();
  for (let match = word.exec(text); match; match = word.exec(text)) {
    const quote = openQuote(match[0]);
    if (quote && !missing.has(quote.closer)) {
      quote.closer.lastIndex = match.index + quote.start;
      if (quote.closer.test(text)) word.lastIndex = quote.closer.lastIndex;
      else missing.add(quote.closer);
    }
    words.push(text.slice(match.index, word.lastIndex));
  }
  return words;
}

/** A word without the quotes around it or around its value. Undefined if they are not closed. */
export function unquote(word: string): string | undefined {
  const quote = openQuote(word);
  if (!quote) return word;
  const inside = word.slice(quote.start);
  const end = inside.search(quote.closer);
  return end < 0 ? undefined : word.slice(0, quote.start - 1) + inside.slice(0, end);
}

function openQuote(word: string): { start: number; closer: RegExp } | undefined {
  const match = OPENING_QUOTE.exec(word);
  return match ? { start: match[0].length, closer: CLOSING_QUOTES[match[2] ? 0 : 1] } : undefined;
}

/**
 * Tells options from plain words. `count=3`, `count: 3`, `count = 3`, `count 3` and `--count 3`
 * are the same. Everything after `--` is a plain word.
 */
export function readArguments(words: readonly string[], syntax: Syntax): Argument[] {
  const args: Argument[] = [];
  let at = 0;
  while (at < words.length && words[at] !== "--") {
    const text = words[at++] ?? "";
    const option = readOption(text, words[at] ?? "", syntax);
    if (!option || option.value !== undefined || syntax.flags?.includes(option.name)) {
      args.push(option ?? { kind: "word", text });
      continue;
    }
    if (words[at] === "=" || words[at] === ":") at++;
    const next = words[at];
    if (next === undefined || isKnownOption(next, syntax)) {
      args.push(option);
      continue;
    }
    args.push({ ...option, value: syntax.proseValues ? next.replace(/^[=:]/, "") : next });
    at++;
  }
  return [...args, ...words.slice(at + 1).map((text): Argument => ({ kind: "word", text }))];
}

function isKnownOption(word: string, syntax: Syntax): boolean {
  return syntax.names.includes(readOption(word, "", syntax)?.name ?? "");
}

function readOption(word: string, next: string, syntax: Syntax): Option | undefined {
  const { names, proseValues } = syntax;
  const isProse = proseValues !== undefined;
  const isValueNext = /^[=:\d]/.test(next) || proseValues?.includes(/^\w*/.exec(next)?.[0] ?? "");
  const [, dashes, typedName, sign, value] = OPTION.exec(word) ?? [];
  if (typedName === undefined) return undefined;
  const name = typedName.normalize("NFKC").toLowerCase();
  const isOption =
    dashes ||
    sign === "=" ||
    (sign === ":" && (!isProse || nearest(name, names))) ||
    (names.includes(name) && (!isProse || isValueNext));
  const valueFollows = value === "" && (sign === ":" || isProse);
  return isOption ? { kind: "option", name, value: valueFollows ? undefined : value } : undefined;
}
