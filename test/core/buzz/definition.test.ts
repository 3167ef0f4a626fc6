import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDefinition } from "../../../src/core/buzz/definition.ts";
import { parseBuzzRequest } from "../../../src/core/buzz/request.ts";
import { explainDefinitionRefusal } from "../../../src/features/buzz/refusals.ts";

const numbered = (count) => Array.from({ length: count }, (_, at) => `w${at}`);

test.each([
  ["Pirate Salty, scurvy | parrot", "pirate", [["Salty", "scurvy"], ["parrot"]]],
  ["pirate: a,b|c", "pirate", [["a", "b"], ["c"]]],
  ["pirate\na\r\nb\n|\nc", "pirate", [["a", "b"], ["c"]]],
  ["pirate  old \t salt ,, old salt, ", "pirate", [["old salt"]]],
  ['pirate "well, well", “aye, aye” | sir', "pirate", [["well, well", "aye, aye"], ["sir"]]],
  ['pirate the "good" rum, "bad" rum', "pirate", [['the "good" rum', '"bad" rum']]],
  ["会議 一、二｜三", "会議", [["一", "二"], ["三"]]],
  ["90s <!here>, *bold*", "90s", [["<!here>", "*bold*"]]],
  [`full ${"a".repeat(139)} | ${"b".repeat(140)}`, "full", [["a".repeat(139)], ["b".repeat(140)]]],
])("%j is understood", (text, name, columns) => {
  expect(parseDefinition(text)).toEqual({ ok: true, name, columns });
});

test.each([
  ["nothing", "", "no-name", "/buzz define pirate"],
  ["words alone", "a, b | c", "no-name", "Put one before its words"],
  ["a name alone", "pirate ", "no-words", "commas"],
  ["a number", "257 a", "invalid-name", "not digits alone"],
  ["an option", "count=3 a", "invalid-name", "“count=3” cannot name"],
  ["a flag", "--post a", "invalid-name", "starting with a letter or digit"],
  ["a long name", `${"n".repeat(31)} a`, "invalid-name", "up to 30"],
  ["a built-in name", "Corporate a", "reserved-name", "our-corporate"],
  ["the word before a topic", "about a", "reserved-name", "Choose another name"],
  ["a subcommand", "lists a", "reserved-name", "Choose another name"],
  ["an option's name", "seed a", "reserved-name", "Choose another name"],
  ["an empty column", "pirate a | , | b", "empty-column", "Column 2 is empty"],
  ["a spare bar", "pirate a |", "empty-column", "remove the extra |"],
  ["an invisible column", "pirate a | \u200b", "empty-column", "Column 2"],
  ["501 entries", `pirate ${numbered(501).join(",")}`, "long-column", "at most 500"],
  ["11 columns", `pirate ${numbered(11).join("|")}`, "too-many-columns", "at most 10"],
  ["281 characters", `pirate x, ${"a".repeat(140)} | ${"b".repeat(140)}`, "long-phrase", "281"],
])("%s is refused", (_, text, reason, explanation) => {
  const refusal = parseDefinition(text);
  expect(refusal).toMatchObject({ ok: false, reason });
  expect(explainDefinitionRefusal(refusal)).toContain(explanation);
});

test("columns written out are read back as they were", () => {
  const column = fc.uniqueArray(fc.stringMatching(/^[\w&<*]{1,9}( \w{1,9})?$/), { minLength: 1 });
  fc.assert(
    fc.property(fc.array(column, { minLength: 1, maxLength: 10 }), (columns) => {
      const text = `ours ${columns.map((entries) => entries.join(", ")).join(" | ")}`;
      expect(parseDefinition(text)).toEqual({ ok: true, name: "ours", columns });
    }),
  );
});

test("any text gives a lexicon that can be asked for, or a short refusal on one line", () => {
  const names = fc.oneof(fc.string({ unit: "grapheme", maxLength: 3 }), fc.stringMatching(/^\w+$/));
  const pieces = fc.oneof(fc.constantFrom(...' ,|"\n\0'), fc.string({ unit: "binary" }));
  fc.assert(
    fc.property(names, fc.array(pieces), (name, parts) => {
      const parsed = parseDefinition(`${name} ${parts.join("")}`);
      if (!parsed.ok) {
        expect(explainDefinitionRefusal(parsed)).toMatch(/^\P{Cc}{20,250}$/u);
        return;
      }
      expect(parseBuzzRequest(parsed.name, [parsed.name])).toMatchObject({
        request: { lexicon: parsed.name },
      });
      for (const entry of parsed.columns.flat()) expect(entry).toMatch(/^(?!\s)\P{Cc}+(?<!\s)$/u);
    }),
    { numRuns: 2000 },
  );
});
