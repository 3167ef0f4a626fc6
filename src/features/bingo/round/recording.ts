import type { Sighting } from "../../../core/bingo/board.ts";
import { type DealtCard, isPaused, type Round } from "../../../core/bingo/round.ts";
import type { Hit } from "../../../core/hearing/matcher.ts";
import { redrawCards } from "../cards/delivery.ts";
import { queueNotices } from "../cards/notices.ts";
import type { ChannelTx } from "../store/channel-tx.ts";
import { changeBoard } from "../store/round-cache.ts";
import {
  deleteSighting,
  insertSightings,
  loadMessageVersions,
  loadSightings,
  type MessageRecord,
  type StoredSighting,
  saveMessages,
} from "../store/sightings.ts";
import { queueProgress } from "./announcements.ts";
import { withdrawFallenClaims } from "./claim-posts.ts";
import { checkCards } from "./ending.ts";

export interface HeardMessage extends MessageRecord {
  /** All that it now holds. Its earlier sightings of anything else are taken back. */
  readonly hits: readonly Hit[];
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

  const revised = new Map(
    messages.filter(({ id }) => known.has(id)).map(({ id, hits }) => [id, hits]),
  );
  const earlier = await loadSightings(tx, open.id, { sources: [...revised.keys()] });
  const phraseNow = ({ source, term }: Sighting): number | undefined =>
    revised.get(source)?.find((hit) => hit.term === term)?.phrase;
  const stale = earlier.filter((old) => phraseNow(old) !== old.phrase);
  // An edit that only swaps one phrase of a family for another leaves the square its time.
  const reworded = stale.flatMap((old) => {
    const phrase = phraseNow(old);
    return phrase === undefined ? [] : { ...old, phrase };
  });
  const fresh = messages
    .flatMap(({ sightings }) => sightings)
    .filter(
      ({ source, term }) => !earlier.some((old) => old.source === source && old.term === term),
    );
  await addSightings(tx, await removeSightings(tx, open, stale), [...reworded, ...fresh]);
}

/** Takes sightings back. Each square that used one falls to the next earliest, or opens again. */
export async function removeSightings(
  tx: ChannelTx,
  open: Round,
  gone: readonly StoredSighting[],
): Promise<Round> {
  if (gone.length === 0) return open;
  const { round, cards } = await changeBoard(tx, open, async (board) => {
    for (const sighting of gone) await deleteSighting(tx, open.id, sighting);
    const changed = gone.flatMap((sighting) => board.withdraw(sighting));
    if (changed.length === 0) return changed;
    const terms = [...new Set(gone.map(({ term }) => term))];
    const since = gone.reduce((first, { at }) => Math.min(first, at), tx.now);
    for (const sighting of await loadSightings(tx, open.id, { terms, since }))
      board.apply(sighting);
    return changed;
  });
  await redrawCards(
    tx,
    round,
    cards.filter((card) => !card.hasLeft),
  );
  if (cards.length > 0) await queueProgress(tx, round);
  return withdrawFallenClaims(tx, round, cards);
}

/** Goes in the order of speaking, and stops after the message that wins. Returns the round as it then is. */
export async function addSightings(
  tx: ChannelTx,
  open: Round,
  sightings: readonly StoredSighting[],
): Promise<Round> {
  if (sightings.length === 0) return open;
  const { round, cards } = await changeBoard(tx, open, async (board) => {
    const added: StoredSighting[] = [];
    const changed: DealtCard[] = [];
    for (const together of groupByTime(sightings)) {
      const cancels = new Map<DealtCard, number[]>();
      const touched = together.flatMap((sighting) =>
        board.apply(sighting, (card) => {
          if (!card.hasLeft) cancels.set(card, [...(cancels.get(card) ?? []), sighting.term]);
        }),
      );
      added.push(...together);
      changed.push(...touched);
      await queueNotices(tx, open, board, together[0], cancels);
      if (!isPaused(open) && !open.gap && board.winners(touched).length > 0) break;
    }
    await insertSightings(tx, open.id, added);
    return changed;
  });
  return checkCards(
    tx,
    round,
    cards.filter((card) => !card.hasLeft),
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
