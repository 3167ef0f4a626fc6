import { removeRegular } from "../../store/people.ts";
import { type Actor, type Game, inKnownChannel, type Turn } from "../game.ts";
import { changeCard } from "./card-changes.ts";
import { currentRound } from "./closing.ts";

/** What the player left: this round, only the regulars, or nothing at all. */
export type Left = "round" | "regulars" | "nothing";

export async function leaveRound(game: Game, { channel, user }: Actor): Promise<Left> {
  return (await inKnownChannel(game, channel, (turn) => leave(turn, user))) ?? "nothing";
}

export async function leave(turn: Turn, player: string): Promise<Left> {
  const wasRegular = await removeRegular(turn.tx, turn.channel.id, player);
  const round = await currentRound(turn);
  const card = round && (await turn.game.cache.board(turn.tx, round)).standingOf(player)?.card;
  if (!round || !card || card.hasLeft) return wasRegular ? "regulars" : "nothing";
  await changeCard(turn, round, { ...card, hasLeft: true });
  return "round";
}
