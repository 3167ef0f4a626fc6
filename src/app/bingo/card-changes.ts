import type { DealtCard, Round } from "../../core/bingo/round.ts";
import { saveCard } from "../../store/cards.ts";
import { outdateBoard } from "../../store/rounds.ts";
import type { Turn } from "../game.ts";
import { redrawCards } from "./redraws.ts";

/** Saves what a player did to their card, and returns the round with its board outdated. */
export async function changeCard(turn: Turn, round: Round, card: DealtCard): Promise<Round> {
  await saveCard(turn.tx, card);
  await redrawCards(turn, round, [card]);
  return outdateBoard(turn.tx, round);
}
