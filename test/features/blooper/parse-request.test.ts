import { expect, test } from "vitest";
import { parseMention, parseRequest } from "../../../src/features/blooper/parse-request.ts";

const LINK = "<https://example.slack.com/files/U1/F1/a.txt>";

test.each([
  ["big cat\r\n\r\nbag cut", { lines: ["big cat", "bag cut"] }],
  ["length=3 big cat\nbag cut", { options: { length: 3 }, lines: ["big cat", "bag cut"] }],
  ["like=big cat\nbag cut\nowl", { options: { like: "big cat" }, lines: ["bag cut", "owl"] }],
  [`length=3\n${LINK}`, { options: { length: 3 }, links: [LINK], lines: [LINK] }],
  [`like=big cat ${LINK}`, { options: { like: "big cat" }, links: [LINK], lines: [LINK] }],
  ["Like: a cat\nLike: a cut", { lines: ["Like: a cat", "Like: a cut"], misplaced: "like" }],
  [
    "```min=3\nbig```\nsort=longest",
    { lines: ["min=3", "big", "sort=longest"], misplaced: "sort" },
  ],
])("%j is split into options, links and lines", (text, expected) => {
  const nothing = { ok: true, options: {}, links: [], lines: [] };
  expect(parseRequest(text)).toEqual({ ...nothing, ...expected });
});

test.each([
  "&gt; <@U1> blooper",
  "She wrote:\n&gt;try <@U1> blooper\nand nothing happened",
  "&gt;&gt;&gt; She wrote:\n<@U1> blooper",
  "&gt; <@U1> help",
  "Type `<@U1> blooper` there",
  "```\n<@U1> blooper\n```",
  "Type “<@U1> blooper” there",
])("%j is no request", (text) => {
  expect(parseMention("U1", text)).toBeUndefined();
});

test.each([
  "<@U1> blooper column=guess.",
  "<@U1> blooper this one, column=guess.",
  "&gt; <@U1> blooper\n<@U1> blooper column=guess",
  "`a` &gt; ```b``` <@U1> *blooper column=guess*!",
  "Could you, <@U1>, find bloopers in column=guess?",
])("%j asks for a column", (text) => {
  expect(parseMention("U1", text).options).toEqual({ column: "guess" });
});

test("a link's label is neither words nor options", () => {
  expect(parseRequest(`${LINK.slice(0, -1)}|my length=3 file.txt> length=5`)).toMatchObject({
    options: { length: 5 },
    links: [LINK],
  });
});
