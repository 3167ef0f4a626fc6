import type { PatternIndex } from "../core/blooper/pattern-index.ts";

/** Without the byte order mark, Excel opens UTF-8 as Windows-1252. */
const HEADER = "\ufeffpattern,occurrences,sentence\r\n";
/** What a spreadsheet would run as a formula, full-width forms included. */
const FORMULA = /^[=+\-@＝＋－＠]/;
const NEEDS_QUOTES = /[",;\t]/;
const CHUNK_LENGTH = 65_536;

/** The groups as a CSV file with a row for each sentence, safe to open in a spreadsheet. */
export function groupsCsv(index: PatternIndex, groups: Iterable<number>): Uint8Array<ArrayBuffer> {
  const chunks: Buffer[] = [];
  let pending = HEADER;
  for (const group of groups) {
    const rowStart = `${csvCell(index.patternOf(group))},${index.sizeOf(group)},`;
    for (const sentence of index.sentencesOf(group)) {
      pending += `${rowStart}${csvCell(sentence)}\r\n`;
      if (pending.length < CHUNK_LENGTH) continue;
      chunks.push(Buffer.from(pending));
      pending = "";
    }
  }
  chunks.push(Buffer.from(pending));
  return concatenate(chunks);
}

function csvCell(text: string): string {
  const inert = FORMULA.test(text) ? `'${text}` : text;
  return NEEDS_QUOTES.test(inert) ? `"${doubleQuotes(inert)}"` : inert;
}

/** In pieces, because replacing millions of quotes at once takes many times the text's size. */
function doubleQuotes(text: string): string {
  let doubled = "";
  for (let start = 0; start < text.length; start += CHUNK_LENGTH) {
    doubled += text
      .slice(start, start + CHUNK_LENGTH)
      .split('"')
      .join('""');
  }
  return doubled;
}

/** Unlike `Buffer.concat`, never in Node's shared pool, so that it can move between threads. */
function concatenate(chunks: readonly Buffer[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(chunks.reduce((total, { length }) => total + length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}
