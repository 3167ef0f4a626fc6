import { expect, test } from "vitest";
import { createSpeakerFinder } from "../../../src/core/hearing/speakers.ts";

const find = createSpeakerFinder([
  { id: "lovelace", names: ["Ada Lovelace", "ada"] },
  { id: "byron", names: ["Ada Byron", "abyron"] },
  { id: "oneil", names: ["Christopher O’Neil"] },
  { id: "jose", names: ["José García-López (he/him)"] },
  { id: "soren", names: ["Søren Weiß"] },
  { id: "bob", names: ["Robert (Bob) Smith"] },
  { id: "jurgen", names: ["Jürgen Müller"] },
  { id: "mcd", names: ["Bjoern McDonald"] },
  { id: "li", names: ["李明"] },
  { id: "nameless", names: ["", "🙂"] },
]);

test.each([
  ["Ada Lovelace", "lovelace", ["lovelace"]],
  ["LOVELACE, Ada (Guest)", "lovelace", ["lovelace"]],
  ["Ada Lovelace | Acme", "lovelace", ["lovelace"]],
  ["Ada Byron", "byron", ["byron"]],
  ["Ada B.", "byron", ["lovelace", "byron"]],
  ["Ada", "lovelace", ["lovelace", "byron"]],
  ["Ada's iPhone", "lovelace", ["lovelace", "byron"]],
  ["Chris O'Neil", "oneil", ["oneil"]],
  ["Chris", null, ["oneil"]],
  ["Christopher Wren", null, []],
  ["Jose Garcia", "jose", ["jose"]],
  ["Soren Weiss", "soren", ["soren"]],
  ["Juergen Mueller", "jurgen", ["jurgen"]],
  ["Jurgen Muller", "jurgen", ["jurgen"]],
  ["Juergen", "jurgen", ["jurgen"]],
  ["Björn Mcdonald", "mcd", ["mcd"]],
  ["AdaByron", "byron", ["lovelace", "byron"]],
  ["ADALOVELACE", null, ["lovelace"]],
  ["JürgenMüller", "jurgen", ["jurgen"]],
  ["juergenmueller", null, ["jurgen"]],
  ["Sorenw", null, []],
  ["Bob Smith", null, ["bob"]],
  ["Room 1 (Robert Smith)", null, ["bob"]],
  ["Robert - Acme", null, ["bob"]],
  ["明 李", "li", ["li"]],
  ["Speaker 1", null, []],
  ["A L", null, []],
  ["", null, []],
])("%j is %s, and may be %j", (name, speaker, possibleSpeakers) => {
  expect(find(name)).toEqual({ speaker, possibleSpeakers });
});

test("two people with one name are both possible, and neither is chosen", () => {
  const twins = createSpeakerFinder(["a", "b"].map((id) => ({ id, names: ["Sam Lee"] })));
  expect(twins("Lee, Sam")).toEqual({ speaker: null, possibleSpeakers: ["a", "b"] });
});
