import { Joiner, replaceAll } from "./long-text.ts";

/** Line ends other than LF and CRLF: a lone CR, and Unicode's NEL, line and paragraph separators. */
const RARE_LINE_END = /[\u0085\u2028\u2029]|\r(?!\r?\n)/;

/** The text with an LF at the end of every line. A CR before it may stay. */
export function withLineFeeds(text: string): string {
  return replaceAll(text, RARE_LINE_END, "\n");
}

/**
 * Visits each line that is not blank, without making a string of it. The offsets leave out the
 * spaces around the line, and its number is from 1.
 */
export function forEachLine(
  anyText: string,
  visit: (start: number, end: number, line: number) => void,
): void {
  const text = withLineFeeds(anyText);
  for (let next = 0, line = 1; next < text.length; line++) {
    let start = next;
    let end = text.indexOf("\n", start);
    if (end < 0) end = text.length;
    next = end + 1;
    while (start < end && isSpace(text.charCodeAt(start))) start++;
    while (start < end && isSpace(text.charCodeAt(end - 1))) end--;
    if (start < end) visit(start, end, line);
  }
}

/** The lines of a text as one line, separated by single spaces. */
export function joinLines(text: string): string {
  if (!/[\n\r\u0085\u2028\u2029]/.test(text)) return text;
  const lines = new Joiner(" ");
  forEachLine(text, (start, end) => lines.add(text.slice(start, end)));
  return lines.toString();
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
