// All work on a channel waits in one queue: messages, taps, commands and jobs. What arrives while one
// batch is at the database forms the next. So a single request never waits for others, and a crowd
// shares one connection and one write to the disk.

import { setImmediate } from "node:timers/promises";
import type { Round } from "../../../core/bingo/round.ts";
import { type Db, type Tx, transaction } from "../../../db/database.ts";
import type { Workspace } from "../../../runtime/feature.ts";
import { findInstallation } from "../../../runtime/install/installations.ts";
import { TokenError } from "../../../slack/api.ts";
import { recentKindOf } from "../../../slack/membership.ts";
import {
  type Channel,
  type ChannelChange,
  findChannelById,
  insertChannel,
  lockChannel,
  updateChannel,
} from "./channels.ts";
import { DEFAULT_LIST, insertList } from "./lists.ts";
import { loadOpenRound } from "./round-cache.ts";

/** A transaction that holds one channel's lock. Every change keeps `channel` and `round` true. */
export interface ChannelTx extends Tx {
  readonly workspace: Workspace;
  channel: Channel;
  /** The open round. */
  round: Round | undefined;
}

/** A channel, by Slack's id. A request is one of these. */
export interface InChannel {
  readonly workspace: Workspace;
  readonly channel: string;
}

/** Work on a channel, with the inputs of everyone who asked for the same work in a row. */
interface Step extends InChannel {
  readonly work: (tx: ChannelTx, inputs: never[]) => Promise<unknown>;
  readonly inputs: never[];
  readonly addsChannel: boolean;
  readonly waiting: { resolve(result: unknown): void; reject(error: unknown): void }[];
}

/** More steps wait for the next batch, because every other query of SQLite waits for this one. */
const MAX_STEPS = 8;

/** The steps that wait in each lane of a workspace. A lane is here for as long as it is busy. */
const lanesOf = new WeakMap<Db, Map<string, Step[]>>();

/** Resolves after the commit. It stores the channel if it is new. */
export function inChannel<T>(where: InChannel, work: (tx: ChannelTx) => Promise<T>): Promise<T> {
  return joinQueue(where, work, undefined, true) as Promise<T>;
}

/**
 * Does nothing in a channel for which nothing is stored. Callers who wait with the same `work` share
 * one call of it, which gets all their inputs.
 */
export function inKnownChannel<T, Input = undefined>(
  where: InChannel,
  work: (tx: ChannelTx, inputs: Input[]) => Promise<T>,
  input?: Input,
): Promise<T | undefined> {
  return joinQueue(where, work, input, false) as Promise<T | undefined>;
}

/** For a round that was read earlier. It does nothing if the round has ended since. */
export async function inOpenRound<T>(
  workspace: Workspace,
  { id, channelId }: Pick<Round, "id" | "channelId">,
  work: (tx: ChannelTx, open: Round) => Promise<T>,
): Promise<T | undefined> {
  // Slack may have given the channel a new id.
  const channel = (await findChannelById(workspace.db, channelId))?.slackId;
  if (!channel) return undefined;
  return inKnownChannel({ workspace, channel }, async (tx) =>
    tx.round?.id === id ? work(tx, tx.round) : undefined,
  );
}

function joinQueue(
  { workspace, channel }: InChannel,
  work: Step["work"],
  input: unknown,
  addsChannel: boolean,
): Promise<unknown> {
  const { db } = workspace;
  const lanes = lanesOf.get(db) ?? new Map<string, Step[]>();
  lanesOf.set(db, lanes);
  // SQLite has one writer, so channels gain by sharing a commit. In PostgreSQL they run side by side.
  const lane = db.engine === "sqlite" ? "" : channel;
  const steps = lanes.get(lane) ?? [];
  if (!lanes.has(lane)) {
    lanes.set(lane, steps);
    void runLane(db, steps, () => lanes.delete(lane));
  }
  let step = steps.findLast((one) => one.channel === channel);
  if (step?.work !== work) {
    step = { workspace, channel, work, inputs: [], addsChannel, waiting: [] };
    steps.push(step);
  }
  step.inputs.push(input as never);
  return new Promise((resolve, reject) => step.waiting.push({ resolve, reject }));
}

async function runLane(db: Db, steps: Step[], onEmpty: () => void): Promise<void> {
  do {
    // SQLite blocks, so what arrived during the last commit is still waiting in the socket.
    await setImmediate();
    await runBatch(db, steps.splice(0, MAX_STEPS));
  } while (steps.length > 0);
  onEmpty();
}

/** A step that throws fails alone: the others are rolled back with it, and run again. */
async function runBatch(db: Db, steps: readonly Step[]): Promise<void> {
  let running: Step | undefined;
  try {
    const results = await transaction(db, async (tx) => {
      const locked = new Map<string, ChannelTx | undefined>();
      const done = new Map<Step, unknown>();
      for (running of steps) {
        const inside = await enter(tx, running, locked.get(running.channel));
        locked.set(running.channel, inside);
        done.set(running, inside && (await running.work(inside, running.inputs)));
      }
      running = undefined;
      return done;
    });
    for (const step of steps) for (const one of step.waiting) one.resolve(results.get(step));
  } catch (error) {
    const failed = running ? [running] : steps;
    for (const step of failed) for (const one of step.waiting) one.reject(error);
    const others = steps.filter((step) => !failed.includes(step));
    if (others.length > 0) await runBatch(db, others);
  }
}

/** `last` is what the batch's last step in this channel left. */
async function enter(tx: Tx, step: Step, last?: ChannelTx): Promise<ChannelTx | undefined> {
  const { workspace, channel, addsChannel } = step;
  const known = last
    ? { ...last, now: workspace.clock() }
    : await channelTx(workspace, tx, await lockChannel(tx, channel));
  if (!addsChannel) return known;
  // A request that waited for Slack during an uninstall must not store the workspace again.
  if (!workspace.services.workspaces.only && !(await findInstallation(tx)))
    throw new TokenError("app_uninstalled");
  const inside = known ?? (await channelTx(workspace, tx, await insertChannel(tx, channel)));
  const kind = recentKindOf(workspace, channel);
  const isPublic = kind === "public";
  if (inside && kind && (!inside.channel.hasBot || inside.channel.isPublic !== isPublic))
    await changeChannel(inside, { hasBot: true, isPublic });
  return inside;
}

/** For a channel whose lock `tx` holds. The time is read now, so that a channel's times only run forward. */
export async function channelTx(
  workspace: Workspace,
  tx: Tx,
  channel: Channel | undefined,
): Promise<ChannelTx | undefined> {
  const round = channel && (await loadOpenRound(tx, channel.id));
  return channel && { ...tx, workspace, channel, round, now: workspace.clock() };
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
