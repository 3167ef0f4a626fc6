import { IntList } from "./int-list.ts";
import { patternUnit } from "./pattern.ts";

const FNV_OFFSET = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;
const GOLDEN_RATIO = 0x9e3779b1 | 0;
const EMPTY = 0;

/**
 * A hash set of stretches of one text, numbered from 0 in the order they were added. It holds
 * offsets where a `Set` would hold strings, which is what makes a million lines cheap.
 */
export class SpanSet {
  readonly #text: string;
  readonly #byPattern: boolean;
  readonly #starts = new IntList();
  readonly #ends = new IntList();
  readonly #hashes = new IntList();
  /** Open addressing: each slot is `EMPTY` or a span's number plus one. */
  #slots = new Int32Array(1024);

  constructor(text: string, equality: "same-text" | "same-pattern") {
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
    for (let held = this.#slots[slot]; held; held = this.#slots[slot]) {
      // The hash only finds candidates; the characters decide.
      if (this.#hashes.get(held - 1) === hash && this.#equals(held - 1, start, end))
        return held - 1;
      slot = this.#slotAfter(slot);
    }
    this.#starts.push(start);
    this.#ends.push(end);
    this.#hashes.push(hash);
    this.#slots[slot] = this.size;
    if (this.size * 2 > this.#slots.length) this.#grow();
    return this.size - 1;
  }

  textOf(span: number): string {
    return this.#text.slice(this.#starts.get(span), this.#ends.get(span));
  }

  /** Whether the span reads exactly like the given stretch, vowels included. */
  hasText(span: number, start: number, end: number): boolean {
    const offset = this.#starts.get(span) - start;
    if (this.#ends.get(span) - end !== offset) return false;
    for (let at = start; at < end; at++) {
      if (this.#text.charCodeAt(at) !== this.#text.charCodeAt(at + offset)) return false;
    }
    return true;
  }

  #equals(span: number, start: number, end: number): boolean {
    const offset = this.#starts.get(span) - start;
    if (this.#ends.get(span) - end !== offset) return false;
    for (let at = start; at < end; at++) {
      if (this.#unitAt(at) !== this.#unitAt(at + offset)) return false;
    }
    return true;
  }

  #hash(start: number, end: number): number {
    let hash = FNV_OFFSET;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ this.#unitAt(at), FNV_PRIME);
    return hash;
  }

  #unitAt(at: number): number {
    const unit = this.#text.charCodeAt(at);
    return this.#byPattern ? patternUnit(unit) : unit;
  }

  /** The top bits of a multiplication, since FNV's low bits are poorly mixed. */
  #firstSlot(hash: number): number {
    return Math.imul(hash, GOLDEN_RATIO) >>> (Math.clz32(this.#slots.length) + 1);
  }

  #slotAfter(slot: number): number {
    return (slot + 1) & (this.#slots.length - 1);
  }

  #grow(): void {
    this.#slots = new Int32Array(this.#slots.length * 2);
    for (let span = 0; span < this.size; span++) {
      let slot = this.#firstSlot(this.#hashes.get(span));
      while (this.#slots[slot] !== EMPTY) slot = this.#slotAfter(slot);
      this.#slots[slot] = span + 1;
    }
  }
}
