import type { SelectQueryBuilder } from "kysely";
import type { DealtCard, Round } from "../../../core/bingo/round.ts";
import {
  type Db,
  parseJson,
  selectFrom,
  slices,
  type Tx,
  updateWhere,
} from "../../../db/database.ts";
import type { Schema } from "../../../db/schema.ts";
import { LIVE_CARD, MANUAL_CANCELS, SQUARES } from "./stored-json.ts";

export type NewCard = Pick<DealtCard, "player" | "seat" | "terms" | "dealtAt" | "isPicked">;

/** All the round's cards, or only this player's. */
export async function loadCards(
  { kysely }: Db,
  round: Pick<Round, "id">,
  player?: string,
): Promise<DealtCard[]> {
  const rows = await kysely
    .selectFrom("cards")
    .select(["id", "player", "seat", "terms", "picked", "dealt_at", "by_hand", "has_left"])
    .select(["frozen_at", "live"])
    .where("round_id", "=", round.id)
    .$if(player !== undefined, (query) => query.where("player", "=", player ?? ""))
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
): Promise<DealtCard[]> {
  const ids = new Map<string, number>();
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
    const query = kysely.insertInto("cards").values(rows).returning(["player", "id"]);
    for (const { player, id } of await query.execute()) ids.set(player, id);
  }
  return cards.map((card) => ({
    ...card,
    id: ids.get(card.player) ?? 0,
    byHand: [],
    hasLeft: false,
  }));
}

export async function saveCard(tx: Tx, card: DealtCard): Promise<void> {
  const columns = {
    terms: JSON.stringify(card.terms),
    dealt_at: card.dealtAt,
    live: JSON.stringify(LIVE_CARD.parse(card)),
    by_hand: JSON.stringify(card.byHand),
    has_left: Number(card.hasLeft),
    frozen_at: card.frozenAt ?? null,
  };
  await updateWhere(tx, "cards", { id: card.id }, columns);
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

/** The channel's regulars, and whoever holds a card in it that is not frozen. */
export async function loadPlayersIn(db: Db, channelId: number): Promise<string[]> {
  const regulars = db.kysely.selectFrom("regulars").select("player");
  const rows = await db.kysely
    .selectFrom("cards")
    .select("player")
    .where("round_id", "in", roundsIn(db, channelId))
    .where("frozen_at", "is", null)
    .union(regulars.where("channel_id", "=", channelId))
    .execute();
  return rows.map(({ player }) => player);
}

/** Slack's ids of the channels in which this player is a regular or holds a card. */
export async function findChannelsOf(db: Db, player: string): Promise<string[]> {
  const held = selectFrom(db, "cards").select("round_id").where("player", "=", player);
  const ids = selectFrom(db, "rounds")
    .select("channel_id")
    .where("id", "in", held)
    .union(selectFrom(db, "regulars").select("channel_id").where("player", "=", player));
  const rows = await selectFrom(db, "channels").select("slack_id").where("id", "in", ids).execute();
  return rows.map(({ slack_id }) => slack_id);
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
