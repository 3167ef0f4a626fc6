import { IntList } from "./int-list.ts";
import { patternUnit } from "./pattern.ts";

/** Random, so that nobody can prepare a file of lines that all collide. No result depends on it. */
const HASH_SEED = (Math.random() * 2 ** 32) | 0;
const FNV_PRIME = 0x01000193;
const GOLDEN_RATIO = 0x9e3779b1 | 0;
const EMPTY = 0;
const SLOT_WIDTH = 2;
const MAX_LOAD = 0.6;

/**
 * A hash set of spans of one text, numbered from 0 in the order they were added. It holds
 * offsets where a `Set` would hold strings, which is what makes a million lines cheap.
 */
export class SpanSet {
  readonly #text: string;
  readonly #byPattern: boolean;
  readonly #starts = new IntList();
  readonly #ends = new IntList();
  /** Open addressing: a slot is a hash (or `EMPTY`) with its span's number beside it. */
  #slots: Int32Array;
  #usedSlots = 0;

  constructor(text: string, equality: "same-text" | "same-pattern", expectedSize = 0) {
    this.#slots = new Int32Array(
      SLOT_WIDTH * 2 ** Math.ceil(Math.log2(expectedSize / MAX_LOAD + 2)),
    );
    this.#text = text;
    this.#byPattern = equality === "same-pattern";
  }

  get size(): number {
    return this.#starts.length;
  }

  /** The number of the equal span that is already here, or else of this one, now added. */
  add(start: number, end: number): number {
    const hash = this.#hash(start, end);
    let slot = this.#firstSlot(hash);
    for (; this.#slots[slot] !== EMPTY; slot = this.#slotAfter(slot)) {
      const span = this.#slots[slot + 1] ?? 0;
      // The hash only finds candidates; the characters decide.
      if (this.#slots[slot] === hash && this.matches(span, start, end)) return span;
    }
    const added = this.addUnlisted(start, end);
    this.#slots[slot] = hash;
    this.#slots[slot + 1] = added;
    if (++this.#usedSlots * SLOT_WIDTH > this.#slots.length * MAX_LOAD) this.#grow();
    return added;
  }

  /** Numbers a span without hashing it, so `add` will not find it. */
  addUnlisted(start: number, end: number): number {
    this.#starts.push(start);
    this.#ends.push(end);
    return this.size - 1;
  }

  textOf(span: number): string {
    return this.#text.slice(this.#starts.get(span), this.#ends.get(span));
  }

  matches(span: number, start: number, end: number): boolean {
    const offset = this.#starts.get(span) - start;
    if (this.#ends.get(span) - end !== offset) return false;
    for (let at = start; at < end; at++) {
      if (this.#unitAt(at) !== this.#unitAt(at + offset)) return false;
    }
    return true;
  }

  /** FNV-1a, with one more multiplication to mix its top bits, which choose the slot. */
  #hash(start: number, end: number): number {
    let hash = HASH_SEED;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ this.#unitAt(at), FNV_PRIME);
    return Math.imul(hash, GOLDEN_RATIO) || EMPTY + 1;
  }

  #unitAt(at: number): number {
    const unit = this.#text.charCodeAt(at);
    return this.#byPattern ? patternUnit(unit) : unit;
  }

  #firstSlot(hash: number): number {
    const slotCount = this.#slots.length / SLOT_WIDTH;
    return (hash >>> (Math.clz32(slotCount) + 1)) * SLOT_WIDTH;
  }

  #slotAfter(slot: number): number {
    return (slot + SLOT_WIDTH) & (this.#slots.length - 1);
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(old.length * 2);
    for (let from = 0; from < old.length; from += SLOT_WIDTH) {
      const hash = old[from] ?? EMPTY;
      if (hash === EMPTY) continue;
      let slot = this.#firstSlot(hash);
      while (this.#slots[slot] !== EMPTY) slot = this.#slotAfter(slot);
      this.#slots[slot] = hash;
      this.#slots[slot + 1] = old[from + 1] ?? 0;
    }
  }
}
