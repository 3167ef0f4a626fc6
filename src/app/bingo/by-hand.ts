import { type CancelRefusal, squaresToCancel } from "../../core/bingo/cancelling.ts";
import { isPaused } from "../../core/bingo/round.ts";
import { termFinder } from "../../core/bingo/word-list.ts";
import type { Refusal, Success } from "../../core/result.ts";
import { type Actor, type Game, inChannel } from "../game.ts";
import { changeCard } from "./card-changes.ts";
import { type CardState, showCard } from "./card-state.ts";
import { currentRound, settleWins } from "./closing.ts";

export type ByHandRefusal = Refusal<"no-round" | "no-card" | "round-paused"> | CancelRefusal;

export function cancelByHand(
  game: Game,
  { channel, user }: Actor,
  words: readonly string[],
): Promise<Success<{ card: CardState }> | ByHandRefusal> {
  return inChannel(game, channel, async (turn) => {
    const round = await currentRound(turn);
    if (!round) return { ok: false, reason: "no-round" };
    const standing = (await game.cache.board(turn.tx, round)).standingOf(user);
    if (!standing || standing.card.hasLeft) return { ok: false, reason: "no-card" };
    if (isPaused(round)) return { ok: false, reason: "round-paused" };

    const { card, marks } = standing;
    const terms = await game.cache.terms(turn.tx, round);
    const squareOf = termFinder(card.terms.flatMap((term) => terms[term] ?? []));
    const found = squaresToCancel(words, marks.map(Boolean), (word, at) => squareOf(word) === at);
    if (!found.ok) return found;

    const added = card.terms
      .filter((_, square) => found.squares.includes(square))
      .map((term) => ({ term, at: turn.now }));
    const changed = await changeCard(turn, round, { ...card, byHand: [...card.byHand, ...added] });
    return showCard(turn, await settleWins(turn, changed), user);
  });
}
