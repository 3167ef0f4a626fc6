import type { Standing } from "./board.ts";
import type { DealtCard, Round } from "./round.ts";

export type Uncounted = "alone" | "picked" | "by-hand";

/** Why a win stays off the scores, if it does. Each of these is too easy to arrange. */
export function whyUncounted(win: Standing<DealtCard>, round: Round): Uncounted | null {
  // Those who have left count, or a loser could void a win by leaving just before it.
  if (round.playersDealt < 2) return "alone";
  if (win.card.isPicked) return "picked";
  return win.line?.squares.some((square) => !win.marks[square]?.sighting) ? "by-hand" : null;
}
