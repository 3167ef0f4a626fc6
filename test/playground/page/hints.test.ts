import { expect, test } from "vitest";
import { completion, defaultHint, hintsFor } from "../../../src/playground/page/hints.ts";

const hints = ["/bingo [status]", "/buzz [257]", "/bingo words", "/bingo words add <terms>"].map(
  (usage) => ({ usage, summary: "" }),
);

test.each([
  ["hello", []],
  ["/", ["/bingo", "/buzz"]],
  ["/bi", ["/bingo", "/bingo words", "/bingo words add"]],
  ["/BINGO w", ["/bingo words", "/bingo words add"]],
  ["/bingo words add synergy", ["/bingo words add"]],
  ["/other", []],
])("%s is offered %j", (typed, offered) => {
  expect(hintsFor(hints, typed).map((hint) => completion(hint).fixed.trim())).toEqual(offered);
});

test.each([
  ["Enter", "/bu", "/buzz "],
  ["Enter", "/bingo wo", undefined],
  ["Enter", "/bingo", undefined],
  ["Tab", "/bingo wo", "/bingo words "],
  ["Tab", "/bingo words", undefined],
  ["Tab", "/bingo words add a", undefined],
  ["Tab", "/buzz 25", undefined],
])("%s after %s completes it to %j", (key, typed, completed) => {
  const hint = defaultHint(hintsFor(hints, typed), typed, key);
  expect(hint && completion(hint).fixed).toBe(completed);
});

test.each([
  ["/buzz 257", "/buzz 257 ", ""],
  ["/buzz <lexicon>", "/buzz ", "<lexicon>"],
  ["/buzz [corporate|standup] about <topic>", "/buzz about ", "<topic>"],
  ["/blooper ignore=all", "/blooper ignore=all ", ""],
  ["/blooper column=NAME", "/blooper column=", "NAME"],
  ["/bingo cancel a, b", "/bingo cancel ", "a, b"],
  ["/bingo ignore-me on|off", "/bingo ignore-me ", "on|off"],
  ["/bingo schedule weekdays 09:30 [zone]", "/bingo schedule weekdays 09:30 ", ""],
])("choosing %s types %j and selects %j", (usage, fixed, placeholder) => {
  expect(completion({ usage })).toEqual({ fixed, placeholder });
});
