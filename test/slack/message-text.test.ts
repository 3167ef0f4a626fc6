import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createMatcher } from "../../src/core/hearing/matcher.ts";
import { proseOf } from "../../src/slack/markup.ts";
import { type MessageContent, spokenByApp, spokenByPerson } from "../../src/slack/message-text.ts";

const TERMS = ["blocker", "deep dive", "pivot", "R&D", "standup", "synergy", "today"];
const matcher = createMatcher(TERMS.map((text) => ({ text })));
const termsIn = (text: string) =>
  matcher
    .hear(proseOf(text))
    .hits.map(({ term }) => TERMS[term])
    .sort();

const mrkdwn = (text: string) => ({ type: "mrkdwn", text });
const section = (text: string) => ({ type: "section", text: mrkdwn(text) });
const header = (text: string) => ({ type: "header", text: { type: "plain_text", text } });
const leaf = (text: string, style = {}) => ({ type: "text", text, style });
const line = (...elements: object[]) => ({ type: "rich_text_section", elements });
const rich = (...elements: object[]) => ({ type: "rich_text", elements });

describe("a person", () => {
  test("is heard by their text, without its blocks or link previews", () => {
    const message = {
      text: "a pivot",
      blocks: [rich(line(leaf("a pivot")))],
      attachments: [{ text: "synergy" }],
    };
    expect(spokenByPerson(message)).toBe("a pivot");
  });

  test.each([
    ["styled words", line(leaf("deep ", { bold: true }), leaf("dive")), ["deep dive"]],
    ["literal signs", line(leaf("<a: R&D> `pivot`")), ["R&D", "pivot"]],
    ["a quote", { type: "rich_text_quote", elements: [leaf("pivot")] }, ["pivot"]],
    [
      "list items, apart",
      { type: "rich_text_list", elements: [line(leaf("deep")), line(leaf("dive pivot"))] },
      ["pivot"],
    ],
    ["a label", line({ type: "link", url: "https://t.test/synergy", text: "pivot" }), ["pivot"]],
    ["no bare link", line({ type: "link", url: "https://t.test/synergy" }), []],
    ["no code", line(leaf("pivot", { code: true })), []],
    ["no code block", { type: "rich_text_preformatted", elements: [leaf("pivot")] }, []],
    ["no emoji", line({ type: "emoji", name: "pivot" }), []],
    ["no unknown leaf", line(leaf("deep "), { type: "new", text: "pivot" }, leaf(" dive")), []],
  ])("without text, says %s", (_name, element, terms) => {
    expect(termsIn(spokenByPerson({ text: "", blocks: [rich(element)] }))).toEqual(terms);
  });
});

describe("an app", () => {
  test.each<[string, MessageContent, string[]]>([
    ["plain text", { text: "synergy today" }, ["synergy", "today"]],
    ["under a header", { blocks: [header("Standup"), section("a pivot")] }, ["pivot"]],
    [
      "fields and context",
      {
        blocks: [
          { type: "section", fields: [mrkdwn("*Today*\npivot"), mrkdwn("*Blockers:* none")] },
          { type: "context", elements: [{ type: "image", alt_text: "R&D" }, mrkdwn("synergy")] },
        ],
      },
      ["pivot", "synergy"],
    ],
    [
      "answers under attachment and field titles",
      {
        attachments: [
          { title: "What about today?", text: "*pivot*", fallback: "What about today?" },
          { fields: [{ title: "Blockers", value: "Who knows R&amp;D?\nNot me" }] },
        ],
      },
      ["R&D", "pivot"],
    ],
    ["an attachment's blocks", { attachments: [{ blocks: [section("pivot")] }] }, ["pivot"]],
    ["an attachment's only words", { attachments: [{ fallback: "pivot" }] }, ["pivot"]],
    [
      "answers to plain questions",
      { text: "What is on today?\npivot\nAny blockers?\nnone" },
      ["pivot"],
    ],
    ["no unanswered question", { text: "And today?\nAny blockers?\npivot\nSynergy?" }, ["pivot"]],
    ["no heading with its author", { text: "Standup from <@U1>\npivot" }, ["pivot"]],
    ["no plain heading", { text: "Ann Lee posted an update for Standup\npivot" }, ["pivot"]],
    ["an answer like a heading", { text: "*Today*\npivot update from <@U1>" }, ["pivot"]],
    ["no lone prompt", { text: "Any blockers today?" }, []],
    ["an answer that asks", { text: "*Blockers*\nCan we pivot?\n*Today*\nrest" }, ["pivot"]],
    ["no decorated heading", { text: ":sun: *Today* :\npivot\n1. *Blockers*\nno" }, ["pivot"]],
    ["no label", { text: "Today: pivot\nBlockers: none" }, ["pivot"]],
    ["no lone label", { text: ":white_check_mark: Today: pivot" }, ["pivot"]],
    ["no long prompt", { text: "My plans for today and tomorrow:\npivot" }, ["pivot"]],
    ["words before a link", { text: "pivot <https://t.test/synergy>" }, ["pivot"]],
    ["no code with a colon", { text: "`today: synergy` pivot" }, ["pivot"]],
    ["no question on the answer's line", { text: "Any blockers? A pivot" }, ["pivot"]],
    ["a line that is partly bold", { text: "*pivot* and *synergy*" }, ["pivot", "synergy"]],
    [
      "no bold question in rich text",
      { blocks: [rich(line(leaf("Any blockers\n", { bold: true }), leaf("pivot")))] },
      ["pivot"],
    ],
    [
      "markdown",
      {
        blocks: [
          { type: "markdown", text: "## Today\n**Blockers**\n[pivot](https://t.test/synergy)" },
        ],
      },
      ["pivot"],
    ],
    [
      "a table's body",
      {
        blocks: [
          {
            type: "table",
            rows: [[{ type: "raw_text", text: "Today" }], [rich(line(leaf("pivot")))]],
          },
        ],
      },
      ["pivot"],
    ],
    ["no code around a heading", { text: "```why?\npivot\n```\nsynergy" }, ["synergy"]],
    [
      "no fallback of titles",
      { text: "Standup from Ann", blocks: [header("Standup"), section("pivot")] },
      ["pivot"],
    ],
    [
      "no text that is an attachment's title",
      { text: "Standup", attachments: [{ title: "Standup", text: "pivot" }] },
      ["pivot"],
    ],
    [
      "a fallback's own words",
      { text: "synergy", blocks: [section("pivot")] },
      ["pivot", "synergy"],
    ],
    ["no preview", { attachments: [{ from_url: "https://t.test", text: "pivot" }] }, []],
    [
      "no button",
      {
        blocks: [
          { ...section("hello"), accessory: { type: "button", text: mrkdwn("pivot") } },
          { type: "actions", elements: [{ type: "button", text: mrkdwn("synergy") }] },
        ],
      },
      [],
    ],
  ])("says %s", (_name, message, terms) => {
    expect(termsIn(spokenByApp(message).text)).toEqual(terms);
  });

  test("says once what both its text and its blocks hold", () => {
    expect(spokenByApp({ text: "a pivot", blocks: [section("a pivot")] }).text).toBe("a pivot");
  });

  test.each<[MessageContent, string | null]>([
    [{ text: "<@U1> posted an update" }, "U1"],
    [{ text: ":wave: *<@W2|ann>* posted" }, "W2"],
    [{ text: "Update", blocks: [header("Standup"), section("<@U3>\npivot")] }, "U3"],
    [{ blocks: [rich(line({ type: "user", user_id: "U4" }, leaf(" pivots")))] }, "U4"],
    [{ attachments: [{ pretext: "<@U5>", text: "pivot" }] }, "U5"],
    [{ attachments: [{ title: "Today", text: "<@U1> and I pair" }] }, null],
    [{ text: "*Daily stand-up* from <@U6>:\n*Today*\npivot" }, "U6"],
    [{ blocks: [header("Standup"), section("Here is <@U7>'s update"), section("pivot")] }, "U7"],
    [{ text: "*Today*\npivot\n_Submitted by <@U7>_" }, "U7"],
    [{ text: "<@U1> asked me to pivot\n*Submitted by:*\n<@U7>" }, "U7"],
    [{ text: "Read the patch submitted by <@U1>" }, null],
    [{ text: "Waiting for an update from <@U1>" }, null],
    [{ text: "thanks to <@U1>" }, null],
    [{ blocks: [section("pivot"), section("<@U1> helped")] }, null],
  ])("%j is spoken by %s", (message, speaker) => {
    expect(spokenByApp(message).authors[0] ?? null).toBe(speaker);
  });

  test.each<MessageContent>([
    { text: "*Ann Lee* submitted her report\npivot" },
    { text: "Ann Lee posted an update for Standup\npivot" },
    { blocks: [section("*Ann Lee* posted an update"), section("pivot")] },
  ])("%j is signed by the name in its heading", (message) => {
    expect(spokenByApp({ ...message, username: "Geekbot" }).name).toBe("Ann Lee");
  });
});

test("any shape gives text", () => {
  const key = fc.constantFrom("type", "text", "elements", "fields", "blocks", "rows", "style");
  const types = ["rich_text", "rich_text_list", "section", "context", "table", "link", "text"];
  const odd = fc.anything({ key, values: [fc.constantFrom(null, 1, "", ...types)], maxDepth: 4 });
  fc.assert(
    fc.property(fc.record({ text: odd, blocks: fc.array(odd), attachments: odd }), (message) => {
      expect(spokenByPerson(message)).toBeTypeOf("string");
      expect(spokenByApp(message).text).toBeTypeOf("string");
    }),
  );
});
