import type { Board, Sighting } from "../../core/bingo/board.ts";
import type { DealtCard, Round } from "../../core/bingo/round.ts";
import type { Intent } from "../../core/intent.ts";
import { outdateBoard } from "../../store/rounds.ts";
import {
  deleteSighting,
  insertSightings,
  type MessageRecord,
  messageVersions,
  saveMessages,
  sightingsOf,
} from "../../store/sightings.ts";
import type { Turn } from "../game.ts";
import { enqueue } from "../outbox/enqueue.ts";
import { settingsOf } from "./channel-setup.ts";
import { settleWins } from "./closing.ts";
import { redrawCards } from "./redraws.ts";

export interface HeardMessage
  extends MessageRecord,
    Pick<Sighting, "thread" | "speaker" | "at" | "editedAt"> {
  readonly terms: readonly number[];
  /** False for an edit made in a pause, or by someone no longer heard. It may only take terms away. */
  readonly canAdd: boolean;
}

/** For each card, the terms that one message cancelled on it. */
type Cancels = Map<DealtCard, number[]>;

/** Brings a round's sightings in line with these messages, and acts on what that does to cards. */
export async function recordMessages(
  turn: Turn,
  openRound: Round,
  heard: readonly HeardMessage[],
): Promise<void> {
  const { game, tx } = turn;
  const known = await messageVersions(
    tx,
    openRound.id,
    heard.map(({ id }) => id),
  );
  const messages = heard.filter(({ id, version }) => version > (known.get(id) ?? -1));
  if (messages.length === 0) return;

  const revised = messages.filter(({ id }) => known.has(id));
  const earlier = await sightingsOf(
    tx,
    openRound.id,
    revised.map(({ id }) => id),
  );
  const changed = await withdrawSightings(turn, openRound, earlier, revised);
  let round = changed.size > 0 ? await outdateBoard(tx, openRound) : openRound;

  const board = await game.cache.takeBoard(tx, round);
  const sightings: Sighting[] = [];
  const notices: Intent[] = [];
  let isWon = false;
  // In the order of writing, and no further than the first win: later talk must not share it.
  for (const message of messages.toSorted((a, b) => a.at - b.at)) {
    const fresh = newSightings(message, earlier);
    const { touched, cancels } = applySightings(board, fresh);
    sightings.push(...fresh);
    for (const card of touched) changed.set(card.player, card);
    isWon = [...touched].some((card) => board.standingOf(card.player)?.hasWon);
    notices.push(...noticesFor(turn, round, board, message, cancels));
    if (isWon) break;
  }

  const quiet = game.quiet
    .take(round.id)
    .filter((quiet) => !heard.some(({ id }) => id === quiet.id));
  await saveMessages(tx, round.id, [...quiet, ...messages]);
  await insertSightings(tx, round.id, sightings);
  if (changed.size > 0) round = await outdateBoard(tx, round);
  game.cache.keepBoard(round, board);

  await enqueue(turn, notices);
  if (isWon) await settleWins(turn, round);
  else
    await redrawCards(
      turn,
      round,
      [...changed.values()].filter((card) => !card.hasLeft),
    );
}

/** Deletes the sightings that edits and deletions took back. Returns the cards that rested on one. */
async function withdrawSightings(
  { game, tx }: Turn,
  round: Round,
  earlier: readonly Sighting[],
  revised: readonly HeardMessage[],
): Promise<Map<string, DealtCard>> {
  const gone = earlier.filter(
    ({ message, term }) => !revised.some(({ id, terms }) => id === message && terms.includes(term)),
  );
  if (gone.length === 0) return new Map();
  const board = await game.cache.board(tx, round);
  const resting = gone.flatMap((sighting) => board.restingOn(sighting));
  for (const sighting of gone) await deleteSighting(tx, round.id, sighting);
  return new Map(resting.map((card) => [card.player, card]));
}

function newSightings(message: HeardMessage, earlier: readonly Sighting[]): Sighting[] {
  const { id, thread, speaker, at, editedAt } = message;
  return (message.canAdd ? message.terms : [])
    .filter((term) => !earlier.some((old) => old.message === id && old.term === term))
    .map((term) => ({ term, message: id, thread, speaker, at, editedAt }));
}

function applySightings(
  board: Board<DealtCard>,
  sightings: readonly Sighting[],
): { touched: Set<DealtCard>; cancels: Cancels } {
  const cancels: Cancels = new Map();
  const touched = sightings.flatMap((sighting) =>
    board.hear(sighting, (card) => {
      if (!card.hasLeft) cancels.set(card, [...(cancels.get(card) ?? []), sighting.term]);
    }),
  );
  return { touched: new Set(touched), cancels };
}

function noticesFor(
  { channel }: Turn,
  round: Round,
  board: Board<DealtCard>,
  { id, thread, speaker }: HeardMessage,
  cancels: Cancels,
): Intent[] {
  const notices: Intent[] = [];
  if (cancels.size > 0 && settingsOf(channel).reactions === "on") {
    notices.push({ kind: "reaction", channelId: channel.id, message: id });
  }
  for (const [card, terms] of cancels) {
    const standing = board.standingOf(card.player);
    if (!standing || standing.hasWon) continue;
    const to = { roundId: round.id, user: card.player };
    if (
      standing.line?.squares.some((square) => terms.some((term) => card.terms[square] === term))
    ) {
      notices.push({ kind: "nudge", ...to });
    } else if (round.rules["own-words"] === "solo" && speaker === card.player) {
      notices.push({ kind: "own-words-note", ...to, thread, terms });
    }
  }
  return notices;
}
