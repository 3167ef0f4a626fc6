// String operations for texts of many megabytes, where the built-in ones run out of memory.

/** A piece ends at a line end if there is one nearby, and never inside a CRLF or a character. */
const PIECE = /[\s\S]{1,32768}[^\n]{0,32768}(?:\r?\n|[\udc00-\udfff])?/g;
const BATCH_SIZE = 4096;

/** Changes a text a piece at a time. */
export function mapPieces(text: string, change: (piece: string) => string): string {
  return text.replace(PIECE, change);
}

/** The built-in is slower, and keeps an object for each match. The pattern must have no groups. */
export function replaceAll(text: string, pattern: RegExp, replacement: string): string {
  if (!pattern.test(text)) return text;
  return mapPieces(text, (piece) => piece.split(pattern).join(replacement));
}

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
