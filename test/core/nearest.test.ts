import fc from "fast-check";
import { expect, test } from "vitest";
import { nearest } from "../../src/core/nearest.ts";

const SUBCOMMANDS = "card cancel status leave end pause resume words set settings help".split(" ");

test.each([
  ["stauts", "status"],
  ["hlep", "help"],
  ["edn", "end"],
  ["ste", "set"],
  ["crad", "card"],
  ["word", "words"],
  ["cancle", "cancel"],
  ["setings", "settings"],
  ["stat", "status"],
  ["STATSU", "status"],
  ["", undefined],
  ["x", undefined],
  ["banana", undefined],
  ["yes", undefined],
  ["s".repeat(100_000), undefined],
])("%.12s suggests %s", (typed, suggestion) => {
  expect(nearest(typed, SUBCOMMANDS)).toBe(suggestion);
});

test("the suggestion keeps the candidate's own letter case", () => {
  expect(nearest("europe/pairs", ["Europe/Paris", "Europe/Rome"])).toBe("Europe/Paris");
});

test("any two swapped neighbours are recognised", () => {
  fc.assert(
    fc.property(fc.constantFrom(...SUBCOMMANDS), fc.nat(), (name, offset) => {
      const at = offset % (name.length - 1);
      const typed = name.slice(0, at) + name[at + 1] + name[at] + name.slice(at + 2);
      expect(nearest(typed, SUBCOMMANDS)).toBe(name);
    }),
  );
});

test("a swap still counts as one typo at the limit, among a full list of long terms", () => {
  const others = Array.from({ length: 5_000 }, (_, at) => `${at} zyxwv`.repeat(5));
  expect(nearest("abcdefghij".repeat(5), others)).toBeUndefined();
  expect(nearest("ysnerxy", [...others, "synergy"])).toBe("synergy");
});
