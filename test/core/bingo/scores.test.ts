import { expect, test } from "vitest";
import { tallyScores } from "../../../src/core/bingo/scores.ts";

test.each([
  ["", []],
  ["a a b a", ["a 3 0 1 2", "b 1 0 0 1"]],
  ["b a ab ab", ["a 3 0 3 3", "b 3 0 2 2"]],
  ["b A A", ["b 1 0 0 1", "a 0 2 2 2"]],
  ["a B a A", ["a 2 1 2 2", "b 0 1 0 1"]],
])(
  "rounds won by %j (capitals: as closest) give wins, closest, streak and longest streak",
  (rounds, expected) => {
    const wins = rounds.split(" ").flatMap((winners, at) =>
      [...winners].map((player) => ({
        player: player.toLowerCase(),
        roundId: at * 7,
        isClosest: player < "a",
      })),
    );
    expect(tallyScores(wins).map((score) => Object.values(score).join(" "))).toEqual(expected);
  },
);
