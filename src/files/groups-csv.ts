import type { PatternIndex } from "../core/blooper/pattern-index.ts";
import { replaceAll } from "../core/long-text.ts";

/** Without the byte order mark, Excel opens UTF-8 as Windows-1252. */
const HEADER = "\ufeffpattern,occurrences,sentence,lines,count\r\n";
/** What a spreadsheet would run as a formula, full-width forms included. */
const FORMULA = /^[=+\-@＝＋－＠]/;
const NEEDS_QUOTES = /[",;\t]/;
/** Keeps a cell below the 32,767 characters that Excel can hold. */
const LISTED_LINES = 1000;
const CHUNK_LENGTH = 65_536;

/** The groups as a CSV file with a row for each sentence, safe to open in a spreadsheet. */
export function groupsCsv(index: PatternIndex, groups: Iterable<number>): Uint8Array<ArrayBuffer> {
  const output = new Utf8Writer();
  let pending = HEADER;
  for (const group of groups) {
    const rowStart = `${csvCell(index.patternOf(group))},${index.sizeOf(group)},`;
    for (const sentence of index.sentencesOf(group)) {
      const text = csvCell(index.textOf(sentence));
      pending += `${rowStart}${text},${listLines(index, sentence)},${index.countOf(sentence)}\r\n`;
      if (pending.length < CHUNK_LENGTH) continue;
      output.write(pending);
      pending = "";
    }
  }
  output.write(pending);
  return output.bytes;
}

function listLines(index: PatternIndex, sentence: number): string {
  const lines: number[] = [];
  for (const line of index.linesOf(sentence)) {
    if (lines.push(line) === LISTED_LINES) break;
  }
  const more = index.countOf(sentence) > lines.length ? "; …" : "";
  return lines.length === 1 ? String(lines[0]) : `"${lines.join("; ")}${more}"`;
}

function csvCell(text: string): string {
  const inert = FORMULA.test(text) ? `'${text}` : text;
  return NEEDS_QUOTES.test(inert) ? `"${replaceAll(inert, /"/, '""')}"` : inert;
}

/** One buffer that doubles: unlike thousands of chunks, its memory goes back to the system. */
class Utf8Writer {
  // Never from Node's shared pool, so that it can move between threads.
  #buffer = Buffer.alloc(0);
  #length = 0;

  get bytes(): Uint8Array<ArrayBuffer> {
    return this.#buffer.subarray(0, this.#length);
  }

  write(text: string): void {
    const needed = this.#length + Buffer.byteLength(text);
    if (needed > this.#buffer.length) {
      const larger = Buffer.alloc(Math.max(needed, this.#length * 2));
      larger.set(this.bytes);
      this.#buffer = larger;
    }
    this.#length += this.#buffer.write(text, this.#length);
  }
}
