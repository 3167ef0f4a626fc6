import { proseOf } from "./markup.ts";
import { termKey } from "./term-key.ts";

export interface Heard {
  /** The distinct indexes of the terms heard. */
  terms: number[];
  /** How many words of prose the message had. */
  words: number;
}

export interface Matcher {
  hear(slackText: string): Heard;
}

/** Each entry holds the spellings of one term. */
export function createMatcher(terms: readonly (readonly string[])[]): Matcher {
  const keys = terms.map((spellings) => spellings.map((spelling) => ` ${termKey(spelling)} `));
  return {
    hear(slackText: string): Heard {
      const prose = termKey(proseOf(slackText));
      const padded = ` ${prose} `;
      if (prose === "") return { terms: [], words: 0 };
      return {
        terms: keys.flatMap((own, term) => (own.some((key) => padded.includes(key)) ? [term] : [])),
        words: prose.split(" ").length,
      };
    },
  };
}
