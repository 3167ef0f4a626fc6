import type { Hint } from "../protocol.ts";

/** What choosing a hint types: `/bingo cancel ` for `/bingo cancel <term>`, or `/buzz count=`. */
export function fixedPart({ usage }: Hint): string {
  return /^\S+ (?:[@a-z-]+ )*(?:[a-z-]+=)?/.exec(`${usage} `)?.[0] ?? usage;
}

/** The hint that Enter takes when none is chosen: the first, if the last word is unfinished. */
export function defaultHint(offered: readonly Hint[], typed: string): Hint | undefined {
  const text = `${typed.trimEnd().toLowerCase()} `;
  const isWhole = (hint: Hint): boolean =>
    fixedPart(hint).startsWith(text) || text.startsWith(fixedPart(hint));
  return offered.some(isWhole) ? undefined : offered[0];
}

/** What the typed text may become. Once the arguments have begun, the one hint that explains them. */
export function hintsFor(hints: readonly Hint[], typed: string): Hint[] {
  const text = typed.toLowerCase();
  if (!text.startsWith("/")) return [];
  const ahead = hints.filter((hint) => fixedPart(hint).startsWith(text));
  if (!text.includes(" ")) {
    const commands = ahead.filter(
      (hint, index) => ahead.findIndex(({ command }) => command === hint.command) === index,
    );
    return commands.length > 1 ? commands : ahead;
  }
  if (ahead.length > 0) return ahead;
  return hints
    .filter((hint) => text.startsWith(fixedPart(hint)))
    .sort((a, b) => fixedPart(b).length - fixedPart(a).length)
    .slice(0, 1);
}
