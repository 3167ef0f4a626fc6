import type { Term } from "../term.ts";

/**
 * Terms under a rough estimate of their uses per million words of work talk, inflections
 * included. Commas part the terms, and `=` gives one another spelling.
 */
type Bands = Readonly<Record<number, string>>;

/** The terms of all the bands, commonest first. */
export function termsIn(kind: NonNullable<Term["kind"]>, bands: Bands): Term[] {
  return Object.entries(bands)
    .reverse()
    .flatMap(([perMillion, entries]) =>
      entries.split(",").map((entry) => {
        const [text = "", ...spellings] = entry.split("=").map((spelling) => spelling.trim());
        return { text, ...(spellings.length > 0 && { spellings }), kind, perMillion: +perMillion };
      }),
    );
}
