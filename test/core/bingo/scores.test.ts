import { expect, test } from "vitest";
import { tallyScores } from "../../../src/core/bingo/scores.ts";

test.each([
  ["", []],
  ["a a b a", ["a 3 1 2", "b 1 0 1"]],
  ["b a ab ab", ["a 3 3 3", "b 3 2 2"]],
])("rounds won by %j give wins, streak and longest streak", (rounds, expected) => {
  const wins = rounds
    .split(" ")
    .flatMap((winners, at) => [...winners].map((player) => ({ player, roundId: at * 7 })));
  expect(tallyScores(wins).map((score) => Object.values(score).join(" "))).toEqual(expected);
});
