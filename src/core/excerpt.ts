/** At most `length` code units, never ending in half a character. */
export function cutText(text: string, length: number): string {
  return text.slice(0, length).replace(/[\ud800-\udbff]$/, "");
}

/** Somebody's text, fit to repeat in a message: short, on one line and without control codes. */
export function excerpt(text: string, most = 60): string {
  const start = text.length > most ? `${cutText(text, most - 1)}…` : text;
  return start.replace(/[\s\p{Cc}]+/gu, " ");
}

export function quoted(text: string): string {
  return `“${excerpt(text)}”`;
}
