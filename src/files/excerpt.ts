const EXCERPT_LENGTH = 40;

/** Enough of somebody's text to recognise it in a one-line message. */
export function excerpt(text: string): string {
  const start = cutText(text, EXCERPT_LENGTH).replace(/\s+/g, " ");
  return text.length > EXCERPT_LENGTH ? `${start}…` : start;
}

/** At most `length` code units, never ending in half a character. */
export function cutText(text: string, length: number): string {
  return text.slice(0, length).replace(/[\ud800-\udbff]$/, "");
}
