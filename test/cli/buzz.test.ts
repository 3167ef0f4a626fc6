import { afterEach, expect, test, vi } from "vitest";
import { run } from "../../src/cli/buzz.ts";
import { UsageError } from "../../src/cli/command.ts";
import { builtInLexicon, drawPhrases } from "../../src/core/buzz/lexicons.ts";
import { parseBuzzRequest } from "../../src/core/buzz/request.ts";

afterEach(() => vi.restoreAllMocks());

function buzz(args, { isTTY = false } = {}) {
  let printed = "";
  const write = (text) => {
    printed += text;
  };
  vi.spyOn(process, "stdout", "get").mockReturnValue({ isTTY, write });
  expect(run(args)).toBe(0);
  return printed;
}

test.each([true, false])("257 prints its phrase alone (terminal: %s)", (isTTY) => {
  expect(buzz(["257"], { isTTY })).toBe("systematized logistical projection\n");
});

test("a random phrase shows its number in a terminal, and not in a pipe", () => {
  const [, text, number] = /^(.+) \((\d{3})\)\n$/.exec(buzz(["seed=x"], { isTTY: true }));
  expect(buzz(["seed=x"])).toBe(`${text}\n`);
  expect(buzz([number])).toBe(`${text}\n`);
});

test("a seed gives the phrases that it gives in Slack, one a line", () => {
  const { request } = parseBuzzRequest("corporate count=3 seed=“All Hands”", [], Math.random);
  const phrases = drawPhrases(builtInLexicon("corporate"), request, Math.random);
  expect(buzz(["corporate", "--count", "3", "--seed", "All Hands"]).split("\n")).toEqual([
    ...phrases.map(({ text }) => text),
    "",
  ]);
});

test("lists names the built-in lexicons, and help prints the usage", () => {
  expect(buzz(["lists"])).toBe("broughton\nshakespeare\ncorporate\nstandup\n");
  expect(buzz(["Help"])).toMatch(/^Usage: buzzbingo buzz/);
});

test.each([
  [["25"], "three digits"],
  [["--cuont", "3"], "Did you mean count?"],
  [["corprate"], "Did you mean corporate?"],
  [["pirate"], "work only in Slack"],
  [["the", "migration"], "Put about before a topic"],
  [["define", "pirate", "a,", "b"], "/buzz define in Slack"],
  [["shakespeare", "@sam"], "never aimed at anyone"],
])("%j is a usage error", (args, message) => {
  expect(() => run(args)).toThrow(UsageError);
  expect(() => run(args)).toThrow(message);
});
