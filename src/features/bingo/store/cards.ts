import type { SelectQueryBuilder } from "kysely";
import type { DealtCard, Round } from "../../../core/bingo/round.ts";
import { type Db, parseJson, slices, type Tx } from "../../../db/database.ts";
import type { Schema } from "../../../db/schema.ts";
import type { Posted } from "../../../slack/posts.ts";
import { LIVE_CARD, MANUAL_CANCELS, SQUARES } from "./stored-json.ts";

export type NewCard = Pick<DealtCard, "player" | "seat" | "terms" | "dealtAt" | "isPicked">;

/** All the round's cards, or only those of these players. */
export async function loadCards(
  { kysely }: Db,
  round: Round,
  players?: readonly string[],
): Promise<DealtCard[]> {
  const rows = await kysely
    .selectFrom("cards")
    .select(["id", "player", "seat", "terms", "picked", "dealt_at", "by_hand", "has_left"])
    .select(["frozen_at", "live"])
    .where("round_id", "=", round.id)
    .$if(players !== undefined, (query) => query.where("player", "in", players ?? []))
    .orderBy("seat")
    .execute();
  return rows.map(({ picked, dealt_at, by_hand, has_left, frozen_at, live, ...row }) => ({
    ...row,
    ...(live !== null && parseJson(LIVE_CARD, live)),
    terms: parseJson(SQUARES, row.terms),
    isPicked: picked === 1,
    dealtAt: dealt_at,
    byHand: parseJson(MANUAL_CANCELS, by_hand),
    hasLeft: has_left === 1,
    frozenAt: frozen_at ?? undefined,
  }));
}

export async function insertCards(
  { kysely, team }: Tx,
  round: Round,
  cards: readonly NewCard[],
): Promise<void> {
  for (const slice of slices(cards)) {
    const rows = slice.map((card) => ({
      team,
      round_id: round.id,
      player: card.player,
      seat: card.seat,
      terms: JSON.stringify(card.terms),
      picked: Number(card.isPicked),
      dealt_at: card.dealtAt,
    }));
    await kysely.insertInto("cards").values(rows).execute();
  }
}

export async function saveCard({ kysely }: Tx, card: DealtCard): Promise<void> {
  await kysely
    .updateTable("cards")
    .set({
      terms: JSON.stringify(card.terms),
      dealt_at: card.dealtAt,
      live: JSON.stringify(LIVE_CARD.parse(card)),
      by_hand: JSON.stringify(card.byHand),
      has_left: Number(card.hasLeft),
      frozen_at: card.frozenAt ?? null,
    })
    .where("id", "=", card.id)
    .execute();
}

function roundsIn(
  { kysely }: Db,
  channelId: number,
): SelectQueryBuilder<Schema, "rounds", { id: number }> {
  return kysely.selectFrom("rounds").select("id").where("channel_id", "=", channelId);
}

/** Takes a player's cards in one channel out of play. Returns the rounds of those that it froze. */
export async function freezeCards(
  tx: Tx,
  channelId: number,
  player: string,
  at: number,
): Promise<number[]> {
  const rows = await tx.kysely
    .updateTable("cards")
    .set({ has_left: 1, frozen_at: Math.floor(at) })
    .where("player", "=", player)
    .where("frozen_at", "is", null)
    .where("round_id", "in", roundsIn(tx, channelId))
    .returning("round_id")
    .execute();
  return rows.map(({ round_id }) => round_id);
}

/** The channel's regulars, and whoever holds a card in it. */
export async function loadPeopleIn(db: Db, channelId: number): Promise<Set<string>> {
  const cards = db.kysely.selectFrom("cards").select("player").distinct();
  const rows = await cards.where("round_id", "in", roundsIn(db, channelId)).execute();
  return new Set([...rows.map(({ player }) => player), ...(await loadRegulars(db, channelId))]);
}

/** Returns the players of those cards that this changed. */
export async function setNudged(
  { kysely }: Db,
  cards: readonly DealtCard[],
  isNudged: boolean,
): Promise<string[]> {
  const ids = cards.map(({ id }) => id);
  const query = kysely
    .updateTable("cards")
    .set({ nudged: Number(isNudged) })
    .where("id", "in", ids)
    .where("nudged", "=", Number(!isNudged));
  return (await query.returning("player").execute()).map(({ player }) => player);
}

export async function findCardPost({ kysely }: Db, cardId: number): Promise<Posted | undefined> {
  const query = kysely.selectFrom("cards").select(["dm_channel", "dm_ts"]).where("id", "=", cardId);
  const row = await query.executeTakeFirst();
  return row?.dm_channel && row.dm_ts ? { channel: row.dm_channel, ts: row.dm_ts } : undefined;
}

export async function saveCardPost({ kysely }: Db, cardId: number, post: Posted): Promise<void> {
  await kysely
    .updateTable("cards")
    .set({ dm_channel: post.channel, dm_ts: post.ts })
    .where("id", "=", cardId)
    .execute();
}

/** A channel's regulars are dealt into its scheduled rounds. */
export async function loadRegulars({ kysely }: Db, channelId: number): Promise<string[]> {
  const query = kysely.selectFrom("regulars").select("player").where("channel_id", "=", channelId);
  return (await query.orderBy("player").execute()).map((row) => row.player);
}

export async function addRegular(
  { kysely, team }: Tx,
  channelId: number,
  player: string,
): Promise<void> {
  await kysely
    .insertInto("regulars")
    .values({ team, channel_id: channelId, player })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Returns whether they were one. */
export async function removeRegular(
  { kysely }: Tx,
  channelId: number,
  player: string,
): Promise<boolean> {
  const query = kysely
    .deleteFrom("regulars")
    .where("channel_id", "=", channelId)
    .where("player", "=", player);
  return (await query.executeTakeFirstOrThrow()).numDeletedRows > 0;
}
