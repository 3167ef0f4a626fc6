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
  return {
    ...provenance,
    lineCount: index.lineCount,
    duplicateCount: index.duplicateCount,
    patternCount: index.patternCount,
    groupCount,
    groups,
    csv: groupsCsv(index, index.groups(query)),
  };
}

function previewGroup(index: PatternIndex, group: number): GroupPreview {
  const shorten = (text: string): string => cutText(text, PREVIEW_LIMITS.length);
  const sentences: number[] = [];
  for (const sentence of index.sentencesOf(group)) {
    if (sentences.push(sentence) === PREVIEW_LIMITS.sentences) break;
  }
  return {
    pattern: shorten(index.patternOf(group)),
    sentences: sentences.map((sentence) => shorten(index.textOf(sentence))),
    counts: sentences.map((sentence) => index.countOf(sentence)),
    size: index.sizeOf(group),
  };
}
