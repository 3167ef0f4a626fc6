import { createMatcher } from "../../../src/core/hearing/matcher.ts";
import { proseOf } from "../../../src/slack/markup.ts";

/** Reads lines in the form that cases.ts describes. */
export function parseCases(table: string) {
  return table
    .trim()
    .split("\n")
    .map((line) => {
      const [, sign, term, text] = /^\s*([+-]) (.+?) => (.+)$/.exec(line) ?? [];
      if (!term || !text) throw new Error(`not a case: ${line}`);
      return { term, text: text.replaceAll("⏎", "\n").replaceAll("¬", "`"), heard: sign === "+" };
    });
}

export function hears(term: string, text: string) {
  return createMatcher([{ text: term }]).hear(proseOf(text)).hits.length > 0;
}
