import fc from "fast-check";
import { expect, test } from "vitest";
import { hearMeeting } from "../../src/files/meeting.ts";

const TERMS = ["synergy", "pivot", "roadmap", "circle back"].map((text) => ({ text }));
const PEOPLE = [
  { id: "ada", names: ["Ada Lovelace", "ada"] },
  { id: "rob", names: ["Robert Smith", "rob"] },
  { id: "will", names: ["Will van Park", "will"] },
];
const ROB_IS_OUT = { optedOut: ["rob"], onlyNames: ["Ada Lovelace", "Will van Park"] };

const vtt = (...cues) =>
  ["WEBVTT", ...cues.map((cue) => `00:01.000 --> 00:02.000\n${cue}`)].join("\n\n");
const hitsIn = (text, more = {}) => {
  const file = { bytes: Buffer.from(text), name: "a.vtt", terms: TERMS, people: PEOPLE };
  return hearMeeting({ ...file, optedOut: [], ...more }).hitsByTurn.flat();
};
const heard = (text, more) =>
  hitsIn(text, more).map(({ term, speaker }) => `${speaker} ${TERMS[term].text}`);

test("each turn is its speaker's, and a guest's is nobody's", () => {
  const text = vtt("Ada L: Synergy.", "Zed Guest: A roadmap.", "will van park: A pivot.");
  expect(heard(text)).toEqual(["ada synergy", "null roadmap", "will pivot"]);
});

test("the name of someone who has opted out is left out, even if they are no member", () => {
  const text = vtt("Robert: Synergy.", "robert smith: A pivot.", "Zed Guest: A roadmap.");
  expect(heard(text, { optedOut: ["rob"] })).toEqual(["null roadmap"]);
});

test("with a member opted out, only captions under another member's full name are heard", () => {
  const mayBeRob = fc.constantFrom(
    ...[
      "Robert Smith",
      "Bob Smith",
      "rsmith",
      "iPhone",
      "Speaker 2",
      "Ada",
      "Ada Lovelace and Rob",
    ].flatMap((name) => [`${name}: synergy`, `<v ${name}>synergy`, `${name}:\nsynergy`]),
    ...[
      "synergy",
      "",
      "<v >synergy",
      "Ada Lovelace: hi\nrsmith: synergy",
      "Ada Lovelace: hi\n- synergy",
      "Ada Lovelace: hi\nmy old phone: synergy",
    ],
  );
  fc.assert(
    fc.property(fc.array(mayBeRob), fc.array(mayBeRob), (before, after) => {
      const cues = [
        ...before,
        "<v LOVELACE, Ada (Guest)>A pivot.",
        ...after,
        "Will van Park: roadmap",
      ];
      expect(heard(vtt(...cues), ROB_IS_OUT)).toEqual(["ada pivot", "will roadmap"]);
    }),
  );
});

test("no phrase runs across a caption that is left out", () => {
  const text = vtt("Ada Lovelace: A full circle", "rsmith: No.", "Ada Lovelace: Back to work.");
  expect(heard(text, ROB_IS_OUT)).toEqual([]);
});

test("a document is heard from its first word, also across a wrapped line", () => {
  const text = 'Synergy\n\nAda Lovelace: we circle\nback.\n\n{"speaker": "A", "text": "a pivot"}';
  expect(heard(text, { name: "a.txt" })).toEqual([
    "null synergy",
    "null circle back",
    "null pivot",
  ]);
});

test("a heading in a document hides no phrase of a family", () => {
  const terms = [{ text: "Later", phrases: ["circle back"] }];
  expect(hitsIn("## Plan\nWe circle back.", { name: "a.md", terms })).toHaveLength(1);
});

test("in any meeting, no two hits share a term and a position, and a term's first is kept", () => {
  const words = fc.array(fc.constantFrom("so", ...TERMS.map(({ text }) => text)), { maxLength: 4 });
  const turn = fc.tuple(fc.constantFrom("Ada: ", "Rob: ", "Will: ", "Zed: ", ""), words);
  fc.assert(
    fc.property(fc.array(turn, { maxLength: 30, size: "max" }), (turns) => {
      const hits = hitsIn(vtt("Hello.", ...turns.map(([name, said]) => name + said.join(", "))));
      const positions = hits.map(({ position }) => position);
      expect(new Set(hits.map(({ term, position }) => `${term} ${position}`)).size).toBe(
        hits.length,
      );
      expect(positions).toEqual(positions.toSorted((a, b) => a - b));
      expect([...new Set(hits.map(({ term }) => TERMS[term].text))]).toEqual([
        ...new Set(turns.flatMap(([, said]) => said.filter((word) => word !== "so"))),
      ]);
    }),
    { numRuns: 300 },
  );
});
