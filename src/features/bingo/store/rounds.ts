import { randomUUID } from "node:crypto";
import type { ExpressionOrFactory, SqlBool } from "kysely";
import type { Counts } from "../../../core/bingo/counts.ts";
import type { Outcome, Round } from "../../../core/bingo/round.ts";
import { type Db, parseJson, selectFrom, type Tx } from "../../../db/database.ts";
import type { Schema } from "../../../db/schema.ts";
import { type Channel, findChannelById, gapOf } from "./channels.ts";
import { CLAIM_POSTS, COUNTS, PAUSES, RULES } from "./stored-json.ts";

/** With the round's list and rules, this is all it takes to deal its cards again. */
interface Deal {
  readonly seed: string;
  readonly counts: Counts;
}

type Opening = "openedBy" | "isScheduled" | "openedAt" | "endsAt";
type NewRound = Pick<Round, "channelId" | "listId" | "listChangedBy" | "rules" | Opening>;

type RoundChange = Partial<Omit<Round, keyof NewRound> & { endsAt: number; endedAt: number }>;

// The seed and the counts are left out, because only the dealer needs them.
async function findRounds(
  db: Db,
  filter: ExpressionOrFactory<Schema, "rounds", SqlBool>,
): Promise<Round[]> {
  const rows = await selectFrom(db, "rounds")
    .select(["id", "channel_id as channelId", "list_id as listId", "rules", "pauses", "outcome"])
    .select(["list_changed_by as listChangedBy", "opened_by as openedBy", "ended_by as endedBy"])
    .select(["opened_at as openedAt", "ends_at as endsAt", "scheduled", "stopped_schedule"])
    .select(["opening_ts as opening", "result_ts as result", "players_dealt as playersDealt"])
    .select(["board_version as boardVersion", "gap_from", "gap_at", "held_until as heldUntil"])
    .select(["number", "progress", "progress_at as progressAt", "claim_posts"])
    .where(filter)
    .orderBy("id")
    .execute();
  return rows.map(({ scheduled, stopped_schedule, gap_from, gap_at, claim_posts, ...row }) => ({
    ...row,
    claimPosts: claim_posts === null ? [] : parseJson(CLAIM_POSTS, claim_posts),
    rules: parseJson(RULES, row.rules),
    pauses: parseJson(PAUSES, row.pauses),
    outcome: row.outcome as Outcome | null,
    isScheduled: scheduled === 1,
    gap: gapOf(gap_from, gap_at),
    stoppedSchedule: stopped_schedule === 1,
  }));
}

export async function findRound(db: Db, id: number): Promise<Round | undefined> {
  return (await findRounds(db, (eb) => eb("id", "=", id)))[0];
}

export async function findOpenRounds(db: Db, channelIds: readonly number[]): Promise<Round[]> {
  if (channelIds.length === 0) return [];
  return findRounds(db, (eb) => eb("channel_id", "in", channelIds).and("ended_at", "is", null));
}

export async function findOpenRound(db: Db, channelId: number): Promise<Round | undefined> {
  return (await findOpenRounds(db, [channelId]))[0];
}

/** By Slack's id of their channel. */
export async function findOpenRoundsIn(
  db: Db,
  slackIds: readonly string[],
): Promise<Map<string, Round | undefined>> {
  const query = selectFrom(db, "channels").select(["id", "slack_id"]);
  const channels = await query.where("slack_id", "in", slackIds).execute();
  const rounds = await findOpenRounds(
    db,
    channels.map(({ id }) => id),
  );
  return new Map(
    channels.map(({ id, slack_id }) => [slack_id, rounds.find((one) => one.channelId === id)]),
  );
}

export async function findOpenRoundIn(db: Db, slackId: string): Promise<Round | undefined> {
  return (await findOpenRoundsIn(db, [slackId])).get(slackId);
}

/** Those of these rounds that are open. */
export async function findOpenRoundIds(db: Db, ids: readonly number[]): Promise<number[]> {
  if (ids.length === 0) return [];
  const open = selectFrom(db, "rounds").select("id").where("ended_at", "is", null);
  return (await open.where("id", "in", ids).execute()).map(({ id }) => id);
}

export async function findRoundInChannel(
  db: Db,
  id: number,
): Promise<{ round: Round; channel: Channel } | undefined> {
  const round = await findRound(db, id);
  const channel = round && (await findChannelById(db, round.channelId));
  return round && channel && { round, channel };
}

export async function findLatestRound(db: Db, channelId: number): Promise<Round | undefined> {
  const latest = selectFrom(db, "rounds")
    .select((eb) => eb.fn.max("id").as("id"))
    .where("channel_id", "=", channelId);
  return (await findRounds(db, (eb) => eb("id", "=", latest)))[0];
}

/** The open rounds in which this player holds a card, whether or not they have left. */
export async function findOpenRoundsOf(db: Db, player: string): Promise<Round[]> {
  const held = selectFrom(db, "cards").select("round_id").where("player", "=", player);
  return findRounds(db, (eb) => eb("id", "in", held).and("ended_at", "is", null));
}

export async function insertRound(tx: Tx, round: NewRound, deal: Deal): Promise<Round> {
  const { rounds_opened: number } = await tx.kysely
    .updateTable("channels")
    // A live round does not explain the ordinary game, so it does not count as the first.
    .set((eb) => ({ rounds_opened: eb("rounds_opened", "+", round.rules.isLive ? 0 : 1) }))
    .where("id", "=", round.channelId)
    .returning("rounds_opened")
    .executeTakeFirstOrThrow();
  const { id } = await tx.kysely
    .insertInto("rounds")
    .values({
      team: tx.team,
      channel_id: round.channelId,
      number,
      list_id: round.listId,
      list_changed_by: round.listChangedBy,
      rules: JSON.stringify(round.rules),
      seed: deal.seed,
      counts: JSON.stringify(deal.counts),
      opened_by: round.openedBy,
      scheduled: Number(round.isScheduled),
      opened_at: round.openedAt,
      ends_at: round.endsAt,
      board_version: randomUUID(),
    })
    .returning("id")
    .executeTakeFirstOrThrow();
  return (await findRound(tx, id)) as Round;
}

export async function loadDeal({ kysely }: Db, round: Round): Promise<Deal> {
  const { seed, counts } = await kysely
    .selectFrom("rounds")
    .select(["seed", "counts"])
    .where("id", "=", round.id)
    .executeTakeFirstOrThrow();
  return { seed, counts: parseJson(COUNTS, counts) };
}

export async function updateRound<R extends Pick<Round, "id">>(
  { kysely }: Db,
  round: R,
  change: RoundChange,
): Promise<R> {
  await kysely
    .updateTable("rounds")
    .set({
      ends_at: change.endsAt,
      pauses: change.pauses && JSON.stringify(change.pauses),
      paused: change.pauses && Number(change.pauses.some((pause) => pause.to === undefined)),
      opening_ts: change.opening,
      result_ts: change.result,
      players_dealt: change.playersDealt,
      board_version: change.boardVersion,
      held_until: change.heldUntil,
      progress: change.progress,
      progress_at: change.progressAt,
      claim_posts: change.claimPosts && JSON.stringify(change.claimPosts),
      ended_at: change.endedAt,
      outcome: change.outcome,
      ended_by: change.endedBy,
      stopped_schedule: change.stoppedSchedule ? 1 : undefined,
    })
    .where("id", "=", round.id)
    .execute();
  return { ...round, ...change };
}

/**
 * Must follow every change to a round's cards. The version is random rather than a counter, so
 * that a board cached by a transaction that rolled back can never match a later one.
 */
export function outdateBoard<R extends Pick<Round, "id">>(
  tx: Tx,
  round: R,
  also?: RoundChange,
): Promise<R> {
  return updateRound(tx, round, { ...also, boardVersion: randomUUID() });
}
