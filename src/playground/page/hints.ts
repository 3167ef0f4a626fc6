import type { Hint } from "../protocol.ts";

/** Where a usage stops being literal: at `<term>`, `a, b`, `on|off` or the NAME of `column=NAME`. */
const PLACEHOLDER = /<|\ba,|\w+\||(?<==)[A-Z]/;

/** What choosing a hint types. Optional parts are left out, and the placeholder is to be typed over. */
export function completion({ usage }: Hint): { fixed: string; placeholder: string } {
  const text = usage.replace(/ \[.*?\]/g, "");
  const start = text.search(PLACEHOLDER);
  return start < 0
    ? { fixed: `${text} `, placeholder: "" }
    : { fixed: text.slice(0, start), placeholder: text.slice(start) };
}

function fixedPart(hint: Hint): string {
  return completion(hint).fixed;
}

/** Once its arguments have begun, a hint only explains them, and cannot be chosen by a key. */
export function isAhead(hint: Hint, typed: string): boolean {
  return fixedPart(hint).startsWith(typed.toLowerCase());
}

/**
 * The hint that a key takes when none is chosen: the first, if the last word is unfinished. Enter
 * finishes only a command's name, since the app may accept words that no hint shows.
 */
export function defaultHint(
  offered: readonly Hint[],
  typed: string,
  key: string,
): Hint | undefined {
  if (key === "Enter" && typed.includes(" ")) return undefined;
  const text = `${typed.trimEnd().toLowerCase()} `;
  const isWhole = (hint: Hint): boolean =>
    fixedPart(hint).startsWith(text) || text.startsWith(fixedPart(hint));
  return offered.some(isWhole) ? undefined : offered[0];
}

/** What the typed text may become. Once the arguments have begun, the one hint that explains them. */
export function hintsFor(hints: readonly Hint[], typed: string): Hint[] {
  const text = typed.toLowerCase();
  if (!text.startsWith("/")) return [];
  const ahead = hints.filter((hint) => isAhead(hint, text));
  if (!text.includes(" ")) {
    const names = ahead.map(({ usage }) => usage.split(" ")[0]);
    const commands = ahead.filter((_, index) => names.indexOf(names[index]) === index);
    return commands.length > 1 ? commands : ahead;
  }
  if (ahead.length > 0) return ahead;
  return hints
    .filter((hint) => text.startsWith(fixedPart(hint)))
    .sort((a, b) => fixedPart(b).length - fixedPart(a).length)
    .slice(0, 1);
}
