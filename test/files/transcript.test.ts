import fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/core/limits.ts";
import { parseTranscript, readTranscript } from "../../src/files/transcript.ts";
import { zip } from "./xlsx.ts";

const brief = (turns) =>
  turns.map(
    ({ speaker, cues }) =>
      `${cues[0].seconds} ${speaker}> ${cues.map(({ text }) => text).join(" ")}`,
  );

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

test.each([
  ["Zoom", ZOOM],
  [
    "Teams",
    `WEBVTT

NOTE synergy

a1f0/12-0
00:04.100 --> 00:08.000 align:start
<v Ada Lovelace>Let&#39;s <i>circle</i>
back on R&amp;D.</v>

a1f0/13-0
01:02:05.000 --> 01:02:06.000
<v.loud Bob>One thing: no.</v>`,
  ],
  [
    "SRT that names a speaker only when they start",
    `1
00:00:04,100 --> 00:00:05,000
{\\an8}Ada Lovelace: Let's
2
00:00:05,000 --> 00:00:06,000
circle back

3
00:00:06,000 --> 00:00:08,000
on R&D.

4
01:02:05,000 --> 01:02:06,000
- Bob: One thing: no.`,
  ],
  [
    "Otter",
    `Planning
SUMMARY KEYWORDS
synergy, roadmap

Ada Lovelace  0:04
Let's circle back on R&D.

Bob  1:02:05
One thing: no.

Transcribed by https://otter.ai`,
  ],
  [
    "Meet",
    `Planning: synergy - Transcript
Attendees
Ada Lovelace, Bob
Transcript
00:00:04
Ada Lovelace: Let's circle
Ada Lovelace: back on R&D.
01:02:05

Bob: One thing: no.
Transcription ended after 01:02:10

This editable transcript was computer generated and might contain errors.`,
  ],
  [
    "Gemini's notes",
    `Notes
Summary
Bob: will find synergy
Next Steps (00:01:04)
📖 Transcript
Planning - Transcript
00:00:04
Ada Lovelace: Let&apos;s circle back on R&amp;D.
01:02:05
Bob: One thing: no.`,
  ],
  [
    "times in brackets",
    "Plan: synergy\n[00:04] Ada Lovelace: Let's circle back on R&D.\n[1:02:05] Bob: One thing: no.",
  ],
  [
    "times in words",
    `AL
0 minutes 4 seconds0:04
Ada Lovelace 0 minutes 4 seconds
Let's circle back on R&D.
Bob 1 hour 2 minutes 5 seconds
One thing: no.`,
  ],
  [
    "Webex",
    `WEBVTT

1 "Ada Lovelace" (902117)
00:00:04.100 --> 00:00:08.000
Let's circle back on R&D.

2 "Bob" (77)
01:02:05.000 --> 01:02:06.000
One thing: no.`,
  ],
  [
    "SBV",
    `0:00:04.100,0:00:08.000
>> Ada Lovelace: Let's circle back on R&D.

1:02:05.000,1:02:06.000
>> Bob: One thing: no.`,
  ],
  [
    "Meet as Markdown",
    `## Planning \\- Transcript

### 00:00:04 {#00:00:04}

**Ada Lovelace:** Let's circle back on R\\&D.

### **01:02:05**

**Bob:** One thing: no.

### Transcription ended after 01:02:10`,
  ],
])("reads %s", (_name, text) => {
  expect(brief(parseTranscript(text))).toEqual(TALK);
  expect(brief(parseTranscript(text.replaceAll("\n", " \r\n")))).toEqual(TALK);
});

test.each([
  [
    "subtitles without names, where a colon is speech",
    "1\n0:00:01,0 --> 0:00:02,0\nThe plan is this: pivot\n\n2\n0:00:03,0 --> 0:00:04,0\nnow\n\n3\n0:00:05,0 --> 0:00:06,0\nplease",
    ["1 null> The plan is this: pivot now please"],
  ],
  [
    "any name that was typed into Zoom",
    "WEBVTT\n\n00:01.000 --> 00:02.000\nada's phone (she/her): hi",
    ["1 ada's phone (she/her)> hi"],
  ],
  [
    "two voices in one cue",
    "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Lovelace, Ada>hi</v> <v Bob>bye</v>",
    ["1 Lovelace, Ada> hi", "1 Bob> bye"],
  ],
  [
    "Otter without names, and a sentence that ends in a time",
    "0:02\nSee you at 10:30\n\nSpeaker 1  0:09\nBye\n\n0:12\nBye",
    ["2 null> See you at 10:30", "9 Speaker 1> Bye", "12 null> Bye"],
  ],
  [
    "Meet's talk before its first time",
    "Transcript\nAda: hi\n00:05:00\nBob: bye",
    ["0 Ada> hi", "300 Bob> bye"],
  ],
])("reads %s", (_name, text, turns) => {
  expect(brief(parseTranscript(text))).toEqual(turns);
});

test.each([
  ["nothing", ""],
  ["a header alone", "WEBVTT\n\nNOTE synergy"],
  ["a word list", "synergy\ndeep dive\npivot"],
  ["a table", "time,term\n10:30,synergy"],
  ["a glossary", "Synergy: working together\nPivot: turning"],
  ["notes", "Yesterday: synergy\nToday: pivot\nWe meet at 10:30"],
  ["an agenda", "09:00\nDeep dive\n09:30\nRoadmap"],
  ["a list with times", "1:1\nsynergy\n2 minutes\npivot"],
  ["chapters", "00:00 Intro\n02:30 Roadmap\n09:00 Questions"],
  ["an agenda with times after", "Intro (10:00)\nsynergy\nRoadmap (10:30)\npivot"],
  ["a diary", "Yesterday: a\nToday: b\nYesterday: c\nToday: d"],
  ["a log", "10:00:01 INFO: started\n10:00:02 ERROR: blocker"],
])("%s is no transcript", (_name, text) => {
  expect(readTranscript({ bytes: Buffer.from(text) })).toEqual({
    ok: false,
    reason: "no-transcript",
  });
});

test("reads any encoding, and checks the size first", () => {
  const text = ZOOM.replaceAll("Bob", "Zoë");
  for (const bytes of [Buffer.from(`\ufeff${text}`, "utf16le"), Buffer.from(text, "latin1")]) {
    expect(readTranscript({ bytes }).turns[1].speaker).toBe("Zoë");
  }
  const bytes = Buffer.alloc(LIMITS.transcriptBytes + 1);
  expect(readTranscript({ bytes }).reason).toBe("too-large");
});

test("rolling captions are read once", () => {
  const cues = [
    " \nlet's<00:00:01.500><c> circle</c>",
    "let's circle\n ",
    "let's circle\nback now",
  ];
  const text = [...cues, "back now\n ", "back now\nplease"]
    .map((cue, at) => `00:00:0${at}.000 --> 00:00:0${at}.900 align:start\n${cue}`)
    .join("\n\n");
  expect(brief(parseTranscript(text))).toEqual(["0 null> let's circle back now please"]);
});

test("reads Teams' Word document, and refuses one that is cut off", () => {
  const run = (text) => `<w:r><w:t>${text}</w:t></w:r>`;
  const paragraphs = [
    run("Synergy meeting"),
    `${run("Ada Lovelace")}${run("   0:04")}<w:br/>${run("Let's circle back on R&amp;D.")}`,
    `<w:posOffset>57</w:posOffset>${run("Bob   1:02:05")}<w:br/>${run("One thing: no.")}`,
    run("Bob stopped transcription"),
  ];
  const xml = `<w:document>${paragraphs.map((one) => `<w:p>${one}</w:p>`).join("")}</w:document>`;
  const read = (content) => readTranscript({ bytes: zip({ "word/document.xml": content }) });
  expect(brief(read(xml).turns)).toEqual(TALK);
  expect(read(xml.slice(0, -20)).reason).toBe("no-transcript");
});

test("however cues split a turn, its words come back in order", () => {
  const words = fc.array(fc.stringMatching(/^[a-z]{1,8}$/), { minLength: 1, maxLength: 4 });
  const cue = fc.tuple(fc.constantFrom("Ada L", "Bob"), words);
  fc.assert(
    fc.property(fc.array(cue, { minLength: 1 }), (cues) => {
      const text = cues
        .map(([name, said]) => `00:01.000 --> 00:02.000\n<v ${name}>${said.join("\n")}</v>`)
        .join("\n\n");
      const read = parseTranscript(text).flatMap(({ speaker, cues }) =>
        cues.map(({ text }) => [speaker, text]),
      );
      expect(read).toEqual(cues.flatMap(([name, said]) => said.map((word) => [name, word])));
    }),
  );
});
