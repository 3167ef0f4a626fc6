import fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/core/limits.ts";
import { explainRefusal } from "../../src/files/refusal.ts";
import { readTranscript } from "../../src/files/transcript.ts";
import { docx, withMark, xlsx, zip } from "./xlsx.ts";

const read = (content, name = "a.vtt", more = {}) =>
  readTranscript({ bytes: Buffer.from(content), name, ...more });
const brief = ({ turns }) =>
  turns.map(
    (turn) => `${turn[0].seconds} ${turn[0].speaker}> ${turn.map(({ text }) => text).join(" ")}`,
  );
const vtt = (...cues) =>
  ["WEBVTT", ...cues.map((cue, at) => `00:0${at}.000 --> 00:0${at}.900\n${cue}`)].join("\n\n");

const TALK = ["4 Ada Lovelace> Let's circle back on R&D.", "3725 Bob> One thing: no."];

const ZOOM = `WEBVTT

1
00:00:04.100 --> 00:00:06.000
Ada Lovelace: Let's circle

2
00:00:06.000 --> 00:00:08.000
Ada Lovelace: back on R&D.

3
01:02:05.000 --> 01:02:06.000
Bob: One thing: no.
`;

const TEAMS = `WEBVTT - planning
Kind: captions

STYLE
::cue { color: red }

a1f0/12-0
00:04.100 --> 00:08.000 align:start
<v Ada Lovelace>Let&#39;s <i>circle</i>
back on R&amp;D.</v>

NOTE synergy

keynote-2
01:02:05.000 --> 01:02:06.000
<v.loud Bob>One thing: no.</v>`;

const SRT = ZOOM.replace("WEBVTT\n\n", "").replace(/(?<=\d)\./g, ",");

test.each([
  ["Zoom", ZOOM],
  ["Teams", TEAMS],
  ["Teams' short times", ZOOM.replace("00:00:04.100", "0:0:4.70")],
  ["SRT", SRT.replace("Ada", "{\\an8}Ada").replace("Bob", "- Bob")],
  ["SRT with full stops in its times", SRT.replaceAll(",", ".")],
  ["SRT without blank lines", SRT.replaceAll("\n\n", "\n")],
  ["SRT with a blank line in each cue", SRT.replace(/(?<=000\n)/g, "\n")],
  ["SRT with an empty cue", SRT.replace("3\n", "7\n00:09:00,000 --> 00:09:01,000\n\n8\n")],
  ["a file that is cut off after a time", `\n${ZOOM}\n4\n01:03:00.000 --> 01:03`],
])("reads %s, whatever its line ends", (_name, text) => {
  for (const end of ["\n", " \r\n", "\r"])
    expect(brief(read(text.replaceAll("\n", end)))).toEqual(TALK);
});

test.each([
  ["a sentence with a colon", ["The plan is this: pivot"], ["0 null> The plan is this: pivot"]],
  [
    "a time and an address",
    ["10:30 it is", "https://a.test"],
    ["0 null> 10:30 it is https://a.test"],
  ],
  ["a name with an aside", ["rsmith (he or they):hi"], ["0 rsmith (he or they)> hi"]],
  ["a name, and then none", ["Ada: hi", "bye"], ["0 Ada> hi", "1 null> bye"]],
  ["two voices", ["<v Lee, Sam>hi</v> <v Bob>bye</v>"], ["0 Lee, Sam> hi", "0 Bob> bye"]],
  ["two names", ["Ada: hi\nthere\nBob: bye"], ["0 Ada> hi there", "0 Bob> bye"]],
  ["a second speaker without a name", ["- Ada: hi\n- bye"], ["0 Ada> hi", "0 null> bye"]],
  ["a colon under a voice tag", ["<v Ada>Note: hi\nPlan: go"], ["0 Ada> Note: hi Plan: go"]],
  ["an answer in the same words", ["<v Ada>Yes", "<v Bob>Yes"], ["0 Ada> Yes", "1 Bob> Yes"]],
  [
    "rolling lines",
    [" \nlet's<00:00:01.500><c> circle</c>", "let's circle\n ", "let's circle\nback", "back\nnow"],
    ["0 null> let's circle back now"],
  ],
])("reads captions with %s", (_name, cues, turns) => {
  expect(brief(read(vtt(...cues)))).toEqual(turns);
});

test("the name tells captions from a document, or else Slack's filetype does", () => {
  expect(brief(read(SRT, "A.SRT"))).toEqual(TALK);
  expect(brief(read(ZOOM, "Untitled", { filetype: "vtt" }))).toEqual(TALK);
  expect(read(ZOOM, "a.txt", { filetype: "vtt" }).turns[1][0].speaker).toBeNull();
});

test.each([
  ["notes.txt", "0:00 - Ada (Acme)\r\nLet us circle\r\nback.\r\n \r\n31:00 - Bob\r\nNo.\r\n"],
  ["notes", "0:00 - Ada (Acme) Let us circle back.\n\n\n31:00 - Bob\nNo."],
])("the document %s is read whole, with no speakers", (name, text) => {
  expect(brief(read(text, name))).toEqual([
    "0 null> 0:00 - Ada (Acme) Let us circle back.",
    "0 null> 31:00 - Bob No.",
  ]);
});

test("a Word document is found by its link, and keeps its breaks and hyphens", () => {
  const run = (text) => `<w:r><w:t>${text}</w:t></w:r>`;
  const content = docx([
    `${run("syn")}<w:softHyphen/>${run("ergy")}<w:br/>${run("R&amp;D")}<w:cr/>${run("pivot")}`,
    `<w:posOffset>57</w:posOffset>${run("win")}<w:noBreakHyphen/>${run("win")}<w:delText>x</w:delText>`,
  ]);
  expect(brief(read(content, "a.docx"))).toEqual(["0 null> synergy R&D pivot", "0 null> win-win"]);
});

test("an encoding is marked or named", () => {
  const text = ZOOM.replaceAll("Bob", "Zoë");
  const latin = Buffer.from(text, "latin1");
  expect(read(withMark(text, "utf-16le")).turns[1][0].speaker).toBe("Zoë");
  expect(read(latin, "a.vtt", { encoding: "latin1" }).turns[1][0].speaker).toBe("Zoë");
  expect(read(latin).reason).toBe("other-encoding");
});

test.each([
  ["a.vtt", "WEBVTT\n\nNOTE synergy", "no WebVTT or SRT captions. Name it .txt"],
  ["a.srt", "Ada: synergy", "no WebVTT or SRT captions"],
  ["a.docx", "synergy", "damaged Word document"],
  ["a.docx", zip({ "word/document.xml": "<w:p><w:t>" }), "damaged Word document"],
  ["a.xlsx", xlsx({ A: [["synergy"]] }), "office document"],
  ["a.pdf", "synergy", "is a PDF"],
  ["a.txt", Buffer.alloc(LIMITS.transcriptBytes + 1), "limit of 16 MiB"],
])("refusal %#: %s", (name, content, cause) => {
  expect(explainRefusal(read(content, name))).toContain(cause);
});

test("however cues split a turn, its words come back in order", () => {
  const words = fc.array(fc.stringMatching(/^[a-z]{1,8}$/), { minLength: 1, maxLength: 4 });
  const cue = fc.tuple(fc.constantFrom("Ada L", "Bob"), words);
  fc.assert(
    fc.property(fc.array(cue, { minLength: 1, maxLength: 9 }), (cues) => {
      const { turns } = read(vtt(...cues.map(([name, said]) => `<v ${name}>${said.join("\n")}`)));
      expect(turns.flat().map(({ speaker, text }) => [speaker, text])).toEqual(
        cues.flatMap(([name, said]) => said.map((word) => [name, word])),
      );
    }),
  );
});
