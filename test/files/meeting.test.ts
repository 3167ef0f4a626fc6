import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hearMeeting } from "../../src/files/meeting.ts";

const TERMS = ["synergy", "pivot", "roadmap", "bandwidth"].map((text) => ({ text }));
const PEOPLE = [
  { id: "ada", names: ["Ada Lovelace", "ada"] },
  { id: "bob", names: ["Bob Stone", "bob"] },
  { id: "will", names: ["Will Park", "will"] },
];

/** Each term heard with its speaker, or the refusal's reason. */
function heard(text: string, optedOut: string[] = [], guardsNameless = optedOut.length > 0) {
  const bytes = Buffer.from(text);
  const meeting = hearMeeting({ bytes, terms: TERMS, people: PEOPLE, optedOut, guardsNameless });
  if (!meeting.ok) return meeting.reason;
  return meeting.hitsByTurn.flat().map(({ term, speaker }) => `${speaker} ${TERMS[term].text}`);
}

const TIMING = "00:01.000 --> 00:02.000";
const vtt = (...cues) => ["WEBVTT", ...cues.map((cue) => `${TIMING}\n${cue}`)].join("\n\n");
const STYLES = {
  colon: (name, words) => `${name}: ${words}`,
  brackets: (name, words) => `[${name}] ${words}`,
  parentheses: (name, words) => `(${name}) ${words}`,
  dash: (name, words) => `${name} - ${words}`,
  "own line": (name, words) => `${name}\n${words}`,
};
const FRAMES = {
  "a cue each": (turns) => vtt(...turns),
  "one cue": (turns) => vtt(turns.join("\n")),
  "times in brackets": (turns) => turns.map((turn) => `[00:04] ${turn}`).join("\n"),
  "no times": (turns) => turns.join("\n"),
};
const LAYOUTS = Object.entries({
  ...Object.fromEntries(
    Object.entries(STYLES).flatMap(([style, write]) =>
      Object.entries(FRAMES).map(([frame, join]) => [
        `${style}, ${frame}`,
        (talk) => join(talk.map(([name, words]) => write(name, words))),
      ]),
    ),
  ),
  voices: (talk) => vtt(...talk.map(([name, words]) => `<v ${name}>${words}`)),
  ids: (talk) => talk.map(([name, words], n) => `${name} ${n}\n${TIMING}\n${words}`).join("\n\n"),
  headings: (talk) => talk.map(([name, words]) => `${name}  0:04\n${words}`).join("\n\n"),
  "times after": (talk) => talk.map(([name, words]) => `${name} (0:04): ${words}`).join("\n"),
});

describe.each(LAYOUTS)("with %s", (_name, layout) => {
  test("each turn is its speaker's, and a guest's is nobody's", () => {
    const text = layout([
      ["Ada Lovelace", "Some synergy."],
      ["Zed Guest", "A roadmap."],
      ["bob", "A pivot."],
    ]);
    expect(heard(text)).toEqual(["ada synergy", "null roadmap", "bob pivot"]);
    expect(heard(text, ["bob"])).toEqual(["ada synergy", "null roadmap"]);
  });

  test("no line of someone who has opted out is heard", () => {
    const more = fc.constantFrom(
      ...["Next Steps: synergy.", "[Laughs] synergy.", "Thanks\nsynergy.", "and synergy."],
      ...["Tomorrow 10:30\nsynergy.", "I told Bob Stone about it: synergy."],
    );
    const ada = fc.array(more, { maxLength: 3 }).map((lines) => ["Synergy.", ...lines].join("\n"));
    const turn = fc.oneof(
      fc.tuple(fc.constantFrom("Ada Lovelace", "Ada", "LOVELACE, Ada"), ada),
      fc.tuple(fc.constantFrom("Will Park", "Zed Guest"), fc.constant("A pivot.")),
    );
    fc.assert(
      fc.property(fc.array(turn, { maxLength: 8 }), (turns) => {
        const text = layout([["Bob Stone", "A roadmap."], ...turns]);
        expect(String(heard(text, ["ada"]))).not.toContain("synergy");
      }),
    );
  });
});

test.each([
  ["no names", vtt("synergy", "and a pivot")],
  ["only numbered speakers", vtt("Speaker 1: synergy", "Speaker 2: a pivot")],
  ["only names that we do not know", "Zed: synergy\nYan: a pivot\nZed: yes"],
  ["a word that is also a member's name", vtt("synergy, we", "will", "pivot")],
])("a file with %s waits for a confirmation if a member has opted out", (_name, text) => {
  expect(heard(text, ["ada"])).toBe("no-known-speaker");
  expect(heard(text, ["ada"], false)).toHaveLength(2);
});

test("beside named turns, nameless ones are left out only if a member has opted out", () => {
  const text = "0:01\nsynergy\nBob Stone  0:02\npivot\nSpeaker 2  0:03\nroadmap\n0:04\nbandwidth";
  expect(heard(text)).toEqual(["null synergy", "bob pivot", "null roadmap", "null bandwidth"]);
  expect(heard(text, ["ada"])).toEqual(["bob pivot"]);
});

test("a guest after someone who has opted out is heard once the name is seen to return", () => {
  const cues = ["Ada: hi", "Note: synergy", "zed: a pivot", "Bob: no", "zed: a roadmap"];
  expect(heard(vtt(...cues), ["ada"])).toEqual(["null pivot", "null roadmap"]);
});

test("a name holds for the captions after it, and another may start inside a line", () => {
  const text = vtt(
    "Bob: a",
    "pivot, for sure. Ada: no",
    "synergy",
    "Note: roadmap",
    "Bob: bandwidth",
  );
  expect(heard(text, ["ada"])).toEqual(["bob pivot", "bob bandwidth"]);
});

test("without times, notes before the first turn are not speech, and a glossary is refused", () => {
  expect(heard("Our synergy\nAgenda: roadmap\nAda: a pivot\nBob: no")).toEqual(["ada pivot"]);
  expect(heard("Synergy: working together\nPivot: turning")).toBe("no-transcript");
});

test.each([
  "Ada Lovelace: A pivot it is. Bob Stone: I see synergy.\nWill Park: The roadmap.",
  "Ada Lovelace: We pivot and bob: I see synergy.\nWill Park: The roadmap.",
  "Ada Lovelace: We pivot.\nBob Stone:I see synergy.\nWill Park: The roadmap.",
  "Ada Lovelace: We pivot.\nBob Stone, head of product: I see synergy.\nWill Park: The roadmap.",
  "[9:30 AM] Ada Lovelace: We pivot.\n[9:31 AM] Bob: synergy\n[9:32 AM] Will Park: The roadmap.",
  "Attendees\nAda Lovelace\nWill Park\nOn bandwidth.\nAda Lovelace: We pivot.\nBob: synergy\nWill Park: The roadmap.",
])("an opted-out name before a colon is left out wherever it stands: %j", (text) => {
  expect(heard(text, ["bob"])).toEqual(["ada pivot", "will roadmap"]);
});
