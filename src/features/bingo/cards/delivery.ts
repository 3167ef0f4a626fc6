// A player's card is kept up to date in their DM, and in their Home tab.

import { z } from "zod";
import type { Card } from "../../../core/bingo/board.ts";
import type { Round } from "../../../core/bingo/round.ts";
import { HOUR } from "../../../core/time.ts";
import { type Tx, transaction } from "../../../db/database.ts";
import { enqueue, NOTHING_SENT, PRIORITY } from "../../../jobs/job.ts";
import { defineJob, type Workspace } from "../../../runtime/feature.ts";
import { findFlagged, savePerson } from "../../../runtime/people.ts";
import { findPost, postOnce, updatePost } from "../../../slack/posts.ts";
import { findCardPost, type NewCard, saveCardPost } from "../store/cards.ts";
import { findCardState, loadOpenCards } from "../store/reports.ts";
import { loadBoard } from "../store/round-cache.ts";
import { cardMessage, homeView } from "./card-view.ts";

export const CARD_IDS = z.object({ roundId: z.number(), user: z.string() });

const cardLane = ({ roundId, user }: z.output<typeof CARD_IDS>): string =>
  `card:${roundId}:${user}`;

/** This many cards of a round may get a higher priority. */
const MAX_URGENT_CARDS = 10;

export const CARD_UPDATES_PER_MINUTE = 45;

const REDRAW = { priority: PRIORITY.redraw, lifetime: HOUR, method: "chat.update" };

const postCard = defineJob({
  name: "post-card",
  payload: CARD_IDS,
  lane: cardLane,
  priority: PRIORITY.card,
  method: "chat.postMessage",
  // Slack allows "several hundred" posts a minute. Cards leave most of those to the results.
  perMinute: 100,
  async run(workspace, job) {
    const { db, identity } = workspace;
    const state = await findCardState(workspace, job.payload.roundId, job.payload.user);
    if (!state || (await findCardPost(db, state.standing.card.id))) return NOTHING_SENT;
    const to = { channel: job.payload.user };
    // A card that is out of play is not worth a notification, but one that was sent must be redrawn.
    const post =
      state.round.outcome === null && state.standing.card.frozenAt === undefined
        ? await postOnce(workspace, job, to, cardMessage(state, identity.workspaceUrl))
        : job.mayHaveBeenSent && (await findPost(workspace, job, to));
    if (!post) return NOTHING_SENT;
    await saveCardPost(db, state.standing.card.id, post);
    return undefined;
  },
});

const redrawCard = defineJob({
  ...REDRAW,
  name: "redraw-card",
  payload: CARD_IDS,
  lane: cardLane,
  merges: true,
  perMinute: CARD_UPDATES_PER_MINUTE,
  async run(workspace, { payload }) {
    const state = await findCardState(workspace, payload.roundId, payload.user);
    const post = state && (await findCardPost(workspace.db, state.standing.card.id));
    if (!state || !post) return NOTHING_SENT;
    await updatePost(workspace, post, cardMessage(state, workspace.identity.workspaceUrl));
    return undefined;
  },
});

const redrawHome = defineJob({
  ...REDRAW,
  name: "redraw-home",
  payload: z.object({ user: z.string() }),
  lane: ({ user }) => `home:${user}`,
  merges: true,
  method: "views.publish",
  perMinute: 90,
  run: (workspace, { payload }) => publishHome(workspace, payload.user),
});

export const cardJobs = [postCard, redrawCard, redrawHome];

/** Smaller rounds go first, so that a large round does not hold up another channel. */
export function bySize({ playersDealt }: Round): { rank: number } {
  return { rank: playersDealt };
}

/** `round` is as it was before these cards were dealt. */
export async function sendCards(tx: Tx, round: Round, cards: readonly NewCard[]): Promise<void> {
  // Somebody asked for every deal but the one that opens a scheduled round.
  const isAskedFor = !round.isScheduled || round.playersDealt > 0;
  const urgent = isAskedFor ? Math.max(0, MAX_URGENT_CARDS - round.playersDealt) : 0;
  const dealt = { ...round, playersDealt: round.playersDealt + cards.length };
  await queueCards(tx, postCard, dealt, cards, urgent);
}

export async function redrawCards(tx: Tx, round: Round, cards: readonly Card[]): Promise<void> {
  // Until its last redraw, a card shows a round that is over as open.
  await queueCards(tx, redrawCard, round, cards, round.outcome === null ? 0 : MAX_URGENT_CARDS);
}

/** The first `urgent` cards get a higher priority. */
async function queueCards(
  tx: Tx,
  type: typeof postCard,
  round: Round,
  cards: readonly Pick<Card, "player">[],
  urgent: number,
): Promise<void> {
  const payloads = cards.map(({ player }) => ({ roundId: round.id, user: player }));
  await enqueue(tx, type, payloads.slice(0, urgent), { ...bySize(round), priority: PRIORITY.note });
  await enqueue(tx, type, payloads.slice(urgent), bySize(round));
  await redrawHomes(tx, cards);
}

export async function redrawRound(tx: Tx, round: Round): Promise<void> {
  const board = await loadBoard(tx, round);
  const hasWon = ({ player }: Card): number => Number(Boolean(board.standingOf(player)?.wonAt));
  const winnersFirst = board.cards().toSorted((a, b) => hasWon(b) - hasWon(a));
  await redrawCards(tx, round, winnersFirst);
}

/** Most people never open the Home tab, and theirs would only use up the rate limit. */
async function redrawHomes(tx: Tx, cards: readonly Pick<Card, "player">[]): Promise<void> {
  const players = cards.map(({ player }) => player);
  const payloads = [...(await findFlagged(tx, "opened_home", players))].map((user) => ({ user }));
  await enqueue(tx, redrawHome, payloads);
}

/** From now on this person's Home tab follows their cards. */
export async function showHome(
  { db }: Workspace,
  { tab, user }: { tab?: string; user: string },
): Promise<void> {
  if (tab !== "home") return;
  await transaction(db, async (tx) => {
    await savePerson(tx, user, { opened_home: 1 });
    // Somebody is looking at an empty screen.
    await enqueue(tx, redrawHome, [{ user }], { priority: PRIORITY.note, delay: 0 });
  });
}

export async function publishHome(workspace: Workspace, user: string): Promise<void> {
  const view = homeView(await loadOpenCards(workspace, user), workspace.identity.workspaceUrl);
  await workspace.api.views.publish({ user_id: user, view });
}
