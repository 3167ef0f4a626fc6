import { expect, test } from "vitest";
import { defaultHint, fixedPart, hintsFor } from "../../../src/playground/page/hints.ts";

const hints = ["/bingo [status]", "/buzz [257]", "/bingo words", "/bingo words add <terms>"].map(
  (usage) => ({
    command: `${usage.split(" ")[0]}`,
    usage,
    summary: "",
  }),
);

test.each([
  ["hello", []],
  ["/", ["/bingo", "/buzz"]],
  ["/bi", ["/bingo", "/bingo words", "/bingo words add"]],
  ["/BINGO w", ["/bingo words", "/bingo words add"]],
  ["/bingo words add synergy", ["/bingo words add"]],
  ["/other", []],
])("%s is offered %j", (typed, offered) => {
  expect(hintsFor(hints, typed).map((hint) => fixedPart(hint).trim())).toEqual(offered);
});

test.each([
  ["/bu", "/buzz "],
  ["/bingo wo", "/bingo words "],
  ["/bingo", undefined],
  ["/bingo words", undefined],
  ["/bingo words add a", undefined],
  ["/buzz 25", undefined],
])("Enter after %s completes it to %j", (typed, completed) => {
  const hint = defaultHint(hintsFor(hints, typed), typed);
  expect(hint && fixedPart(hint)).toBe(completed);
});
