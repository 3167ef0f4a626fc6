import { randomUUID } from "node:crypto";
import type { Clock } from "../core/time.ts";
import { type Channel, lockChannel, lockChannels } from "../store/channels.ts";
import type { Store, Transaction } from "../store/store.ts";
import { QuietMessages } from "./bingo/quiet-messages.ts";
import { RoundCache } from "./bingo/round-cache.ts";

export type { Channel };

/** What every use case is given. */
export interface Game {
  readonly store: Store;
  readonly clock: Clock;
  /** A new round's seed. */
  readonly newSeed: () => string;
  readonly cache: RoundCache;
  readonly quiet: QuietMessages;
}

/** A transaction that holds one channel's lock. */
export interface Turn {
  readonly game: Game;
  readonly tx: Transaction;
  /** Read after the lock was won, so that a channel's times only run forward. */
  readonly now: number;
  channel: Channel;
}

/** Someone acting in a channel, by Slack's ids. */
export interface Actor {
  readonly channel: string;
  readonly user: string;
}

export function createGame(store: Store, clock: Clock): Game {
  return { store, clock, newSeed: randomUUID, cache: new RoundCache(), quiet: new QuietMessages() };
}

export function turnIn(game: Game, tx: Transaction, channel: Channel): Turn {
  return { game, tx, channel, now: game.clock() };
}

export function inChannel<T>(
  game: Game,
  slackId: string,
  work: (turn: Turn) => Promise<T>,
): Promise<T> {
  return game.store.transaction(async (tx) =>
    work(turnIn(game, tx, await lockChannel(tx, slackId))),
  );
}

/** Like `inChannel`, but does nothing in a channel of which nothing is stored. */
export function inKnownChannel<T>(
  game: Game,
  slackId: string,
  work: (turn: Turn) => Promise<T>,
): Promise<T | undefined> {
  return game.store.transaction(async (tx) => {
    const [channel] = await lockChannels(tx, [slackId]);
    return channel && work(turnIn(game, tx, channel));
  });
}
