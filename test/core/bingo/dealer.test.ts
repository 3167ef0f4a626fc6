import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { chancesOf } from "../../../src/core/bingo/chances.ts";
import { fillFromHistory, NO_COUNTS } from "../../../src/core/bingo/counts.ts";
import { createDealer, type DealerOptions } from "../../../src/core/bingo/dealer.ts";
import { rulesFor } from "../../../src/core/bingo/forecast.ts";
import { linesOf } from "../../../src/core/bingo/lines.ts";
import { parseJsonTerms, writeTerms } from "../../../src/core/bingo/list-parser.ts";
import { PACKS } from "../../../src/core/bingo/packs.ts";
import { DEFAULT_SETTINGS } from "../../../src/core/bingo/rules.ts";
import type { Term } from "../../../src/core/bingo/term.ts";
import { addTerms } from "../../../src/core/bingo/word-list.ts";
import { RULES } from "../../support/rules.ts";
import { plainTerms } from "../replay/made-up-chat.ts";

const dealerWith = (options: Partial<DealerOptions>) =>
  createDealer({
    terms: PACKS.standup,
    counts: NO_COUNTS,
    rules: RULES,
    seed: "seed",
    ...options,
  });

const countsOf = (terms: readonly Term[], words: number, heard: readonly number[]) =>
  fillFromHistory(NO_COUNTS, terms, {
    messages: words / 12,
    words,
    heard: new Map(heard.entries()),
  });

const anyRules = fc.record({
  size: fc.integer({ min: 3, max: 7 }),
  forecast: fc.record({
    players: fc.integer({ min: 2, max: 12 }),
    days: fc.integer({ min: 1, max: 22 }),
  }),
  diagonals: fc.constantFrom("on", "off"),
});
const anyTalk = fc.record({
  words: fc.nat(100_000),
  heard: fc.array(fc.oneof(fc.nat(5), fc.nat(100_000)), { maxLength: 400, size: "max" }),
});

describe("a card", () => {
  test("holds size² different terms of any list, whatever the counts", () => {
    const spare = fc.oneof(fc.nat(3), fc.nat(200));
    fc.assert(
      fc.property(anyRules, spare, anyTalk, fc.nat(999), (rules, extra, { words, heard }, seat) => {
        const terms = plainTerms(rules.size ** 2 + extra);
        const card = dealerWith({ terms, rules, counts: countsOf(terms, words, heard) }).deal(seat);
        expect(card).toHaveLength(rules.size ** 2);
        expect(new Set(card.filter((term) => terms[term])).size).toBe(card.length);
      }),
      { numRuns: 20 },
    );
  });

  test("of the standup pack is at least a quarter buzzwords", () => {
    fc.assert(
      fc.property(anyRules, anyTalk, fc.string(), (rules, { words, heard }, seed) => {
        const counts = countsOf(PACKS.standup, words, heard);
        const card = dealerWith({ rules, counts, seed }).deal(0);
        const buzzwords = card.filter((term) => PACKS.standup[term]?.kind === "buzzword");
        expect(buzzwords.length).toBeGreaterThanOrEqual(card.length / 4);
      }),
      { numRuns: 20 },
    );
  });

  test("holds a term that people added, and at most a quarter if the pack can fill the rest", () => {
    const amount = fc.integer({ min: 1, max: 70 });
    fc.assert(
      fc.property(
        anyRules,
        amount,
        amount,
        anyTalk,
        fc.nat(40),
        (rules, packed, own, talk, seat) => {
          const squares = rules.size ** 2;
          const list = [
            ...PACKS.cliches.slice(0, packed),
            ...plainTerms(Math.max(own, squares - packed)),
          ];
          const { terms } = parseJsonTerms(writeTerms(list));
          const counts = countsOf(terms, talk.words, talk.heard);
          const added = dealerWith({ terms, rules, counts })
            .deal(seat)
            .filter((term) => term >= packed);
          expect(added.length).toBeGreaterThan(0);
          expect(added.length).toBeLessThanOrEqual(Math.max(squares / 4, squares - packed));
        },
      ),
      { numRuns: 30 },
    );
  });

  test.each([
    ["a pack", PACKS.cliches],
    ["the team's own list", plainTerms(60)],
  ])("of %s holds a term added to the list, and one added for the round", (_, list) => {
    const added = addTerms(list, plainTerms(90).slice(60), "list").terms;
    const forRound = [{ text: "rocket ship" }, list[5]];
    const { terms } = addTerms(parseJsonTerms(writeTerms(added)).terms, forRound, "round");
    const dealer = dealerWith({ terms, rules: { ...RULES, size: 3 } });
    const cards = [0, 1, 2, 3, 4, 5, 6, 7].map((seat) => dealer.deal(seat));
    const [listed, fresh] = [5, terms.length - 1];
    for (const card of cards) {
      expect(card.some((term) => term >= list.length && term !== fresh)).toBe(true);
      expect(card.includes(listed) || card.includes(fresh)).toBe(true);
    }
    expect(cards.flat()).toEqual(expect.arrayContaining([listed, fresh]));
  });

  test("depends on the seed and the seat, not on what was dealt before", () => {
    const busy = dealerWith({});
    const others = [9, 0, 3].map((seat) => busy.deal(seat));
    expect(busy.deal(7)).toEqual(dealerWith({}).deal(7));
    expect(others).not.toContainEqual(busy.deal(7));
    expect(dealerWith({ seed: "another" }).deal(7)).not.toEqual(busy.deal(7));
  });

  test("is never taken, even with a thousand players and nine terms", () => {
    const dealer = dealerWith({ terms: plainTerms(9), rules: { ...RULES, size: 3 } });
    const taken = new Set<string>();
    for (let seat = 0; seat < 1000; seat++) {
      taken.add(dealer.deal(seat, (card) => taken.has(card.join())).join());
    }
    expect(taken.size).toBe(1000);
  });

  test("has a line of the few terms that the channel says, even in the longest list", () => {
    const terms = plainTerms(5000);
    const dealer = dealerWith({ terms, counts: countsOf(terms, 10_000, Array(12).fill(10)) });
    for (let seat = 0; seat < 12; seat++) {
      const card = dealer.deal(seat);
      const isSaid = (square: number) => Number(card[square]) < 12;
      expect(linesOf(4, false).some(({ squares }) => squares.every(isSaid))).toBe(true);
    }
  });

  test("shares no such line with a neighbour, though only eight terms are ever said", () => {
    const terms = plainTerms(100);
    const counts = countsOf(terms, 10_000, Array(8).fill(10));
    fc.assert(
      fc.property(fc.string(), (seed) => {
        const dealer = dealerWith({ terms, counts, seed });
        const said = [0, 1, 2, 3, 4, 5].map((seat) => {
          const card = dealer.deal(seat);
          const lines = linesOf(4, false).map(({ squares }) =>
            squares.flatMap((at) => card[at] ?? []),
          );
          return lines
            .find((line) => Math.max(...line) < 8)
            ?.sort()
            .join();
        });
        expect(new Set(said.filter(Boolean)).size).toBe(6);
      }),
      { numRuns: 20 },
    );
  });
});

test("a short list, a wrong seat and an isTaken that refuses everything are bugs", () => {
  expect(() => dealerWith({ terms: plainTerms(15) })).toThrow("needs 16 terms");
  expect(() => dealerWith({}).deal(-1)).toThrow("a seat is a whole number");
  expect(() => dealerWith({}).deal(0, () => true)).toThrow("is taken");
});

test.each([
  { words: undefined, players: 8, length: "7d", size: 3 },
  { words: 150, players: 8, length: "7d", size: 3 },
  { words: 800, players: 8, length: "7d", size: 4 },
  { words: 800, players: 2, length: "7d", size: 3 },
  { words: 800, players: 8, length: "45m", size: 3 },
  { words: 5000, players: 8, length: "7d", size: 5 },
])(
  "$words words a day give $players players size $size for $length",
  ({ words, players, length, size }) => {
    const counts = { ...NO_COUNTS, pace: words && { words, days: 1 } };
    const rules = rulesFor({ ...DEFAULT_SETTINGS, length }, PACKS.cliches, counts, players);
    expect(rules.size).toBe(size);
  },
);

test("much talk of other things gives a small card, and so does a short list", () => {
  const sizeFor = (terms, counts) =>
    rulesFor(DEFAULT_SETTINGS, terms, { ...counts, pace: { words: 5000, days: 1 } }, 8).size;
  expect(sizeFor(PACKS.cliches, countsOf(PACKS.cliches, 25_000, []))).toBe(3);
  expect(sizeFor(PACKS.cliches.slice(0, 15), NO_COUNTS)).toBe(3);
});

describe("a term's chance", () => {
  const common: Term = { text: "common", kind: "everyday", perMillion: 2000 };
  const rare: Term = { text: "rare", kind: "buzzword", perMillion: 1 };
  const chances = (terms: Term[], counts = NO_COUNTS) => chancesOf(terms, counts, 2.5);

  test("follows the channel once it contradicts the estimates", () => {
    const terms = [common, rare];
    const [before, after] = [chances(terms), chances(terms, countsOf(terms, 5000, [0, 15]))];
    expect(before[0]).toBeGreaterThan(Number(before[1]));
    expect(after[1]).toBeGreaterThan(2 * Number(after[0]));
  });

  test("rises, unheard, with the other terms of its kind", () => {
    const terms = [common, { ...common, text: "newcomer" }];
    const [quiet, chatty] = [10, 40].map(
      (heard) => chances(terms, countsOf([common], 5000, [heard]))[1],
    );
    expect(chatty).toBeGreaterThan(Number(quiet));
  });

  test("starts from a pack's estimate when a list of the channel's own has the same term", () => {
    const [known, unknown] = chances([{ text: "Maybe" }, { text: "marzipan" }]);
    expect(known).toBeGreaterThan(3 * Number(unknown));
  });
});
