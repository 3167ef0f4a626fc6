import type { BlooperOptions } from "../core/blooper/blooper-options.ts";
import type { Ignorable } from "../core/blooper/ignore.ts";
import { PatternIndex } from "../core/blooper/pattern-index.ts";
import { cutText } from "../core/excerpt.ts";
import type { Success } from "../core/result.ts";
import type { NamedFile } from "./file-kind.ts";
import { groupsCsv } from "./groups-csv.ts";
import { type Provenance, type ReadRefusal, readEntries } from "./reader.ts";

interface AnalysisRequest extends NamedFile {
  readonly bytes: Uint8Array;
  readonly options: BlooperOptions;
}

export interface GroupPreview {
  readonly pattern: string;
  /** The sentence that most of its lines hold, or the first of those. */
  readonly commonest: string;
  /** The first of its sentences, in the file's order. */
  readonly sentences: readonly string[];
  /** How many lines hold each of those sentences. */
  readonly counts: readonly number[];
  /** How many different sentences the group really has. */
  readonly size: number;
}

export interface Analysis extends Provenance {
  /** Lines or cells that are not blank, duplicates included. */
  readonly lineCount: number;
  /** Lines that repeat an earlier one exactly. */
  readonly duplicateCount: number;
  /** Different patterns, whether or not they pass the options. */
  readonly patternCount: number;
  /** Patterns that pass the options. */
  readonly groupCount: number;
  /** The first groups, within `PREVIEW_LIMITS`. */
  readonly groups: readonly GroupPreview[];
  /** Set if ignoring case and punctuation too would put more lines in groups. */
  readonly looser?: Looser | undefined;
  /** Every group in full. */
  readonly csv: Uint8Array<ArrayBuffer>;
}

interface Looser {
  readonly ignore: readonly Ignorable[];
  readonly groupCount: number;
  /** The different lines in those groups. */
  readonly sentenceCount: number;
}

type AnalysisResult = Success<Analysis> | ReadRefusal;

/** More than a message can show, and little enough to hand to the main thread. */
export const PREVIEW_LIMITS = { groups: 50, sentences: 20, length: 300 } as const;

/** A second index of a longer text would cost more time and memory than the offer is worth. */
const MAX_LENGTH_TO_LOOSEN = 10_000_000;

export function analyseFile({ options, ...file }: AnalysisRequest): AnalysisResult {
  const read = readEntries({ ...options, ...file, canAsk: true });
  if (!read.ok) return read;

  const { text, ...provenance } = read;
  const index = new PatternIndex(text, options.ignore);
  const query = { ...options, sort: options.sort ?? "largest" };
  const groups: GroupPreview[] = [];
  let groupCount = 0;
  let sentenceCount = 0;
  for (const group of index.groups(query)) {
    if (groupCount++ < PREVIEW_LIMITS.groups) groups.push(previewGroup(index, group));
    sentenceCount += index.sizeOf(group);
  }
  const looser = countLoosely(text, options);
  return {
    ...provenance,
    lineCount: index.lineCount,
    duplicateCount: index.duplicateCount,
    patternCount: index.patternCount,
    groupCount,
    groups,
    looser: looser && looser.sentenceCount > sentenceCount ? looser : undefined,
    csv: joinBytes([...groupsCsv(index, index.groups(query))]),
  };
}

/** `Buffer.concat` may use Node's shared pool, which cannot move between threads. */
function joinBytes(pieces: readonly Buffer[]): Uint8Array<ArrayBuffer> {
  const whole = Buffer.allocUnsafeSlow(pieces.reduce((sum, { length }) => sum + length, 0));
  pieces.reduce((at, piece) => at + piece.copy(whole, at), 0);
  return whole;
}

function countLoosely(text: string, options: BlooperOptions): Looser | undefined {
  const ignore = [...new Set([...(options.ignore ?? []), "case", "punctuation"] as const)];
  if (ignore.length === options.ignore?.length || text.length > MAX_LENGTH_TO_LOOSEN) return;
  const index = new PatternIndex(text, ignore);
  const sizes = Array.from(index.groups(options), (group) => index.sizeOf(group));
  return { ignore, groupCount: sizes.length, sentenceCount: sizes.reduce((a, b) => a + b, 0) };
}

function previewGroup(index: PatternIndex, group: number): GroupPreview {
  const shorten = (text: string): string => cutText(text, PREVIEW_LIMITS.length);
  const sentences: number[] = [];
  let [commonest = 0] = index.sentencesOf(group);
  for (const sentence of index.sentencesOf(group)) {
    if (sentences.length < PREVIEW_LIMITS.sentences) sentences.push(sentence);
    if (index.countOf(sentence) > index.countOf(commonest)) commonest = sentence;
  }
  return {
    pattern: shorten(index.patternOf(group)),
    commonest: shorten(index.textOf(commonest)),
    sentences: sentences.map((sentence) => shorten(index.textOf(sentence))),
    counts: sentences.map((sentence) => index.countOf(sentence)),
    size: index.sizeOf(group),
  };
}
