/** Each opening mark, with the marks that may close it. Keyboards curl quotes unevenly. */
const STYLE_MARKS: Readonly<Record<string, string>> = { "*": "*", _: "_", "~": "~", "`": "`" };
const MARKS: Readonly<Record<string, string>> = {
  ...STYLE_MARKS,
  ...Object.fromEntries([...'"“”„«'].map((mark) => [mark, '"“”»'])),
  ...Object.fromEntries([..."'‘‚"].map((mark) => [mark, "'‘’"])),
};
const MAX_LAYERS = 6;
const STYLED_SPAN = /(?<!\S)[*_~`]{1,3}[^\s*_~`][^*~`]{0,200}?[*_~`]{1,3}(?![^\s,.])/g;

/** Drops the bold, italic, strike and code marks that pasting leaves around a text. */
export function withoutStyling(text: string): string {
  return unwrap(text, STYLE_MARKS);
}

/** Also drops the marks around words inside a text, as in `set *size* _4_`. */
export function withoutStyledSpans(text: string): string {
  return withoutStyling(text).replace(STYLED_SPAN, (span) => withoutStyling(span));
}

export function withoutStylingOrQuotes(text: string): string {
  return unwrap(text, MARKS);
}

function unwrap(text: string, marks: Readonly<Record<string, string>>): string {
  const trimmed = text.trim();
  let layers = 0;
  const isPair = (at: number): boolean =>
    trimmed.length > 2 * (at + 1) &&
    // In `* synerg*` the first star is a bullet.
    !trimmed.startsWith("* ", at) &&
    marks[trimmed.charAt(at)]?.includes(trimmed.charAt(trimmed.length - 1 - at)) === true;
  while (layers < MAX_LAYERS && isPair(layers)) layers++;
  const inside = trimmed.slice(layers, trimmed.length - layers);
  // In `*a*, *b*` the outer marks are no pair. An apostrophe or `snake_case` does not count.
  const closers = [...trimmed.slice(0, layers)].map((mark) => marks[mark]).join("");
  const closesEarly = layers > 0 && new RegExp(`[${closers}](?![\\p{L}\\p{N}])`, "u").test(inside);
  return closesEarly ? trimmed : inside.trim();
}
