import { forEachLine, withLineFeeds } from "../text-lines.ts";
import { cleanText } from "../unicode.ts";
import { type Ignorable, withoutIgnored } from "./ignore.ts";
import { IntList, IntLists } from "./int-list.ts";
import { pattern } from "./pattern.ts";
import { SpanSet } from "./span-set.ts";

export const SORTS = ["largest", "longest"] as const;

const USUAL_LINE_LENGTH = 24;

export interface GroupQuery {
  /** The fewest code points in a pattern. Default 1. */
  readonly length?: number | undefined;
  /** The fewest different sentences that share a pattern. Default 1. */
  readonly occurrences?: number | undefined;
  /** Keeps only the pattern of this sentence. It may be a pattern itself. */
  readonly like?: string | undefined;
  /** The most sentences first, or the longest pattern first. */
  readonly sort?: (typeof SORTS)[number] | undefined;
}

/**
 * The lines of a text, grouped by pattern. Groups and sentences are numbers, and strings are made
 * only on request, because most lines of a large file are never asked for.
 */
export class PatternIndex {
  readonly #ignore: readonly Ignorable[];
  readonly #patterns: SpanSet;
  readonly #sentences: SpanSet;
  /** By group. Most groups have no other sentences. */
  readonly #firstSentence = new IntList();
  readonly #otherSentences = new IntLists();
  /** By sentence. */
  readonly #firstLine = new IntList();
  readonly #otherLines = new IntLists();
  #lineCount = 0;

  constructor(rawText: string, ignore: readonly Ignorable[] = []) {
    const text = withLineFeeds(cleanText(rawText));
    const compared = withoutIgnored(text, ignore);
    this.#ignore = ignore;
    this.#patterns = new SpanSet(compared, "same-pattern", compared.length / USUAL_LINE_LENGTH);
    this.#sentences = new SpanSet(text, "same-text");

    const spanOfLine = ignore.length > 0 ? findSpans(compared) : undefined;
    forEachLine(text, (start, end, line) => {
      const from = spanOfLine ? spanOfLine.get(line * 2) : start;
      const to = spanOfLine ? spanOfLine.get(line * 2 + 1) : end;
      // A line of nothing but ignored characters counts as blank.
      if (from < to) this.#addLine(this.#patterns.add(from, to), start, end, line);
    });
  }

  /** Lines that are not blank, duplicates included. */
  get lineCount(): number {
    return this.#lineCount;
  }

  /** Lines that repeat an earlier one exactly. */
  get duplicateCount(): number {
    return this.#lineCount - this.#sentences.size;
  }

  get patternCount(): number {
    return this.#patterns.size;
  }

  /** The groups that the query keeps. Without a sort, and among equals, the text's order stays. */
  *groups(query: GroupQuery): Generator<number> {
    if (!query.sort) return yield* this.#filter(query);
    const byRank = new IntLists();
    const keyOfRank = new Map<number, number>();
    for (const group of this.#filter(query)) {
      const rank = query.sort === "longest" ? this.#lengthOf(group) : this.sizeOf(group);
      const key = keyOfRank.get(rank) ?? keyOfRank.size;
      keyOfRank.set(rank, key);
      byRank.add(key, group);
    }
    for (const [, key] of [...keyOfRank].sort(([a], [b]) => b - a)) yield* byRank.valuesOf(key);
  }

  patternOf(group: number): string {
    return pattern(this.#patterns.textOf(group));
  }

  sizeOf(group: number): number {
    return 1 + this.#otherSentences.sizeOf(group);
  }

  /** The group's different sentences, in the text's order. */
  *sentencesOf(group: number): Generator<number> {
    yield this.#firstSentence.get(group);
    yield* this.#otherSentences.valuesOf(group);
  }

  textsOf(group: number): string[] {
    return Array.from(this.sentencesOf(group), (sentence) => this.textOf(sentence));
  }

  textOf(sentence: number): string {
    return this.#sentences.textOf(sentence);
  }

  /** How many lines hold this sentence. */
  countOf(sentence: number): number {
    return 1 + this.#otherLines.sizeOf(sentence);
  }

  /** The numbers of those lines, from 1. */
  *linesOf(sentence: number): Generator<number> {
    yield this.#firstLine.get(sentence);
    yield* this.#otherLines.valuesOf(sentence);
  }

  #addLine(group: number, start: number, end: number, line: number): void {
    this.#lineCount++;
    // A new pattern means a new sentence, which saves a second search for most lines.
    if (group === this.#firstSentence.length) {
      this.#firstSentence.push(this.#sentences.addUnlisted(start, end));
      this.#firstLine.push(line);
      return;
    }
    const first = this.#firstSentence.get(group);
    const isFirst = this.#sentences.matches(first, start, end);
    const sentence = isFirst ? first : this.#sentences.add(start, end);
    if (sentence < this.#firstLine.length) {
      this.#otherLines.add(sentence, line);
    } else {
      this.#otherSentences.add(group, sentence);
      this.#firstLine.push(line);
    }
  }

  *#filter({ length = 1, occurrences = 1, like }: GroupQuery): Generator<number> {
    // An underscore stands for a vowel here, so it must not be dropped as punctuation.
    const example = like && withoutIgnored(cleanText(like).replaceAll("_", "a"), this.#ignore);
    const wanted = example === undefined ? undefined : pattern(example.trim());
    for (let group = 0; group < this.patternCount; group++) {
      if (this.sizeOf(group) < occurrences) continue;
      if (length > 1 && this.#lengthOf(group) < length) continue;
      if (wanted === undefined || this.patternOf(group) === wanted) yield group;
    }
  }

  /** In code points. */
  #lengthOf(group: number): number {
    const text = this.#patterns.textOf(group);
    if (!/[\ud800-\udbff]/.test(text)) return text.length;
    let count = 0;
    for (const _ of text) count++;
    return count;
  }
}

/** The start of line N is at index 2N, and its end follows. Both are 0 for a blank line. */
function findSpans(text: string): IntList {
  const spans = new IntList();
  forEachLine(text, (start, end, line) => {
    spans.set(line * 2, start);
    spans.set(line * 2 + 1, end);
  });
  return spans;
}
