import { expect, test } from "vitest";
import { differingPositions } from "../../../src/core/blooper/differences.ts";

test.each([
  [
    ["AC Melon", "AC Milan"],
    [4, 6],
  ],
  [
    ["Winder Woman", "Wander Women", "Wonder Woman"],
    [1, 10],
  ],
  [
    ["🎡 a_", "🎡 Ae"],
    [3, 4],
  ],
  [["ba", "banana", "banane"], [5]],
  [["alone"], []],
  [[], []],
])("%j differ at %j", (sentences, positions) => {
  expect(differingPositions(sentences)).toEqual(positions);
});
