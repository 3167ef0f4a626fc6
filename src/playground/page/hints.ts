import type { Hint } from "../protocol.ts";

/** The part of a usage that is typed as it stands: `/bingo cancel` of `/bingo cancel <term>`. */
export function fixedPart({ usage }: Hint): string {
  return /^(?:\S+)(?: [@a-z-]+(?= |$))*/.exec(usage)?.[0] ?? usage;
}

/** What the typed text may become. Once the arguments have begun, the one hint that explains them. */
export function hintsFor(hints: readonly Hint[], typed: string): Hint[] {
  const text = typed.toLowerCase();
  if (!text.startsWith("/")) return [];
  const ahead = hints.filter((hint) => `${fixedPart(hint)} `.startsWith(text));
  if (!text.includes(" ")) {
    const commands = ahead.filter(
      (hint, index) => ahead.findIndex(({ command }) => command === hint.command) === index,
    );
    return commands.length > 1 ? commands : ahead;
  }
  if (ahead.length > 0) return ahead;
  return hints
    .filter((hint) => text.startsWith(`${fixedPart(hint)} `))
    .sort((a, b) => fixedPart(b).length - fixedPart(a).length)
    .slice(0, 1);
}
