import { type PickRefusal, pickCard } from "../../core/bingo/picked-card.ts";
import type { DealtCard, Round } from "../../core/bingo/round.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Refusal, Success } from "../../core/result.ts";
import { addRegular, isIgnored } from "../../store/people.ts";
import { type Actor, type Game, inChannel, type Turn } from "../game.ts";
import { changeCard } from "./card-changes.ts";
import { type CardState, showCard } from "./card-state.ts";
import { listOf, type Shortfall, settingsOf, shortfallOf } from "./channel-setup.ts";
import { currentRound, settleWins } from "./closing.ts";
import { beginRound, dealCards } from "./opening.ts";
import type { History } from "./priming.ts";

export interface JoinRequest extends Actor {
  /** The player's own choice of terms, as typed. */
  readonly pick?: readonly string[] | undefined;
  /** Present once the caller has made sure that a round can be played here. */
  readonly opening?: { readonly history: History };
}

export type JoinRefusal =
  | Refusal<"no-round" | "ignored" | "round-full" | "has-card">
  | Refusal<"list-too-short", Shortfall>
  | PickRefusal;

export type Joined = Success<{ card: CardState }> | JoinRefusal;

/** Deals a card, or shows the one already held. */
export function joinRound(game: Game, request: JoinRequest): Promise<Joined> {
  const { user, pick } = request;
  return inChannel(game, request.channel, async (turn) => {
    if (await isIgnored(turn.tx, user)) return { ok: false, reason: "ignored" };
    const open = await currentRound(turn);
    const held = open && (await game.cache.board(turn.tx, open)).standingOf(user)?.card;
    if (held && pick) return { ok: false, reason: "has-card" };
    if (open && held)
      return showCard(turn, held.hasLeft ? await rejoin(turn, open, held) : open, user);
    if (open && open.playersDealt >= LIMITS.playersPerRound)
      return { ok: false, reason: "round-full" };
    if (!open && !request.opening) return { ok: false, reason: "no-round" };

    const terms = open
      ? await game.cache.terms(turn.tx, open)
      : (await listOf(turn.tx, turn.channel)).terms;
    const rules = open?.rules ?? settingsOf(turn.channel);
    const shortfall = shortfallOf(terms, rules);
    if (shortfall) return { ok: false, reason: "list-too-short", ...shortfall };
    const picked = pick && pickCard(terms, rules.size, pick);
    if (picked && !picked.ok) return picked;

    const round = open ?? (await beginRound(turn, { user, history: request.opening?.history }));
    await addRegular(turn.tx, turn.channel.id, user);
    const dealt = await dealCards(turn, round, [{ player: user, pick: picked?.terms }]);
    return showCard(turn, await settleWins(turn, dealt), user);
  });
}

async function rejoin(turn: Turn, round: Round, card: DealtCard): Promise<Round> {
  await addRegular(turn.tx, turn.channel.id, card.player);
  return settleWins(turn, await changeCard(turn, round, { ...card, hasLeft: false }));
}
