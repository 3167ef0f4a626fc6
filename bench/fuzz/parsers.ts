// Every parser that sees people's text, with good samples of what it reads.

import { readChannel } from "../../src/cli/replay/slack-export.ts";
import { parseFamily } from "../../src/core/bingo/list-parser.ts";
import { splitEntries } from "../../src/core/bingo/list-text.ts";
import { PACKS } from "../../src/core/bingo/packs.ts";
import { parseSchedule } from "../../src/core/bingo/schedule.ts";
import { joinNames, squaresMeant } from "../../src/core/bingo/term-lookup.ts";
import { removeTerms } from "../../src/core/bingo/word-list.ts";
import { BLOOPER_OPTIONS } from "../../src/core/blooper/blooper-options.ts";
import { IGNORABLE } from "../../src/core/blooper/ignore.ts";
import { parseDefinition } from "../../src/core/buzz/definition.ts";
import { parseBuzzRequest } from "../../src/core/buzz/request.ts";
import { createMatcher } from "../../src/core/hearing/matcher.ts";
import { createSpeakerFinder } from "../../src/core/hearing/speakers.ts";
import { nearest } from "../../src/core/nearest.ts";
import { parseOptions } from "../../src/core/options.ts";
import { withoutStyledSpans, withoutStylingOrQuotes } from "../../src/core/styling.ts";
import { parseMention, parseRequest } from "../../src/features/blooper/parse-request.ts";
import { analyseFile } from "../../src/files/analysis.ts";
import { decodeText } from "../../src/files/decode.ts";
import { hearMeeting } from "../../src/files/meeting.ts";
import { readTypedList, readWordFile } from "../../src/files/word-file.ts";
import { readWorkbook } from "../../src/files/workbook.ts";
import { openZip } from "../../src/files/zip.ts";
import { parseSource } from "../../src/slack/files/file-source.ts";
import { describeError } from "../../src/slack/log.ts";
import { asShown, proseOf, unnamedMentions } from "../../src/slack/markup.ts";
import { spokenByApp } from "../../src/slack/message-text.ts";
import { zip } from "../../test/files/xlsx.ts";
import type { Parse } from "./checks.ts";

export interface Parser {
  readonly samples: readonly string[];
  readonly parse: Parse;
}

const LISTS = [
  `synergy, deep dive = deep-dive; "sorry, I was on mute", 1,000 feet (or so), and tl;dr`,
  "# Ours\nTerms:\n1. *leverage* (3)\n- [x] [circle back](https://x.test) // old\n\nTotal: 2",
  "Term\tVotes\nsynergy\t3\npivot\t4\n| a | b |\n|---|---|",
  "pivot: to change course\nbandwidth – time to spare",
  `["a b", {"name": "Mute", "phrases": ["on [mute]"]}, {"term": "x", "spellings": ["y"]}]`,
  "```text\n['café', 'シナジー']```",
];
const PROSE = [
  "*Yesterday:* we circled back, re-aligned & didn't move the needle. No blockers!\n- R&D's KPIs",
  "See https://x.test/a, src/a_b.ts or ada@x.test :tada: at 3 PM, e.g. C++ 24/7, 110%",
  "シナジーと会議室, 시너지를, tiếng Việt, Größe, ＡＩ™",
];
const MARKUP = "<@U1> `a` ```b``` <https://a.x.test/p|a.x.test/p> <mailto:a|b> &lt;*c*&gt; <!here>";
const FORMS = [
  ":wave: <@U1> posted\n*What did you do?*\nA deep dive\n1. *Blockers:* none",
  "Any blockers? (optional)\nNo\nHow is it? Fine\nToday: ```a``` b\nNext up: c",
  "## Plan\n**Ship** [it](https://x.test) ![a](b)",
];
const TABLES = [
  'Title\n\nid,sentence,count\n1,"A, ""b""",1,000\n2,"C\nd",2.5%\n',
  "sep=;\r\nTerm;Definition\r\npivot;a change\r\n",
  "a\tb\nc\td\n",
];
const LINK = "https://x.slack.com/archives/C1/p1700000000000100?thread_ts=1700000000.000100";
const WORKBOOK = {
  "xl/workbook.xml": '<workbook><sheet name="A" state="visible" r:id="a"/></workbook>',
  "xl/_rels/workbook.xml.rels":
    '<R><Relationship Id="a" Target="a"/><Relationship Id="s" Type="/sharedStrings" Target="s"/><Relationship Id="f" Type="/styles" Target="f"/></R>',
  "xl/f":
    '<s><numFmts><numFmt numFmtId="9" formatCode="[>1]0.0%;d/m"/></numFmts><cellXfs><xf numFmtId="9"/></cellXfs></s>',
  "xl/s": "<sst><si><t>a &amp; b_x000D_</t><rPh><t>c</t></rPh></si></sst>",
  "xl/a":
    '<w><row r="2"><c r="B2" t="s"><v>0</v></c><c><v>1.1</v></c></row><row><c><t><![CDATA[d]]></t></c></row></w>',
};
const DAY =
  '[{"ts":"1.5","user":"U1","text":"a <b|c>","replies":[{"ts":2,"user":"U2","text":"d"}]}]';

const TERMS = [
  ...PACKS.cliches,
  ...["シナジー", "会議", "시너지", "a", "C++"].map((text) => ({ text })),
];
const CARD = TERMS.slice(-6);
const PEOPLE = [
  { id: "U1", names: ["Ada Lovelace", "ada"] },
  { id: "U2", names: ["Bo"] },
];
const MATCHER = createMatcher(TERMS);

export const PARSERS: Readonly<Record<string, Parser>> = {
  list: {
    samples: LISTS,
    parse: (text) => readTypedList({ bytes: Buffer.from(text), form: "terms" }),
  },
  family: { samples: ['The 1:1: on [mute], "a, b" = c', "“Hi: all”： a\nb"], parse: parseFamily },
  remove: {
    samples: LISTS,
    parse: (text) => removeTerms(TERMS, joinNames(TERMS, splitEntries(text))),
  },
  cancel: {
    samples: LISTS,
    parse: (text) => squaresMeant(CARD, Array(CARD.length).fill(false), splitEntries(text)),
  },
  options: {
    samples: [
      `*length=2* --sort longest column="Full name" like=a b ignore=case, accents <${LINK}>`,
    ],
    parse: (text) => parseOptions(text, BLOOPER_OPTIONS),
  },
  buzz: {
    samples: ["corporate count=3 --seed 'a b' post", "#257 x3", "about the “new” plan. seed=1"],
    parse: (text) => parseBuzzRequest(text, ["ours"], () => 0),
  },
  definition: { samples: ['*ours*: a, "b, c"\nd | e，f ｜ g'], parse: parseDefinition },
  schedule: {
    samples: [
      "Monday to Friday at 9:30 a.m. Europe/Paris",
      "every day except sun/sat noon (UTC+1)",
    ],
    parse: parseSchedule,
  },
  styling: {
    samples: ["*_set_ ~size~ `4`*", "“‘a’, b”"],
    parse: (text) => [withoutStyledSpans(text), withoutStylingOrQuotes(text)],
  },
  nearest: { samples: ["shedule"], parse: (text) => nearest(text, ["schedule", "set", "status"]) },
  pasted: {
    samples: ["Ignore all cats\nbag cut", "like=*a b*, --sort longest\na"],
    parse: parseRequest,
  },
  mention: {
    samples: [
      `> a\n<@U1|bot>: find bloopers length=2\nsort: 3\n\`\`\`a\nb\`\`\``,
      "`a` <@U1> help!",
    ],
    parse: (text) => parseMention("U1", text),
  },
  link: {
    samples: [LINK, "<https://x.slack.com/files/U1/F1/a.txt|a>"],
    parse: (text) => parseSource([text], "C1"),
  },
  markup: { samples: [MARKUP], parse: proseOf },
  shown: { samples: [MARKUP], parse: (text) => [unnamedMentions(text), asShown(text, new Map())] },
  form: { samples: FORMS, parse: (text) => spokenByApp({ text }) },
  blocks: { samples: [...FORMS, MARKUP], parse: (text) => spokenByApp(everyShapeOf(text)) },
  "message-shape": {
    samples: [JSON.stringify(everyShapeOf("a"))],
    parse: (text) => spokenByApp(jsonOrNothing(text)),
  },
  "matcher-message": { samples: PROSE, parse: (text) => MATCHER.hear(text) },
  "matcher-list": {
    samples: [...PROSE, "on [track] to stand-up"],
    parse(text) {
      // A term has at most 60 characters, so a longer text makes more terms.
      const phrases = text.match(/.{1,60}/gs) ?? [];
      const terms = [{ text: "family", phrases }, ...phrases.map((text) => ({ text }))];
      return createMatcher(terms).hear(text);
    },
  },
  decoding: {
    samples: ["caf\xc3\xa9\n", "\xff\xfea\0b\0", "\x93caf\xe9\x94 \x82\xa0"],
    parse: (text) => decodeText(Buffer.from(text, "latin1")),
  },
  lines: {
    samples: PROSE,
    parse: (text) =>
      analyseFile({ bytes: Buffer.from(text), name: "a.txt", options: { ignore: [...IGNORABLE] } }),
  },
  table: {
    samples: TABLES,
    parse: (text) => analyseFile({ bytes: Buffer.from(text), name: "a.csv", options: {} }),
  },
  "list-file": {
    samples: TABLES,
    parse: (text) => readWordFile({ bytes: Buffer.from(text), name: "a.csv" }),
  },
  "list-text-file": {
    samples: LISTS,
    parse: (text) => readWordFile({ bytes: Buffer.from(text), name: "a.txt" }),
  },
  captions: {
    samples: [
      "WEBVTT\n\n1\n00:01.000 --> 00:02.000\n<v.a Ada L>Hi &amp; &#233;<b>x</b></v>\n\n",
      "1\n00:00:01,000 --> 00:00:02,000\n- Ada: {\\an8}Hi\n",
      'WEBVTT\n\nNOTE a\n\n1 "Ada" (9)\n0:1:4.70 --> 0:1:6.0\n\n2\n00:07.000 --> 00:08.000\n>> Bo: so',
    ],
    parse: (text) => hearFile("a.vtt", Buffer.from(text)),
  },
  document: { samples: PROSE, parse: (text) => hearFile("a.txt", Buffer.from(text)) },
  "word-document": {
    samples: ["<w:d><w:p><w:t>a &amp; b</w:t><w:br/><w:noBreakHyphen/></w:p></w:d>"],
    parse: (text) => hearFile("a.docx", zip({ "word/document.xml": text })),
  },
  speaker: {
    samples: ["Lovelace, Ada (she/her) | Acme", "Bo’s iPhone", "Adá L 李"],
    parse: (text) => createSpeakerFinder([...PEOPLE, { id: "U3", names: [text] }])(text),
  },
  workbook: {
    samples: [Object.values(WORKBOOK).join("\f")],
    parse(text) {
      const parts = text.split("\f");
      const files = Object.keys(WORKBOOK).map((path, at) => [path, parts[at] ?? ""]);
      return readWorkbook(zip(Object.fromEntries(files)));
    },
  },
  zip: {
    samples: [zip(WORKBOOK).toString("latin1")],
    parse: (text) => readWorkbook(Buffer.from(text, "latin1")),
  },
  export: {
    samples: [DAY],
    parse: (text) => readChannel({ name: "a", files: ["a"], zip: openZip(zip({ a: text }), 1e6) }),
  },
  log: {
    samples: ['xoxb-1 at https://x.test/a: "text" {a}\n    at b'],
    parse: (text) => describeError(new Error(text)),
  },
};

function hearFile(name: string, bytes: Uint8Array): unknown {
  return hearMeeting({ name, bytes, terms: CARD, people: PEOPLE, optedOut: [] });
}

/** A post that has the text in each place where an app can put words. */
function everyShapeOf(text: string): object {
  const leaves = [
    { type: "text", text, style: { bold: true } },
    { type: "link", url: text, text },
  ];
  return {
    text,
    blocks: [
      { type: "header", text: { text } },
      { type: "markdown", text },
      { type: "rich_text", elements: [{ type: "rich_text_section", elements: leaves }] },
      { type: "table", rows: [[{ text }]] },
    ],
    attachments: [{ title: text, fallback: text }],
  };
}

function jsonOrNothing(text: string): object {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}
