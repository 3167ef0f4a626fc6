import { randomUUID } from "node:crypto";
import type { Selectable, SelectQueryBuilder } from "kysely";
import type { Counts } from "../core/bingo/counts.ts";
import type { Round } from "../core/bingo/round.ts";
import type { Schema } from "./schema.ts";
import type { Session, Transaction } from "./store.ts";

/** With the round's list and rules, this is all it takes to deal its cards again. */
export interface Deal {
  readonly seed: string;
  readonly counts: Counts;
}

type NewRound = Pick<
  Round,
  | "channelId"
  | "listId"
  | "listChangedBy"
  | "rules"
  | "openedBy"
  | "isScheduled"
  | "openedAt"
  | "endsAt"
>;

type RoundChange = Partial<
  Pick<
    Round,
    "endsAt" | "pauses" | "opening" | "playersDealt" | "boardVersion" | "outcome" | "endedBy"
  >
> & { endedAt?: number; stoppedSchedule?: boolean };

const COLUMNS = [
  "id",
  "channel_id",
  "list_id",
  "list_changed_by",
  "rules",
  "opened_by",
  "scheduled",
  "opened_at",
  "ends_at",
  "pauses",
  "opening_ts",
  "players_dealt",
  "board_version",
  "outcome",
  "ended_by",
  "stopped_schedule",
] as const;

type Row = Pick<Selectable<Schema["rounds"]>, (typeof COLUMNS)[number]>;

function toRound(row: Row): Round {
  return {
    id: row.id,
    channelId: row.channel_id,
    listId: row.list_id,
    listChangedBy: row.list_changed_by,
    rules: JSON.parse(row.rules),
    openedBy: row.opened_by,
    isScheduled: row.scheduled === 1,
    openedAt: row.opened_at,
    endsAt: row.ends_at,
    pauses: JSON.parse(row.pauses),
    opening: row.opening_ts,
    playersDealt: row.players_dealt,
    boardVersion: row.board_version,
    outcome: row.outcome,
    endedBy: row.ended_by,
    stoppedSchedule: row.stopped_schedule === 1,
  };
}

function rounds({ db, team }: Session): SelectQueryBuilder<Schema, "rounds", Row> {
  return db.selectFrom("rounds").select(COLUMNS).where("team", "=", team);
}

export async function roundById(session: Session, id: number): Promise<Round | undefined> {
  const row = await rounds(session).where("id", "=", id).executeTakeFirst();
  return row && toRound(row);
}

export async function openRounds(
  session: Session,
  channelIds: readonly number[],
): Promise<Round[]> {
  if (channelIds.length === 0) return [];
  const query = rounds(session).where("channel_id", "in", channelIds).where("ended_at", "is", null);
  return (await query.execute()).map(toRound);
}

export async function openRound(session: Session, channelId: number): Promise<Round | undefined> {
  return (await openRounds(session, [channelId]))[0];
}

/** The open rounds in which this player holds a card, whether or not they have left. */
export async function openRoundsOf(session: Session, player: string): Promise<Round[]> {
  const held = session.db
    .selectFrom("cards")
    .select("round_id")
    .where("team", "=", session.team)
    .where("player", "=", player);
  const query = rounds(session).where("id", "in", held).where("ended_at", "is", null).orderBy("id");
  return (await query.execute()).map(toRound);
}

export async function insertRound(tx: Transaction, round: NewRound, deal: Deal): Promise<Round> {
  const row = await tx.db
    .insertInto("rounds")
    .values({
      team: tx.team,
      channel_id: round.channelId,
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
    .returning(COLUMNS)
    .executeTakeFirstOrThrow();
  return toRound(row);
}

export async function loadDeal({ db }: Session, round: Round): Promise<Deal> {
  const { seed, counts } = await db
    .selectFrom("rounds")
    .select(["seed", "counts"])
    .where("id", "=", round.id)
    .executeTakeFirstOrThrow();
  return { seed, counts: JSON.parse(counts) };
}

export async function updateRound(
  { db }: Session,
  round: Round,
  change: RoundChange,
): Promise<Round> {
  await db
    .updateTable("rounds")
    .set({
      ends_at: change.endsAt,
      pauses: change.pauses && JSON.stringify(change.pauses),
      paused: change.pauses && Number(change.pauses.some((pause) => pause.to === undefined)),
      opening_ts: change.opening,
      players_dealt: change.playersDealt,
      board_version: change.boardVersion,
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
export function outdateBoard(tx: Transaction, round: Round, also?: RoundChange): Promise<Round> {
  return updateRound(tx, round, { ...also, boardVersion: randomUUID() });
}
