import type { Round } from "../../core/bingo/round.ts";
import { type CardPost, findCardPost, saveCardPost } from "../../store/cards.ts";
import { channelById } from "../../store/channels.ts";
import { updateRound } from "../../store/rounds.ts";
import type { Game } from "../game.ts";
import type { CardState } from "./card-state.ts";

// Where things are in Slack, which only the sender needs and learns.

export async function slackIdOf({ store }: Game, channelId: number): Promise<string | undefined> {
  return (await channelById(store, channelId))?.slackId;
}

export async function noteOpening({ store }: Game, round: Round, opening: string): Promise<void> {
  await updateRound(store, round, { opening });
}

export function livePostOf(
  { store }: Game,
  { standing }: CardState,
): Promise<CardPost | undefined> {
  return findCardPost(store, standing.card.id);
}

export function noteLivePost(
  { store }: Game,
  { standing }: CardState,
  post: CardPost,
): Promise<void> {
  return saveCardPost(store, standing.card.id, post);
}
