import pLimit, { type LimitFunction } from "p-limit";
import type { Round } from "../../../core/bingo/round.ts";
import { perDatabase, type Tx, transaction } from "../../../db/database.ts";
import type { Workspace } from "../../../runtime/feature.ts";
import { findInstallation } from "../../../runtime/install/installations.ts";
import { TokenError } from "../../../slack/api.ts";
import { recentKindOf } from "../../../slack/membership.ts";
import {
  type Channel,
  type ChannelChange,
  lockChannel,
  lockChannelById,
  lockChannels,
  updateChannel,
} from "./channels.ts";
import { DEFAULT_LIST, insertList } from "./lists.ts";
import { findOpenRound } from "./rounds.ts";

/** A transaction that holds one channel's lock. */
export interface ChannelTx extends Tx {
  readonly workspace: Workspace;
  channel: Channel;
}

/** A channel, by Slack's id. A request is one of these. */
export interface InChannel {
  readonly workspace: Workspace;
  readonly channel: string;
}

/** The time is read after the lock is won, so that a channel's times only run forward. */
export function channelTx(workspace: Workspace, tx: Tx, channel: Channel): ChannelTx {
  return { ...tx, workspace, channel, now: workspace.clock() };
}

export function inChannel<T>(where: InChannel, work: (tx: ChannelTx) => Promise<T>): Promise<T> {
  const { workspace, channel } = where;
  return queueTransaction(where, async (tx) => {
    // A request that waited for Slack during an uninstall must not store the workspace again.
    if (!workspace.services.workspaces.only && !(await findInstallation(tx)))
      throw new TokenError("app_uninstalled");
    const locked = channelTx(workspace, tx, await lockChannel(tx, channel));
    const kind = recentKindOf(workspace, channel);
    const isPublic = kind === "public";
    if (kind && (!locked.channel.hasBot || locked.channel.isPublic !== isPublic))
      await changeChannel(locked, { hasBot: true, isPublic });
    return work(locked);
  });
}

/** Like `inChannel`, but does nothing in a channel for which nothing is stored. */
export function inKnownChannel<T>(
  where: InChannel,
  work: (tx: ChannelTx) => Promise<T>,
): Promise<T | undefined> {
  return queueTransaction(where, async (tx) => {
    const [locked] = await lockChannels(tx, [where.channel]);
    return locked && work(channelTx(where.workspace, tx, locked));
  });
}

/** For a channel that was read earlier. Slack may have given it a new id since. */
export function inSameChannel<T>(
  workspace: Workspace,
  { id, slackId }: Channel,
  work: (tx: ChannelTx) => Promise<T>,
): Promise<T | undefined> {
  return queueTransaction({ workspace, channel: slackId }, async (tx) => {
    const locked = await lockChannelById(tx, id);
    return locked && work(channelTx(workspace, tx, locked));
  });
}

/** For a round that was read earlier. It does nothing if the round has ended since. */
export function inOpenRound<T>(
  workspace: Workspace,
  channel: Channel,
  { id }: Pick<Round, "id">,
  work: (tx: ChannelTx, open: Round) => Promise<T>,
): Promise<T | undefined> {
  return inSameChannel(workspace, channel, async (tx) => {
    const open = await findOpenRound(tx, channel.id);
    return open?.id === id ? work(tx, open) : undefined;
  });
}

const queuesIn = perDatabase(() => new Map<string, LimitFunction>());

/**
 * A channel's transactions wait for each other here. If they waited in the database, a crowd in one
 * channel would take every connection, and all other channels would wait too.
 */
function queueTransaction<T>(
  { workspace: { db }, channel }: InChannel,
  work: (tx: Tx) => Promise<T>,
): Promise<T> {
  const queues = queuesIn(db.database);
  const key = `${db.team}:${channel}`;
  const queue = queues.get(key) ?? pLimit(1);
  queues.set(key, queue);
  return queue(() =>
    transaction(db, work).finally(() => queue.pendingCount === 0 && queues.delete(key)),
  );
}

export async function changeChannel(tx: ChannelTx, change: ChannelChange): Promise<void> {
  await updateChannel(tx, tx.channel, change);
  tx.channel = { ...tx.channel, ...change };
}

/** The default pack is copied on first use, so that a release which edits it moves no square. */
export async function storeCurrentList(tx: ChannelTx): Promise<number> {
  const listId = tx.channel.listId ?? (await insertList(tx, tx.channel.id, DEFAULT_LIST));
  if (tx.channel.listId === null) await changeChannel(tx, { listId });
  return listId;
}
