import { foldName, isOneOf, OPTION_NAMES } from "./names.ts";

export type Argument =
  | { readonly kind: "word"; readonly text: string }
  | { readonly kind: "option"; readonly name: string; readonly value: string | undefined };

/** Keyboards curl quotes unevenly, so any mark of a family closes any other. */
const QUOTE_FAMILIES = ['"“”„«»', "'‘’‚"];
/** A quote opens only at the start of a word or a value, which leaves `seed=o'clock` alone. */
const OPENING_QUOTE = /^([\p{L}–—-]*[=:])?(["“”„«»'‘’‚])/u;
/** Phones turn `--` into a dash. */
const OPTION = /^([-–—]*)([^-–—=:\d][^=:]*)(?:([=:])(.*))?$/s;

/** Splits at white space outside quotes and drops the quotes. Undefined if one is never closed. */
export function splitWords(text: string): string[] | undefined {
  const words: string[] = [];
  let rest = text.trim();
  while (rest !== "") {
    const [word = ""] = rest.split(/\s/, 1);
    const [opening, prefix = "", mark = ""] = OPENING_QUOTE.exec(word) ?? [];
    if (opening === undefined) {
      words.push(word);
      rest = rest.slice(word.length).trimStart();
      continue;
    }
    const family = QUOTE_FAMILIES.find((marks) => marks.includes(mark));
    const quoted = rest.slice(opening.length);
    const end = quoted.search(new RegExp(`[${family}](?!\\S)`));
    if (end < 0) return undefined;
    words.push(prefix + quoted.slice(0, end));
    rest = quoted.slice(end + 1).trimStart();
  }
  return words;
}

/** Tells options from plain words: `count=3`, `count: 3`, `count = 3` and `--count 3` are alike. */
export function readArguments(words: readonly string[]): Argument[] {
  const args: Argument[] = [];
  for (let at = 0; at < words.length; at++) {
    const text = words[at] ?? "";
    const option = readOption(text);
    if (!option) {
      args.push({ kind: "word", text });
      continue;
    }
    let { name, value } = option;
    if (value === undefined && name !== "post") {
      if (words[at + 1] === "=") at++;
      const next = words[at + 1];
      if (next !== undefined && !isOneOf(OPTION_NAMES, readOption(next)?.name ?? "")) {
        value = next;
        at++;
      }
    }
    args.push({ kind: "option", name, value });
  }
  return args;
}

function readOption(word: string): { name: string; value: string | undefined } | undefined {
  const [, dashes, typedName = "", separator, value] = OPTION.exec(word) ?? [];
  const name = foldName(typedName);
  if (!dashes && !separator && !isOneOf(OPTION_NAMES, name)) return undefined;
  // Mentions and links hold colons too.
  if (/^[<@]/.test(name)) return undefined;
  return { name, value: separator === ":" && value === "" ? undefined : value };
}
