import type { DealtCard, Round } from "../core/bingo/round.ts";
import { type Session, slices, type Transaction } from "./store.ts";

export interface NewCard extends Pick<DealtCard, "player" | "terms" | "dealtAt" | "isPicked"> {
  readonly seat: number;
}

/** Where a card's live copy stands. */
export interface CardPost {
  readonly channel: string;
  readonly ts: string;
}

export async function cardsOf({ db }: Session, round: Round): Promise<DealtCard[]> {
  const rows = await db
    .selectFrom("cards")
    .select(["id", "player", "terms", "picked", "dealt_at", "by_hand", "has_left"])
    .where("round_id", "=", round.id)
    .orderBy("seat")
    .execute();
  return rows.map((row) => ({
    id: row.id,
    player: row.player,
    terms: JSON.parse(row.terms),
    isPicked: row.picked === 1,
    dealtAt: row.dealt_at,
    byHand: JSON.parse(row.by_hand),
    hasLeft: row.has_left === 1,
  }));
}

export async function insertCards(
  { db, team }: Transaction,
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
    await db.insertInto("cards").values(rows).execute();
  }
}

export async function saveCard({ db }: Transaction, card: DealtCard): Promise<void> {
  await db
    .updateTable("cards")
    .set({ by_hand: JSON.stringify(card.byHand), has_left: Number(card.hasLeft) })
    .where("id", "=", card.id)
    .execute();
}

export async function findCardPost({ db }: Session, cardId: number): Promise<CardPost | undefined> {
  const query = db.selectFrom("cards").select(["dm_channel", "dm_ts"]).where("id", "=", cardId);
  const row = await query.executeTakeFirst();
  return row?.dm_channel && row.dm_ts ? { channel: row.dm_channel, ts: row.dm_ts } : undefined;
}

export async function saveCardPost({ db }: Session, cardId: number, post: CardPost): Promise<void> {
  await db
    .updateTable("cards")
    .set({ dm_channel: post.channel, dm_ts: post.ts })
    .where("id", "=", cardId)
    .execute();
}
