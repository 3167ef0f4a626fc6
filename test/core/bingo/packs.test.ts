import { describe, expect, test } from "vitest";
import { parseTerms } from "../../../src/core/bingo/list-parser.ts";
import { PACK_NAMES, PACKS, packNamed } from "../../../src/core/bingo/packs.ts";
import { spellingsOf } from "../../../src/core/bingo/term.ts";
import { createMatcher } from "../../../src/core/hearing/matcher.ts";
import { displayPhrase, phrasesOf } from "../../../src/core/hearing/phrases.ts";
import { termKey } from "../../../src/core/hearing/term-key.ts";
import { hasIgnoredStar } from "../../../src/core/hearing/term-words.ts";

/** Each with the fewest families and phrases that it may have. */
const FAMILY_PACKS = [
  ["cliches", 50, 1200],
  ["talk", 45, 500],
  ["de", 45, 1000],
  ["fr", 45, 1000],
  ["es", 45, 1000],
  ["nl", 45, 1000],
];
const MATCHERS = Object.fromEntries(PACK_NAMES.map((name) => [name, createMatcher(PACKS[name])]));
const namesIn = (pack, text) =>
  MATCHERS[pack].hear(text).hits.map(({ term }) => PACKS[pack][term].text);

test.each(PACK_NAMES)("in %s, calling bingo cancels nothing", (name) => {
  expect(namesIn(name, "Bingo!")).toEqual([]);
});

test.each([
  ["standup", 250],
  ["corporate", 100],
  ["tech", 100],
] as const)("%s has at least %i terms, each with a kind and an estimate", (name, least) => {
  expect(PACKS[name].length).toBeGreaterThanOrEqual(least);
  expect(PACKS[name].filter(({ kind, perMillion }) => !kind || !perMillion)).toEqual([]);
});

test("broughton is the table's thirty words", () => {
  expect(PACKS.broughton).toHaveLength(30);
  expect(PACKS.broughton).toContainEqual({ text: "logistical", kind: "buzzword" });
});

describe.each(PACK_NAMES.filter((name) => !PACKS[name][0].phrases))("%s", (name) => {
  const terms = PACKS[name];
  const matcher = MATCHERS[name];

  test("could have been typed in, and has no term twice", () => {
    const typed = terms.map((term) => spellingsOf(term).join(" = ")).join("\n");
    expect(parseTerms(typed)).toMatchObject({
      ok: true,
      terms: terms.map(({ text, spellings }) => ({ text, ...(spellings && { spellings }) })),
    });
  });

  test("every spelling is heard as its own term, and as no other of the same length", () => {
    const lengthOf = (text: string) => termKey(text).split(" ").length;
    for (const term of terms) {
      for (const spelling of spellingsOf(term)) {
        const heard = matcher
          .hear(spelling)
          .hits.flatMap((hit) => terms[hit.term] ?? [])
          .filter((other) => other === term || lengthOf(other.text) >= lengthOf(spelling));
        expect.soft(heard, spelling).toEqual([term]);
      }
    }
  });
});

describe.each(FAMILY_PACKS)("%s", (name, leastFamilies, leastPhrases) => {
  const families = PACKS[name];

  test(`has at least ${leastFamilies} families and ${leastPhrases} phrases, none of them twice`, () => {
    const keys = families.flatMap(phrasesOf).map(termKey);
    expect(families.length).toBeGreaterThanOrEqual(leastFamilies);
    expect(keys.length).toBeGreaterThanOrEqual(leastPhrases);
    expect(keys.filter((key, at) => keys.indexOf(key) !== at)).toEqual([]);
  });

  test("has names that fit a phone and can be typed in a list", () => {
    // A button has room for a little more than a square of a table.
    const fits = name === "talk" ? /^[^,:;=]{1,26}$/ : /^[^,:;=]{1,24}$/;
    expect(families.filter(({ text }) => !fits.test(text))).toEqual([]);
  });

  test("has no name that cancels a square, unless it quotes a remark of a talk", () => {
    const cancelling = families.filter(({ text }) =>
      namesIn(name, text).some((heard) => name !== "talk" || heard !== text),
    );
    expect(cancelling).toEqual([]);
  });

  test("hears each phrase as its own family alone", () => {
    const wrong = families.flatMap((family) =>
      phrasesOf(family).filter(
        (phrase) => namesIn(name, displayPhrase(phrase)).join() !== family.text,
      ),
    );
    expect(wrong).toEqual([]);
  });

  test("has no star that would be ignored", () => {
    const phrases = families.flatMap(phrasesOf);
    expect(phrases.filter((phrase) => hasIgnoredStar(phrase) || /\*./.test(phrase))).toEqual([]);
  });
});

test.each([
  ["cliches", "Yesterday: wrote tests\nToday: more tests\nBlockers: none"],
  ["cliches", "*In progress:*\n- the form\n*Next steps:*\n- the page\nNo blockers"],
  ["cliches", "Please read the landing page"],
  ["cliches", "The files sync every hour, and the text should align left"],
  ["cliches", "I worked on tracking the network bandwidth"],
  ["cliches", "Off sick today, sorry for my English"],
  ["talk", "I only need the pet, the noise and the demo"],
  ["de", "Die Mehrwertsteuer steht auf der Rechnung, die ich gestern geschickt habe"],
  ["de", "Bin heute krank, und mein Deutsch ist nicht so gut"],
  ["fr", "L'acte de vente est sur le drive, avec les deux factures"],
  ["fr", "Je suis malade aujourd'hui, et mon français n'est pas très bon"],
  ["es", "La factura de este año está en la carpeta del cliente"],
  ["es", "Hoy estoy enferma, y mi español no es muy bueno"],
  ["nl", "Het aanbod van Ed is mis, want de prijs is van vorig jaar"],
  ["nl", "Ik ben vandaag ziek, en mijn Nederlands is niet zo goed"],
])("%s hears nothing in %j", (name, text) => {
  expect(namesIn(name, text)).toEqual([]);
});

test.each([
  [
    "de",
    "Wir holen den Vertrieb ZEITNAH ins Boot",
    ["Am besten vorgestern", "Abstimmungsmarathon"],
  ],
  [
    "de",
    "Das ist noch abzustimmen. Viele GRÜSSE",
    ["Abstimmungsmarathon", "Mit freundlichen Grüßen"],
  ],
  [
    "fr",
    "Faut qu’on se cale pour l’optimisation",
    ["Yaka Fokon", "Réunionite aiguë", "Tout finit en -iser"],
  ],
  ["fr", "ca me va, je vais jeter un oeil", ["Le chien qui hoche", "Le penseur de Rodin"]],
  [
    "es",
    "¿Que os parece? Habria que priorizarlo",
    ["Cuatro ojos ven más", "Brindis al sol", "Todo es lo primero"],
  ],
  [
    "nl",
    "Graag z.s.m. af te stemmen ivm de uitrol",
    ["Liefst gisteren", "Het poldermodel", "De paarse krokodil", "Plan voor een plan"],
  ],
])("%s hears %j as it is typed", (name, text, names) => {
  expect(namesIn(name, text)).toEqual(names);
});

test.each([
  ["TALK", "talk"],
  ["Clichés", "cliches"],
  ["English", "cliches"],
  ["DE", "de"],
  ["German", "de"],
  ["Deutsch", "de"],
  ["Français", "fr"],
  ["francais", "fr"],
  ["ESPAÑOL", "es"],
  ["espanol", "es"],
  ["dutch", "nl"],
  ["Nederlands", "nl"],
  ["klingon", undefined],
  ["", undefined],
])("%j names the pack %s", (typed, name) => {
  expect(packNamed(typed)).toBe(name);
});
