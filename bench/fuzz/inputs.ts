// What the parsers are fed: damaged copies of good samples, and texts that grow to any length.
import type { Random } from "../chaos/random.ts";

/** A text of about `length` characters. */
export interface Pattern {
  readonly description: string;
  text(length: number): string;
}

/** Every ASCII sign, and one character of each kind that some parser treats in its own way. */
const SPECIAL = [
  ..."!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~",
  ..." \t\n\r\0\x85\xa0\u2028\u200b\u200d\ufeff",
  ..."aA1é“”‘’«–•…，：？ßıİ会ロ가ก😀",
  // These two classes of combining mark are out of order, so normalizing has to sort them.
  "\u0301\u0316",
  "\uff9e\u0334",
  "\ud83d",
  "\r\n",
  "```",
  "&amp;",
];

/** A sample with a few pieces dropped, copied or replaced by special characters. */
export function mutation(samples: readonly string[], random: Random): string {
  let text = random.pick(samples);
  for (let edits = random.between(1, 6); edits > 0; edits--) {
    const at = random.between(0, text.length);
    const insert = random.pick([
      "",
      random.pick(SPECIAL),
      String.fromCharCode(random.between(0, 255)),
      pieceOf(random.pick(samples), random),
    ]);
    // An edit that keeps the length leaves the offsets in a binary file valid.
    const dropped = random.pick([0, insert.length, random.between(1, 8)]);
    text = text.slice(0, at) + insert + text.slice(at + dropped);
  }
  return text;
}

/** A long run of each special character: alone, between two letters, with letters in it, and in a sample. */
export function specialRuns(samples: readonly string[], random: Random): Pattern[] {
  return SPECIAL.flatMap((special) => {
    const sample = random.pick(samples);
    const at = random.between(0, sample.length);
    return [
      run("", special, ""),
      run("a", special, "b"),
      run("", `a${special}`, "b"),
      run(sample.slice(0, at), special, sample.slice(at)),
    ];
  });
}

/** A sample in which one piece repeats. A pattern is often slowest when it fails at the very end. */
export function repeatedPiece(samples: readonly string[], random: Random): Pattern {
  const sample = random.pick(samples);
  const start = random.between(0, sample.length - 1);
  const end = start + random.pick([1, 2, 3, random.between(4, 60)]);
  const piece = sample.slice(start, end) + random.pick(["", "", random.pick(SPECIAL)]);
  const [before, after] = [sample.slice(0, start), random.pick([sample.slice(end), "\0"])];
  return random.pick([run, run, twoRuns, numberedRun])(before, piece, after);
}

/** Some work is the product of two lengths, such as those of a header and of a row. */
function twoRuns(before: string, piece: string, after: string): Pattern {
  const { description, text } = run(before, piece, after);
  return {
    description: `${description}, on two lines`,
    text: (length) => `${text(length / 2)}\n${text(length / 2)}`,
  };
}

/** Copies that differ get past caches, and past code that drops repeats. */
function numberedRun(before: string, piece: string, after: string): Pattern {
  return {
    description: `${run(before, piece, after).description}, each copy numbered`,
    text(length: number): string {
      const copies = Array.from(
        { length: length / piece.length },
        (_, n) => piece + n.toString(36),
      );
      return before + copies.join("").slice(0, length) + after;
    },
  };
}

function run(before: string, piece: string, after: string): Pattern {
  return {
    description: `${show(before)} + many ${show(piece)} + ${show(after)}`,
    text: (length) => before + piece.repeat(length / piece.length) + after,
  };
}

function pieceOf(sample: string, random: Random): string {
  const start = random.between(0, sample.length);
  return sample.slice(start, start + random.between(1, 20));
}

/** As a string literal that can be pasted into a test. */
export function show(text: string): string {
  const escaped = (unit: string): string =>
    `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(/[^ -~]/g, escaped);
}
