/** What ends a line: LF, CR, and Unicode's NEL, line separator and paragraph separator. */
export const LINE_ENDS = /[\n\r\u0085\u2028\u2029]+/g;

function isLineEnd(unit: number): boolean {
  if (unit <= 0x0d) return unit === 0x0a || unit === 0x0d;
  return unit >= 0x85 && (unit === 0x85 || unit === 0x2028 || unit === 0x2029);
}

function isSpace(unit: number): boolean {
  const isVisibleAscii = unit > 0x20 && unit < 0x7f;
  return !isVisibleAscii && /\s/.test(String.fromCharCode(unit));
}

/** Visits the bounds of each trimmed line that is not blank, without making a string of it. */
export function forEachLine(text: string, visit: (start: number, end: number) => void): void {
  let next = 0;
  while (next < text.length) {
    let start = next;
    let end = next;
    while (end < text.length && !isLineEnd(text.charCodeAt(end))) end++;
    next = end + 1;
    while (start < end && isSpace(text.charCodeAt(start))) start++;
    while (start < end && isSpace(text.charCodeAt(end - 1))) end--;
    if (start < end) visit(start, end);
  }
}
