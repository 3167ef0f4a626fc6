import { forEachLine } from "../text-lines.ts";
import { IntList } from "./int-list.ts";
import { pattern } from "./pattern.ts";
import { SpanSet } from "./span-set.ts";

export interface GroupFilter {
  /** The fewest code points in a pattern. Default 1. */
  readonly length?: number | undefined;
  /** The fewest different sentences that share a pattern. Default 1. */
  readonly occurrences?: number | undefined;
}

const NONE = -1;
/** Text below the combining marks is in NFC already, and `normalize` would copy it to find out. */
const MAY_COMPOSE = /[\u0300-\uffff]/;

/**
 * The lines of a text, grouped by pattern. A group is a number, and strings are made only for
 * the groups that are asked for: most lines of a large file never become one.
 */
export class PatternIndex {
  #lineCount = 0;
  /** Each group's first sentence. */
  readonly #firsts: SpanSet;
  /** All other sentences, in a ring for each group: the one after its last is its earliest. */
  readonly #others: SpanSet;
  readonly #lastOther = new IntList();
  readonly #nextOther = new IntList();
  readonly #sizes = new IntList();

  constructor(text: string) {
    const composed = MAY_COMPOSE.test(text) ? text.normalize("NFC") : text;
    this.#firsts = new SpanSet(composed, "same-pattern");
    this.#others = new SpanSet(composed, "same-text");
    forEachLine(composed, (start, end) => this.#addLine(start, end));
  }

  /** Lines that are not blank, repeats included. */
  get lineCount(): number {
    return this.#lineCount;
  }

  get patternCount(): number {
    return this.#firsts.size;
  }

  /** The groups that pass the filter, in order of first appearance. */
  *groups({ length = 1, occurrences = 1 }: GroupFilter): Generator<number> {
    for (let group = 0; group < this.patternCount; group++) {
      if (this.sizeOf(group) < occurrences) continue;
      if (length <= 1 || hasCodePoints(this.#firsts.textOf(group), length)) yield group;
    }
  }

  /** The same groups by falling size; equal ones stay in order of first appearance. */
  *largestGroups(filter: GroupFilter): Generator<number> {
    const bySize = new Map<number, IntList>();
    for (const group of this.groups(filter)) {
      const peers = bySize.get(this.sizeOf(group)) ?? new IntList();
      if (peers.length === 0) bySize.set(this.sizeOf(group), peers);
      peers.push(group);
    }
    for (const [, peers] of [...bySize].sort(([a], [b]) => b - a)) {
      for (let index = 0; index < peers.length; index++) yield peers.get(index);
    }
  }

  patternOf(group: number): string {
    return pattern(this.#firsts.textOf(group));
  }

  sizeOf(group: number): number {
    return this.#sizes.get(group);
  }

  /** The group's different sentences, in order of first appearance. */
  *sentencesOf(group: number): Generator<string> {
    yield this.#firsts.textOf(group);
    let other = this.#lastOther.get(group);
    for (let left = this.sizeOf(group) - 1; left > 0; left--) {
      other = this.#nextOther.get(other);
      yield this.#others.textOf(other);
    }
  }

  #addLine(start: number, end: number): void {
    this.#lineCount++;
    const group = this.#firsts.add(start, end);
    const isNewPattern = group === this.#sizes.length;
    if (isNewPattern) {
      this.#sizes.push(1);
      this.#lastOther.push(NONE);
    } else if (!this.#firsts.hasText(group, start, end)) {
      this.#addOther(group, this.#others.add(start, end));
    }
  }

  #addOther(group: number, other: number): void {
    const isRepeat = other < this.#nextOther.length;
    if (isRepeat) return;
    const last = this.#lastOther.get(group);
    this.#nextOther.push(last === NONE ? other : this.#nextOther.get(last));
    if (last !== NONE) this.#nextOther.set(last, other);
    this.#lastOther.set(group, other);
    this.#sizes.set(group, this.sizeOf(group) + 1);
  }
}

function hasCodePoints(text: string, wanted: number): boolean {
  if (text.length < wanted) return false;
  // A code point takes at most two code units.
  if (text.length >= wanted * 2) return true;
  let count = 0;
  for (const _ of text) count++;
  return count >= wanted;
}
