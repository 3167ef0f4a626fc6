import { AssertionError } from "node:assert";
import { inspect } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { BuzzBingo } from "../../../src/index.ts";

const GENETICS = [
  ["cell", "bacteria", "PCR", "virus"],
  ["allele", "chromosome", "DNA", "meiosis"],
  ["protein", "phenotype", "gene", "mutation"],
  ["genome", "recessive", "RNA", "mitosis"],
].flat();

function refusal(act) {
  try {
    act();
  } catch (error) {
    return error instanceof AssertionError ? error.message : error;
  }
}

test("the genetics lecture", () => {
  const bingo = new BuzzBingo(4, GENETICS);
  expect(inspect(bingo)).toBe("----\n----\n----\n----");
  expect(bingo.won()).toBe(false);

  expect(bingo.cancelWord("phenotype")).toEqual([2, 1]);
  expect(String(bingo)).toBe("----\n----\n-x--\n----");
  expect(bingo.won()).toBe(false);
  expect(refusal(() => bingo.cancelWord("dominant"))).toBe("dominant not found on card");
  expect(refusal(() => bingo.cancelWord("phenotype"))).toBe("phenotype was already cancelled");

  expect(bingo.cancelWords(["PCR", "chromosome", "protein"])).toEqual([
    [0, 2],
    [1, 1],
    [2, 0],
  ]);
  expect(inspect(bingo)).toBe("--x-\n-x--\nxx--\n----");
  expect(bingo.won()).toBe(false);

  expect(bingo.cancelWords(["recessive", "bacteria", "mitosis"])).toEqual([
    [3, 1],
    [0, 1],
    [3, 3],
  ]);
  expect(String(bingo)).toBe("-xx-\n-x--\nxx--\n-x-x");
  expect(bingo.won()).toBe(true);
});

test.each([
  [2, ["cell", "bacteria", "PCR"]],
  [2, ["cell", "bacteria", "PCR", "virus", "allele"]],
  [0, []],
  [-1, ["cell"]],
  [Math.SQRT2, ["cell", "virus"]],
  ["1", ["cell"]],
  [2, "cell"],
  [1, undefined],
])("%j with %j is an invalid card", (n, words) => {
  expect(refusal(() => new BuzzBingo(n, words))).toBe("invalid card");
});

test("matching is exact, a twin cancels one square a call, and the card keeps its own words", () => {
  const words = ["a", "b", "c", "a"];
  const bingo = new BuzzBingo(2, words);
  words.fill("z");
  expect(refusal(() => bingo.cancelWord("A"))).toBe("A not found on card");
  expect([bingo.cancelWord("a"), bingo.cancelWord("a")]).toEqual([
    [0, 0],
    [1, 1],
  ]);
  expect(refusal(() => bingo.cancelWord("a"))).toBe("a was already cancelled");
  expect(bingo.won()).toBe(false);
});

test("if one word fails, none is cancelled", () => {
  const bingo = new BuzzBingo(4, GENETICS);
  expect(refusal(() => bingo.cancelWords(["cell", "dominant"]))).toBe("dominant not found on card");
  expect(refusal(() => bingo.cancelWords(["cell", "cell"]))).toBe("cell was already cancelled");
  expect(() => bingo.cancelWords("cell")).toThrow(/use cancelWord/);
  expect(String(bingo)).not.toContain("x");
});

test("a card is won exactly when its grid shows a full row or column", () => {
  const cards = fc.integer({ min: 1, max: 6 }).chain((n) => {
    const words = Array.from({ length: n * n }, (_, at) => `w${at}`);
    return fc.tuple(fc.constant(n), fc.constant(words), fc.shuffledSubarray(words));
  });
  fc.assert(
    fc.property(cards, ([n, words, said]) => {
      const bingo = new BuzzBingo(n, words);
      expect(bingo.cancelWords(said).map(([row, column]) => words[row * n + column])).toEqual(said);
      const rows = String(bingo).split("\n");
      expect(rows.join("")).toBe(words.map((word) => (said.includes(word) ? "x" : "-")).join(""));
      const columns = rows.map((_, at) => rows.map((row) => row[at]).join(""));
      expect(bingo.won()).toBe([...rows, ...columns].includes("x".repeat(n)));
    }),
  );
});
