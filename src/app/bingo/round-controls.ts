import { isPaused, paused, resumed } from "../../core/bingo/round.ts";
import type { Refusal, Success } from "../../core/result.ts";
import { updateRound } from "../../store/rounds.ts";
import { type Actor, type Game, inChannel } from "../game.ts";
import { enqueue } from "../outbox/enqueue.ts";
import { listOf, type Shortfall, settingsOf, shortfallOf } from "./channel-setup.ts";
import { closeRound, currentRound } from "./closing.ts";
import { beginRound, dealCards } from "./opening.ts";
import type { History } from "./priming.ts";
import { redrawRound } from "./redraws.ts";

export type ControlRefusal =
  | Refusal<"no-round" | "already-paused" | "not-paused" | "round-over">
  | Refusal<"list-too-short", Shortfall>;

type Done = Success | ControlRefusal;

export function endRound(game: Game, { channel, user }: Actor): Promise<Done> {
  return inChannel(game, channel, async (turn) => {
    const round = await currentRound(turn);
    if (!round) return { ok: false, reason: "no-round" };
    await closeRound(turn, round, "ended", user);
    return { ok: true };
  });
}

export function setPaused(
  game: Game,
  { channel, user }: Actor,
  shouldPause: boolean,
): Promise<Done> {
  return inChannel(game, channel, async (turn) => {
    const round = await currentRound(turn);
    if (!round) return { ok: false, reason: "no-round" };
    if (isPaused(round) === shouldPause) {
      return { ok: false, reason: shouldPause ? "already-paused" : "not-paused" };
    }
    const change = (shouldPause ? paused : resumed)(round, turn.now);
    await redrawRound(turn, await updateRound(turn.tx, round, change));
    const kind = shouldPause ? "paused" : "resumed";
    await enqueue(turn, [{ kind, channelId: round.channelId, roundId: round.id, user }]);
    return { ok: true };
  });
}

/** Swaps one round for a new one with the same players. Naming the round makes a repeat harmless. */
export function restartRound(
  game: Game,
  { channel, user }: Actor,
  roundId: number,
  history: History,
): Promise<Done> {
  return inChannel(game, channel, async (turn) => {
    const round = await currentRound(turn);
    if (round?.id !== roundId) return { ok: false, reason: "round-over" };
    const { terms } = await listOf(turn.tx, turn.channel);
    const shortfall = shortfallOf(terms, settingsOf(turn.channel));
    if (shortfall) return { ok: false, reason: "list-too-short", ...shortfall };

    const standings = (await game.cache.board(turn.tx, round)).standings();
    await closeRound(turn, round, "restarted", user);
    const players = standings.map(({ card }) => ({ player: card.player }));
    await dealCards(turn, await beginRound(turn, { user, history }), players);
    return { ok: true };
  });
}
