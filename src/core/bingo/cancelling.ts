import type { Refusal, Success } from "../result.ts";

export type CancelRefusal = Refusal<"not-on-card" | "already-cancelled", { word: string }>;

/** The square that each word would cancel. If one word fails, the whole request is refused. */
export function squaresToCancel(
  words: readonly string[],
  cancelled: readonly boolean[],
  isOnSquare: (word: string, square: number) => boolean,
): Success<{ squares: number[] }> | CancelRefusal {
  const squares: number[] = [];
  for (const word of words) {
    const holding = [...cancelled.keys()].filter((square) => isOnSquare(word, square));
    if (holding.length === 0) return { ok: false, reason: "not-on-card", word };
    const open = holding.find((square) => !cancelled[square] && !squares.includes(square));
    if (open === undefined) return { ok: false, reason: "already-cancelled", word };
    squares.push(open);
  }
  return { ok: true, squares };
}
