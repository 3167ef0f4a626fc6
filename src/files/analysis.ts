import type { BlooperOptions } from "../core/blooper/blooper-options.ts";
import { PatternIndex } from "../core/blooper/pattern-index.ts";
import { cutText } from "../core/excerpt.ts";
import type { Success } from "../core/result.ts";
import { groupsCsv } from "./groups-csv.ts";
import { type Provenance, type ReadRefusal, readEntries } from "./reader.ts";

interface AnalysisRequest {
  readonly bytes: Uint8Array;
  readonly name: string;
  readonly options: BlooperOptions;
}

export interface GroupPreview {
  readonly pattern: string;
  /** The first of its sentences, in the file's order. */
  readonly sentences: readonly string[];
  /** How many lines hold each of those sentences. */
  readonly counts: readonly number[];
  /** How many different sentences the group really has. */
  readonly size: number;
  /** Whether the pattern or a sentence is only the start of a longer one. */
  readonly shortened: boolean;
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
  /** Whether `groups` leaves out any group, sentence or character. */
  readonly cut: boolean;
  /** Every group in full. */
  readonly csv: Uint8Array<ArrayBuffer>;
}

type AnalysisResult = Success<Analysis> | ReadRefusal;

/** More than a message can show, and little enough to hand to the main thread. */
export const PREVIEW_LIMITS = { groups: 50, sentences: 20, length: 300 } as const;

export function analyseFile({ bytes, name, options }: AnalysisRequest): AnalysisResult {
  const read = readEntries({ ...options, bytes, name });
  if (!read.ok) return read;

  const { text, ...provenance } = read;
  const index = new PatternIndex(text, options.ignore);
  const query = { ...options, sort: options.sort ?? "largest" };
  const groups: GroupPreview[] = [];
  let groupCount = 0;
  for (const group of index.groups(query)) {
    if (groupCount++ < PREVIEW_LIMITS.groups) groups.push(previewGroup(index, group));
  }
  const isCut = ({ shortened, sentences, size }: GroupPreview): boolean =>
    shortened || sentences.length < size;
  return {
    ...provenance,
    lineCount: index.lineCount,
    duplicateCount: index.duplicateCount,
    patternCount: index.patternCount,
    groupCount,
    groups,
    cut: groups.length < groupCount || groups.some(isCut),
    csv: groupsCsv(index, index.groups(query)),
  };
}

function previewGroup(index: PatternIndex, group: number): GroupPreview {
  const shorten = (text: string): string => cutText(text, PREVIEW_LIMITS.length);
  const pattern = index.patternOf(group);
  const sentences: number[] = [];
  for (const sentence of index.sentencesOf(group)) {
    if (sentences.push(sentence) === PREVIEW_LIMITS.sentences) break;
  }
  const texts = sentences.map((sentence) => index.textOf(sentence));
  return {
    pattern: shorten(pattern),
    sentences: texts.map(shorten),
    counts: sentences.map((sentence) => index.countOf(sentence)),
    size: index.sizeOf(group),
    shortened: [pattern, ...texts].some(({ length }) => length > PREVIEW_LIMITS.length),
  };
}
