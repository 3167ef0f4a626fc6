/** The line, from 1, on which an editor shows this offset. */
export function lineNumberAt(text: string, offset: number): number {
  let line = 1;
  for (let at = 0; at < offset; at++) {
    if (text[at] === "\n" || (text[at] === "\r" && text[at + 1] !== "\n")) line++;
  }
  return line;
}
