import { BROUGHTON } from "../buzz/broughton.ts";
import { termKey } from "../hearing/term-key.ts";
import { CLICHES, type Families } from "./packs/cliche-families.ts";
import { CORPORATE_BUZZWORDS } from "./packs/corporate-terms.ts";
import { DUTCH } from "./packs/dutch-families.ts";
import { FRENCH } from "./packs/french-families.ts";
import { GERMAN } from "./packs/german-families.ts";
import { SPANISH } from "./packs/spanish-families.ts";
import { STANDUP_BUZZWORDS, STANDUP_EVERYDAY } from "./packs/standup-terms.ts";
import { TALK } from "./packs/talk-families.ts";
import { TECH_BUZZWORDS, TECH_EVERYDAY } from "./packs/tech-terms.ts";
import type { Term } from "./term.ts";

export const PACKS = {
  cliches: familiesIn(CLICHES),
  talk: familiesIn(TALK),
  standup: [...termsIn("everyday", STANDUP_EVERYDAY), ...termsIn("buzzword", STANDUP_BUZZWORDS)],
  corporate: termsIn("buzzword", CORPORATE_BUZZWORDS),
  tech: [...termsIn("everyday", TECH_EVERYDAY), ...termsIn("buzzword", TECH_BUZZWORDS)],
  broughton: BROUGHTON.flat().map((text): Term => ({ text, kind: "buzzword" })),
  de: familiesIn(GERMAN),
  fr: familiesIn(FRENCH),
  es: familiesIn(SPANISH),
  nl: familiesIn(DUTCH),
} satisfies Record<string, readonly Term[]>;

export type PackName = keyof typeof PACKS;

export const PACK_NAMES = Object.keys(PACKS) as readonly PackName[];

export const DEFAULT_PACK: PackName = "cliches";

/** The packs that have one language's clichés. */
export const LANGUAGE_PACKS: Partial<Record<PackName, string>> = {
  cliches: "English",
  de: "German",
  fr: "French",
  es: "Spanish",
  nl: "Dutch",
};

const OTHER_NAMES: Partial<Record<PackName, readonly string[]>> = {
  cliches: ["en"],
  de: ["deutsch"],
  fr: ["francais"],
  es: ["español", "espanol", "castellano"],
  nl: ["nederlands", "flemish", "vlaams"],
};

/** The pack that a person means by its name or its language, whatever the case and accents. */
export function packNamed(typed: string): PackName | undefined {
  const key = termKey(typed.toLowerCase());
  return PACK_NAMES.find((name) =>
    [name, LANGUAGE_PACKS[name]?.toLowerCase(), ...(OTHER_NAMES[name] ?? [])].includes(key),
  );
}

function familiesIn(families: Families): Term[] {
  return families.map(([text, perMillion, phrases]) => ({
    text,
    phrases: phrases.split(/,\s+/),
    kind: "buzzword",
    perMillion,
  }));
}

/**
 * Terms under a rough estimate of their uses per million words of work talk, inflections
 * included. Commas separate the terms, and `=` gives one another spelling.
 */
type Bands = Readonly<Record<number, string>>;

/** The terms of all the bands, commonest first. */
function termsIn(kind: NonNullable<Term["kind"]>, bands: Bands): Term[] {
  return Object.entries(bands)
    .reverse()
    .flatMap(([perMillion, entries]) =>
      entries.split(",").map((entry) => {
        const [text = "", ...spellings] = entry.split("=").map((spelling) => spelling.trim());
        return { text, ...(spellings.length > 0 && { spellings }), kind, perMillion: +perMillion };
      }),
    );
}
