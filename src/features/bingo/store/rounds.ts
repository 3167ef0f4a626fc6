import { randomUUID } from "node:crypto";
import type { ExpressionOrFactory, SqlBool } from "kysely";
import type { Counts } from "../../../core/bingo/counts.ts";
import {
  type ChatRound,
  type LiveRound,
  type Outcome,
  pausedAt,
  type Round,
} from "../../../core/bingo/round.ts";
import { type Db, parseJson, selectFrom, type Tx } from "../../../db/database.ts";
import type { Columns, Schema } from "../../../db/schema.ts";
import { type Channel, findChannelById } from "./channels.ts";
import { COUNTS, LIVE_ROUND, PAUSES, RULES } from "./stored-json.ts";

/** With the round's list and rules, this is all it takes to deal its cards again. */
interface Deal {
  readonly seed: string;
  readonly counts: Counts;
}

type Opening = "kind" | "listId" | "rules" | "openedBy" | "endsAt";

export type NewRound =
  | Pick<ChatRound, Opening | "number" | "listChangedBy" | "isScheduled" | "follows">
  | Pick<LiveRound, Opening | "claimPosts" | "lines" | "interrupted">;

// The seed and the counts are left out, because only the dealer needs them.
async function findRounds(
  db: Db,
  filter: ExpressionOrFactory<Schema, "rounds", SqlBool>,
): Promise<Round[]> {
  const rows = await selectFrom(db, "rounds")
    .select(["id", "channel_id as channelId", "list_id as listId", "rules", "pauses", "outcome"])
    .select(["opened_by as openedBy", "opened_at as openedAt", "ends_at as endsAt", "version"])
    .select(["players_dealt as playersDealt", "held_until as heldUntil", "ended_at as endedAt"])
    .select(["ended_by as endedBy", "live", "number", "list_changed_by", "scheduled", "follows"])
    .select(["rests", "looks_back"])
    .where(filter)
    .orderBy("id")
    .execute();
  return rows.map((row): Round => {
    const { live, number, list_changed_by, scheduled, follows, rests, looks_back, ...rest } = row;
    const round = {
      ...rest,
      rules: parseJson(RULES, row.rules),
      pauses: parseJson(PAUSES, row.pauses),
      outcome: row.outcome as Outcome | null,
    };
    if (live !== null) return { ...round, kind: "live", ...parseJson(LIVE_ROUND, live) };
    return {
      ...round,
      kind: "chat",
      number,
      listChangedBy: list_changed_by,
      isScheduled: scheduled === 1,
      follows,
      rests: rests === 1,
      looksBack: looks_back === 1,
    };
  });
}

export async function findRound(db: Db, id: number): Promise<Round | undefined> {
  return (await findRounds(db, (eb) => eb("id", "=", id)))[0];
}

export async function findOpenRoundIn(db: Db, slackId: string): Promise<Round | undefined> {
  const id = selectFrom(db, "channels").select("id").where("slack_id", "=", slackId);
  return (await findRounds(db, (eb) => eb("channel_id", "=", id).and("ended_at", "is", null)))[0];
}

export async function findRoundInChannel(
  db: Db,
  id: number,
): Promise<{ round: Round; channel: Channel } | undefined> {
  const round = await findRound(db, id);
  const channel = round && (await findChannelById(db, round.channelId));
  return round && channel && { round, channel };
}

/** The channel's latest round, or the latest in which this player held a card. */
export async function findLatestRound(
  db: Db,
  channelId: number,
  player?: string,
): Promise<Round | undefined> {
  let latest = selectFrom(db, "rounds")
    .select((eb) => eb.fn.max("id").as("id"))
    .where("channel_id", "=", channelId);
  if (player) latest = latest.where("id", "in", roundsOf(db, player));
  return (await findRounds(db, (eb) => eb("id", "=", latest)))[0];
}

/** The open rounds in which this player holds a card, whether or not they have left. */
export function findOpenRoundsOf(db: Db, player: string): Promise<Round[]> {
  return findRounds(db, (eb) => eb("id", "in", roundsOf(db, player)).and("ended_at", "is", null));
}

function roundsOf(db: Db, player: string) {
  return selectFrom(db, "cards").select("round_id").where("player", "=", player);
}

/** The round opens now. */
export async function insertRound(
  tx: Tx,
  channelId: number,
  round: NewRound,
  deal: Deal,
): Promise<Round> {
  const { id } = await tx.kysely
    .insertInto("rounds")
    .values({
      team: tx.team,
      channel_id: channelId,
      list_id: round.listId,
      rules: JSON.stringify(RULES.parse(round.rules)),
      seed: deal.seed,
      counts: JSON.stringify(deal.counts),
      opened_by: round.openedBy,
      opened_at: tx.now,
      ends_at: round.endsAt,
      version: randomUUID(),
      ...(round.kind === "live"
        ? { scheduled: 0, live: JSON.stringify(LIVE_ROUND.parse(round)) }
        : {
            number: round.number,
            list_changed_by: round.listChangedBy,
            scheduled: Number(round.isScheduled),
            follows: round.follows,
          }),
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

/**
 * Saves the round under a new version. That is random rather than a counter, so that what a
 * transaction cached before it rolled back can never match a later one.
 */
export async function saveRound<R extends Round>({ kysely }: Tx, round: R): Promise<R> {
  const columns: Columns<"rounds"> & { version: string } = {
    version: randomUUID(),
    opened_at: round.openedAt,
    ends_at: round.endsAt,
    pauses: JSON.stringify(round.pauses),
    paused_at: pausedAt(round) ?? null,
    players_dealt: round.playersDealt,
    held_until: round.heldUntil,
    ended_at: round.endedAt,
    outcome: round.outcome,
    ended_by: round.endedBy,
    ...(round.kind === "live"
      ? { live: JSON.stringify(LIVE_ROUND.parse(round)) }
      : { rests: Number(round.rests), looks_back: Number(round.looksBack) }),
  };
  await kysely.updateTable("rounds").set(columns).where("id", "=", round.id).execute();
  return { ...round, version: columns.version };
}
