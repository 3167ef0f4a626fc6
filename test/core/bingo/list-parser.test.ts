import fc from "fast-check";
import { expect, test } from "vitest";
import { parseFamily, parseTerms, writeTerms } from "../../../src/core/bingo/list-parser.ts";
import { splitEntries } from "../../../src/core/bingo/list-text.ts";
import { PACKS } from "../../../src/core/bingo/packs.ts";
import { spellingsOf } from "../../../src/core/bingo/term.ts";
import { addTerms, removeTerms } from "../../../src/core/bingo/word-list.ts";
import { termKey } from "../../../src/core/hearing/term-key.ts";
import { readTypedList } from "../../../src/files/word-file.ts";

const written = (text) =>
  readTypedList({ bytes: Buffer.from(text), form: "terms" }).terms?.map((term) =>
    spellingsOf(term).join("="),
  );
const numbered = (count) => Array.from({ length: count }, (_, at) => `w${at}`);

test.each([
  ["a1, b1;c1\r\nd1\n\n", ["a1", "b1", "c1", "d1"]],
  ['"one", ‘two’, “three”, 1. «four», let\'s sync', ["one", "two", "three", "four", "let's sync"]],
  [
    "10x, 24/7, 2.0, 360 review, .NET, -1 errors, 1 - 1",
    ["10x", "24/7", "2.0", "360 review", ".NET", "-1 errors", "1 - 1"],
  ],
  ["Deep Dive, deep-dive,  deep   dive ", ["Deep Dive"]],
  ["k8s = kubernetes = kube, Kubernetes", ["k8s=kubernetes=kube"]],
  ["k8s, kubernetes, k8s = kubernetes", ["k8s=kubernetes"]],
  ["C, C++, C#, IT, it, #blessed, A*", ["C", "C++", "C#", "IT", "it", "#blessed", "A*"]],
  ["シナジー、協力，戦略", ["シナジー", "協力", "戦略"]],
  ["30,000 foot view", ["30,000 foot view"]],
  ["$1,000,000 idea,Q4,360 review", ["$1,000,000 idea", "Q4", "360 review"]],
  ['"move fast, break things", “yes, and”', ["move fast, break things", "yes, and"]],
  ["'well, it's done', '90s vibes", ["well, it's done", "'90s vibes"]],
  ['the "cloud", TL;DR, OKR (goals, again)', ['the "cloud"', "TL;DR", "OKR"]],
  ['"sorry (not sorry)", (so) agile, f(x)', ["sorry (not sorry)", "(so) agile", "f(x)"]],
  ["1. (dog barks)\n2. (silence)", ["(dog barks)", "(silence)"]],
  ["purpose, meaning\nsynergy, pivot", ["purpose", "meaning", "synergy", "pivot"]],
  ['{"synergy": {"definition": "more"}}', ["synergy"]],
  ["2.0 mindset\n3.5 stars\n4.0 industry", ["2.0 mindset", "3.5 stars", "4.0 industry"]],
  ["synergy\nSorry, I was on mute\npivot", ["synergy", "Sorry, I was on mute", "pivot"]],
  ["one, two, six\nten\nred, tan", ["one", "two", "six", "ten", "red", "tan"]],
  ['"24. Juli", "B. Braun"', ["24. Juli", "B. Braun"]],
  ["'tis done, rock 'n' roll", ["'tis done", "rock 'n' roll"]],
  ["win - win\nhands – on", ["win - win", "hands – on"]],
  ["status, team", ["status", "team"]],
  ["Jargon\n\nTerm\nsynergy\nTotal", ["Jargon", "Term", "synergy", "Total"]],
  ["status\tteam\nmoat\tpivot", ["status", "team", "moat", "pivot"]],
  ["synerg*", ["synerg*"]],
  ["* synerg*", ["synerg*"]],
  ["synerg*, leverag*", ["synerg*", "leverag*"]],
  ["* synerg*\n* leverag*", ["synerg*", "leverag*"]],
  [
    '*pivot*, `synerg*`, "leverag*", align* = sync*',
    ["pivot", "synerg*", "leverag*", "align*=sync*"],
  ],
  ["one, two\n-----\nthree, four", ["one", "two", "three", "four"]],
  ["one\tyes, and\nthree\tfour", ["one", "yes, and", "three", "four"]],
  [
    "synergy\tbuzzword\tvalue\none\ttwo\tsix",
    ["synergy", "buzzword", "value", "one", "two", "six"],
  ],
  ["- one, two\n- six, ten", ["one", "two", "six", "ten"]],
  ["ship it :rocket:", ["ship it :rocket:"]],
  ["one, and so on", ["one", "and so on"]],
  ["Deep dive\n# old\none\ntwo\nsix", ["Deep dive", "one", "two", "six"]],
  ["Deep dive\n\none\ntwo\n\nsix", ["Deep dive", "one", "two", "six"]],
  [
    "Jargon\tSynergy\ta3\nb1\tb2\tb3\nc1\tc2\tc3",
    ["Jargon", "Synergy", "a3", "b1", "b2", "b3", "c1", "c2", "c3"],
  ],
  ["jargon", ["jargon"]],
  ["jargon, total, name", ["jargon", "total", "name"]],
  ['"Jargon"\ntotal\n"Total"', ["Jargon", "total"]],
  ["[pleased] to announce, e.g., K.P.I.", ["[pleased] to announce", "e.g.", "K.P.I."]],
])("%j reads as %j", (text, expected) => {
  expect(written(text)).toEqual(expected);
});

test.each([
  "synergy, pivot, and deep dive.",
  "synergy, pivot, deep dive, etc.",
  "synergy • pivot | deep dive",
  "- synergy\n* pivot\n• deep dive",
  "1. synergy\n2) pivot\n3.deep dive",
  "a) synergy\n(b) pivot\nC. deep dive",
  "1 - synergy\n2: pivot\niii) deep dive",
  "- [x] synergy\n  - [ ] pivot\n> ✅ deep dive",
  "1.\tsynergy\n2.\tpivot\n3.\tdeep dive",
  "•\tsynergy\n•\tpivot\n•\tdeep dive",
  "*synergy*, _pivot_, `deep dive`",
  "*synergy, pivot, deep dive*",
  "1. **synergy**\n2. ~pivot~\n3. [deep dive](https://example.com/a)",
  "```text\nsynergy\npivot\ndeep dive\n```",
  "# comment\nsynergy # old\n// another, longer one\npivot\n## More\ndeep dive",
  "Buzzwords:\nsynergy\npivot\n*From sales:*\ndeep dive",
  "Buzzwords: synergy, pivot, deep dive",
  "Management: synergy, pivot\nMeetings: deep dive, pivot",
  `synergy\n-----\n🚀\n${"x".repeat(61)}\npivot\n:tada:\ndeep dive`,
  "#\tCategory\tBuzzword\n1\tsales\tsynergy\n2\tsales\tpivot\n3\tall\tdeep dive",
  "| Term | Meaning |\n|---|---|\n| synergy | more |\n| pivot | a turn |\n| deep dive | a look |",
  "**synergy**: one plus one\n**pivot:** a turn, but with a press release\ndeep dive: a look",
  "synergy\n\npivot\ndeep dive\npivot",
  "→ synergy\n<!-- old -->\n➤ pivot\no\tdeep dive",
  '[{"name": "Al", "term": "synergy"}, {"label": "pivot"}, {"word": 1, "name": "deep dive"}]',
  "-synergy (12)\n*pivot (3)\n—deep dive",
  "synergy\twhen one plus one is three\npivot\ta turn with a press release\ndeep dive\ta look",
  "synergy (working together)\npivot[1]\ndeep dive (a look).",
  ":one: synergy\n:white_check_mark: pivot\n:three: deep dive",
  "synergy, pivot\n=====\ndeep dive, pivot",
  '{"buzzwords": ["synergy", "pivot"], "meetings": ["deep dive"]}',
  '{"data": {"words": ["synergy", "pivot", "deep dive"]}}',
  "['synergy', 'pivot', 'deep dive']",
  '["synergy", "pivot", "deep dive"]',
  '[{"id": 1, "name": "synergy"}, {"Term": "pivot"}, null, {"name": "deep dive"}, {}]',
  '{"version": 2, "buzzwords": ["synergy", "pivot", "deep dive"]}',
  '{"synergy": "more", "pivot": "a turn", "deep dive": "a look"}',
])("%j has three terms", (text) => {
  expect(written(text)).toEqual(["synergy", "pivot", "deep dive"]);
});

test("everything that is skipped is reported, with its reason", () => {
  const many = numbered(11).join("=");
  const text = `Jargon:\n# old\nsynergy\nSynergy\n---\n${"x".repeat(61)}\n${many}\n#N/A`;
  expect(parseTerms(text).skipped).toEqual([
    { text: "Jargon:", reason: "note" },
    { text: "# old", reason: "note" },
    { text: "#N/A", reason: "note" },
    { text: "Synergy", reason: "repeat" },
    { text: "---", reason: "no-word" },
    { text: `${"x".repeat(59)}…`, reason: "too-long" },
    { text: "w0", reason: "too-many-spellings" },
  ]);
});

test.each([
  ["separators alone", " , ", "no-terms"],
  ["one long term", `a${"'".repeat(40_000)}b`, "no-terms"],
  ["broken JSON", '["a", "b",]', "bad-json"],
  ["5,001 terms", numbered(5_001).join("\n"), "too-many-terms"],
  ["80,000 terms on one line", numbered(80_000).join(","), "too-many-terms"],
  ["spellings that add up", `${numbered(9).join("=")}, w0 = x1 = x2`, "too-many-spellings"],
])("%s is refused", (_, text, reason) => {
  expect(parseTerms(text)).toMatchObject({ ok: false, reason });
});

test("sixty characters are counted as people count them", () => {
  expect(parseTerms("𠮷".repeat(60)).ok).toBe(true);
});

test("names of terms are split without skipping any", () => {
  expect(splitEntries('Jargon\n*a1*, "b, c"\n- Total')).toEqual(["Jargon", "a1", "b, c", "Total"]);
});

test.each([
  ["Waiting: awaiting, [blocked] on, and a = b", "Waiting", ["awaiting", "[blocked] on", "a", "b"]],
  ["*The 1:1, again*:\n- sync\n- yes, and\n- chat", "The 1:1, again", ["sync", "yes, and", "chat"]],
  ['"Re: re": per my last', "Re: re", ["per my last"]],
])("%j is a family", (text, name, phrases) => {
  expect(parseFamily(text).terms).toEqual([{ text: name, phrases }]);
});

test.each([
  ["a1, b1", "no-family-name"],
  [": a1", "no-family-name"],
  ["Waiting:", "no-terms"],
  [`${"x".repeat(61)}: a1`, "bad-family-name"],
  [`Big: ${numbered(201).join(",")}`, "large-family"],
])("family %# is refused", (text, reason) => {
  expect(parseFamily(text)).toMatchObject({ ok: false, reason });
});

const anyText = fc.string({
  unit: fc.oneof(
    fc.constantFrom("ab", "AB", "c", "Total", "Jargon", "1. ", ...',= -"\n\t*#:[]\\'),
    fc.string({ unit: "binary", maxLength: 1 }),
  ),
  maxLength: 30,
  size: "max",
});

test("any text gives a refusal, or terms that share no spelling and that adding again leaves alone", () => {
  fc.assert(
    fc.property(anyText, (text) => {
      const { ok, terms } = parseTerms(text);
      if (!ok) return;
      const keys = terms.flatMap(spellingsOf).map(termKey);
      expect(new Set(keys).size).toBe(keys.length);
      expect(keys).not.toContain("");
      expect(addTerms(terms, terms)).toMatchObject({ terms, added: [] });
      expect(
        removeTerms(
          terms,
          terms.map(({ text }) => text),
        ).terms,
      ).toEqual([]);
    }),
    { numRuns: 200 },
  );
});

test("whatever was typed, an export reads back unchanged", () => {
  const edit = fc.oneof(
    anyText.map((text) => parseTerms(text)),
    fc.tuple(anyText, anyText).map(([name, list]) => parseFamily(`${name}: ${list}`)),
  );
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 8 }), (edits) => {
      const start = [
        { text: "Total" },
        { text: "synerg*" },
        { text: "*a, b = c*", spellings: ["1. x"] },
      ];
      const list = edits.reduce((old, { terms = [] }) => addTerms(old, terms).terms ?? old, start);
      expect(parseTerms(writeTerms(list))).toMatchObject({ skipped: [] });
      expect(parseTerms(writeTerms(list)).terms).toEqual(list);
    }),
    { numRuns: 100 },
  );
});

test.each(Object.entries(PACKS))("an export of the %s pack reads back unchanged", (_, terms) => {
  expect(parseTerms(writeTerms(terms)).terms).toEqual(terms);
});

test("plain words joined by commas and line ends all survive, in either reading", () => {
  const word = fc.oneof(
    fc.constantFrom(
      ..."term name status team owner total jargon id notes free etc value".split(" "),
    ),
    fc.stringMatching(/^[a-z]{3,8}$/),
  );
  const joined = fc.uniqueArray(fc.tuple(word, fc.constantFrom(", ", ",", "\n", "\r\n", "\n\n")), {
    selector: ([text]) => text,
    minLength: 1,
    maxLength: 6,
  });
  const wordsIn = ({ terms }) => terms.flatMap(({ text }) => text.split(/, ?/));
  fc.assert(
    fc.property(joined, (pairs) => {
      const text = pairs.flat().slice(0, -1).join("");
      const parsed = readTypedList({ bytes: Buffer.from(text), form: "terms" });
      const words = pairs.map(([text]) => text);
      expect(wordsIn(parsed)).toEqual(words);
      expect(parsed.other && wordsIn(parsed.other)).toEqual(text.includes(",") ? words : undefined);
    }),
    { numRuns: 300 },
  );
});
