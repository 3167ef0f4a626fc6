import fc from "fast-check";
import { expect, test } from "vitest";
import { builtInLexicon, columnsLexicon, drawPhrases } from "../../../src/core/buzz/lexicons.ts";
import { BUILT_IN_NAMES } from "../../../src/core/buzz/names.ts";
import { seededRandom } from "../../../src/core/random.ts";

const broughton = builtInLexicon("broughton");

function unused() {
  throw new Error("this draw needs no randomness");
}

test.each([
  ["257", "systematized logistical projection"],
  ["007", "integrated management projection"],
  ["999", "balanced policy contingency"],
])("%s is %s", (number, text) => {
  expect(drawPhrases(broughton, { number, count: 1 }, unused)).toEqual([{ text, number }]);
});

test("a random Broughton phrase carries the number that names it", () => {
  fc.assert(
    fc.property(fc.string(), (seed) => {
      const [phrase] = drawPhrases(broughton, { count: 1 }, seededRandom(seed));
      expect(drawPhrases(broughton, { count: 1, number: phrase.number }, unused)).toEqual([phrase]);
    }),
  );
});

test("shakespeare is Thou and three words, with no number", () => {
  expect(builtInLexicon("shakespeare")(seededRandom("bard"))()).toEqual({
    text: expect.stringMatching(/^Thou( [a-z-]+){3}$/),
  });
});

// Recorded from version 0.1.0.
test.each([
  ["broughton", "monday", "optional reciprocal options", "responsive third-generation options"],
  ["broughton", "1", "total monitored concept", "optional transitional time-phase"],
  [
    "shakespeare",
    "monday",
    "Thou froward beetle-headed foot-licker",
    "Thou droning earth-vexing barnacle",
  ],
  [
    "shakespeare",
    "all hands",
    "Thou froward clapper-clawed puttock",
    "Thou saucy fen-sucked barnacle",
  ],
])("%s keeps what the seed %j gives", (name, seed, first, third) => {
  const phrases = drawPhrases(builtInLexicon(name), { seed, count: 3 }, unused);
  expect([phrases[0].text, phrases[2].text]).toEqual([first, third]);
});

test.each(["pirate", "constructor", "__proto__"])("%s is not built in", (name) => {
  expect(builtInLexicon(name)).toBeUndefined();
});

test.each(BUILT_IN_NAMES)("a seed decides the phrases of %s, whatever the count", (name) => {
  const draw = (seed, count) => drawPhrases(builtInLexicon(name), { seed, count }, unused);
  expect(draw("1", 10).slice(0, 3)).toEqual(draw("1", 3));
  expect(draw("1", 3)).not.toEqual(draw("11", 3));
  expect(draw("a", 3)).not.toEqual(draw("A", 3));
});

test("a phrase comes twice only when the lexicon has no other left", () => {
  const sizes = fc.integer({ min: 1, max: 12 });
  fc.assert(
    fc.property(sizes, fc.string(), (size, seed) => {
      const lexicon = columnsLexicon([["very"], Array.from({ length: size }, (_, at) => `w${at}`)]);
      const texts = drawPhrases(lexicon, { count: 10, seed }, unused).map(({ text }) => text);
      expect(texts).toHaveLength(10);
      expect(new Set(texts.slice(0, size)).size).toBe(Math.min(size, 10));
    }),
  );
});

test("whatever is recent, a full draw has ten templates and avoids the newest", () => {
  const numbers = Array.from({ length: 24 }, (_, at) => at);
  const topics = fc.constantFrom(undefined, "lunch");
  fc.assert(
    fc.property(fc.shuffledSubarray(numbers), topics, fc.string(), (recent, topic, seed) => {
      const request = { count: 10, topic };
      const drawn = drawPhrases(builtInLexicon("corporate"), request, seededRandom(seed), recent);
      const templates = new Set(drawn.map(({ template }) => template));
      expect(templates.size).toBe(10);
      expect(recent.slice(0, 14).filter((number) => templates.has(number))).toEqual([]);
    }),
  );
});
