import type { Sighting } from "../../core/bingo/board.ts";
import { type DealtCard, isPaused, type Round } from "../../core/bingo/round.ts";
import type { ChannelTx } from "./channel-tx.ts";
import { redrawCards } from "./live-cards.ts";
import { queueNotices } from "./notices.ts";
import { keepBoard, loadBoard, takeBoard } from "./queries/round-cache.ts";
import { outdateBoard } from "./queries/rounds.ts";
import {
  deleteSighting,
  insertSightings,
  loadMessageVersions,
  loadSightings,
  type MessageRecord,
  type StoredSighting,
  saveMessages,
} from "./queries/sightings.ts";
import { settleWins } from "./round-life.ts";

export interface HeardMessage extends MessageRecord {
  /** Every term that it now holds. Its earlier sightings of other terms are taken back. */
  readonly terms: readonly number[];
  /** The sightings that it may add. */
  readonly sightings: readonly StoredSighting[];
}

/** Updates a round's sightings from these messages, and acts on what that does to the cards. */
export async function recordMessages(
  tx: ChannelTx,
  open: Round,
  heard: readonly HeardMessage[],
): Promise<void> {
  const known = await loadMessageVersions(
    tx,
    open.id,
    heard.map(({ id }) => id),
  );
  const messages = heard.filter(({ id, version }) => version > (known.get(id) ?? -1));
  if (messages.length === 0) return;
  await saveMessages(tx, open.id, messages);

  const revised = messages.filter(({ id }) => known.has(id));
  const earlier = await loadSightings(
    tx,
    open.id,
    revised.map(({ id }) => id),
  );
  const gone = earlier.filter(
    ({ source, term }) => !revised.some(({ id, terms }) => id === source && terms.includes(term)),
  );
  const round = await removeSightings(tx, open, gone);

  const isNew = ({ source, term }: Sighting): boolean =>
    !earlier.some((old) => old.source === source && old.term === term);
  await addSightings(
    tx,
    round,
    messages.flatMap(({ sightings }) => sightings.filter(isNew)),
  );
}

async function removeSightings(
  tx: ChannelTx,
  round: Round,
  gone: readonly StoredSighting[],
): Promise<Round> {
  if (gone.length === 0) return round;
  const board = await loadBoard(tx, round);
  const changed = new Set(gone.flatMap((sighting) => board.cardsUsing(sighting)));
  for (const sighting of gone) await deleteSighting(tx, round.id, sighting);
  if (changed.size === 0) return round;
  await redrawCards(
    tx,
    round,
    [...changed].filter((card) => !card.hasLeft),
  );
  return outdateBoard(tx, round);
}

/** Goes in the order of speaking, and stops at the first win, so that later talk cannot share it. */
async function addSightings(
  tx: ChannelTx,
  open: Round,
  sightings: readonly StoredSighting[],
): Promise<void> {
  if (sightings.length === 0) return;
  const board = await takeBoard(tx, open);
  const added: StoredSighting[] = [];
  const changed = new Set<DealtCard>();
  let isWon = false;
  for (const together of groupByTime(sightings)) {
    const cancels = new Map<DealtCard, number[]>();
    const touched = together.flatMap((sighting) =>
      board.hear(sighting, (card) => {
        if (!card.hasLeft) cancels.set(card, [...(cancels.get(card) ?? []), sighting.term]);
      }),
    );
    added.push(...together);
    for (const card of touched) changed.add(card);
    await queueNotices(tx, open, board, together[0], cancels);
    isWon = !isPaused(open) && touched.some((card) => board.standingOf(card.player)?.hasWon);
    if (isWon) break;
  }
  await insertSightings(tx, open.id, added);
  const round = changed.size > 0 ? await outdateBoard(tx, open) : open;
  keepBoard(tx, round, board);
  if (isWon) await settleWins(tx, round);
  else
    await redrawCards(
      tx,
      round,
      [...changed].filter((card) => !card.hasLeft),
    );
}

/** Each group is what one source said at one time, oldest first. */
function groupByTime(
  sightings: readonly StoredSighting[],
): [StoredSighting, ...StoredSighting[]][] {
  const groups: [StoredSighting, ...StoredSighting[]][] = [];
  for (const sighting of sightings.toSorted((a, b) => a.at - b.at)) {
    const last = groups.at(-1);
    if (last?.[0].at === sighting.at && last[0].source === sighting.source) last.push(sighting);
    else groups.push([sighting]);
  }
  return groups;
}
