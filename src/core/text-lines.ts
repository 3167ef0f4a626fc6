/** What ends a line: LF, CR, and Unicode's NEL, line separator and paragraph separator. */
const ANY_LINE_END = /[\n\r\u0085\u2028\u2029]/g;

/** A line end that is neither LF nor CRLF. */
const RARE_LINE_END = /[\u0085\u2028\u2029]|\r(?!\r?\n)/;

/** Visits the bounds of each trimmed line that is not blank, without making a string of it. */
export function forEachLine(text: string, visit: (start: number, end: number) => void): void {
  const findEnd = RARE_LINE_END.test(text) ? findAnyLineEnd : findLineFeed;
  let next = 0;
  while (next < text.length) {
    let start = next;
    let end = findEnd(text, start);
    next = end + 1;
    while (start < end && isSpace(text.charCodeAt(start))) start++;
    while (start < end && isSpace(text.charCodeAt(end - 1))) end--;
    if (start < end) visit(start, end);
  }
}

/** The lines of a text as one line, separated by single spaces. */
export function joinLines(text: string): string {
  if (text.search(ANY_LINE_END) < 0) return text;
  const lines = new Joiner(" ");
  forEachLine(text, (start, end) => lines.add(text.slice(start, end)));
  return lines.toString();
}

/** The quick way for nearly every file. The CR of a CRLF is trimmed like a space. */
function findLineFeed(text: string, from: number): number {
  const found = text.indexOf("\n", from);
  return found < 0 ? text.length : found;
}

function findAnyLineEnd(text: string, from: number): number {
  ANY_LINE_END.lastIndex = from;
  return ANY_LINE_END.test(text) ? ANY_LINE_END.lastIndex - 1 : text.length;
}

/** Agrees with `String.prototype.trim`. */
function isSpace(unit: number): boolean {
  if (unit < 0x80) return unit === 0x20 || (unit >= 0x09 && unit <= 0x0d);
  return /\s/.test(String.fromCharCode(unit));
}

/** The line, from 1, on which an editor shows this offset. */
export function lineNumberAt(text: string, offset: number): number {
  let line = 1;
  for (let at = 0; at < offset; at++) {
    if (text[at] === "\n" || (text[at] === "\r" && text[at + 1] !== "\n")) line++;
  }
  return line;
}

const BATCH_SIZE = 4096;

/** `join` for millions of small strings, which would weigh far more than their text if kept. */
export class Joiner {
  readonly #separator: string;
  readonly #batches: string[] = [];
  readonly #batch: string[] = [];

  constructor(separator: string) {
    this.#separator = separator;
  }

  add(text: string): void {
    if (this.#batch.push(text) < BATCH_SIZE) return;
    this.#batches.push(this.#batch.splice(0).join(this.#separator));
  }

  toString(): string {
    return [...this.#batches, ...this.#batch].join(this.#separator);
  }
}
