import type { Sighting } from "../../../core/bingo/board.ts";
import type { Round } from "../../../core/bingo/round.ts";
import type { Hit } from "../../../core/hearing/matcher.ts";
import { addSightings } from "../round/moves.ts";
import { changeRound } from "../store/changing.ts";
import type { ChannelTx } from "../store/channel-tx.ts";
import {
  loadSightings,
  type MessageVersion,
  type StoredSighting,
  saveVersions,
} from "../store/sightings.ts";
import { countTalk } from "../store/talk.ts";

export interface HeardMessage extends MessageVersion {
  readonly writtenAt: number;
  /** The words to add to the round's counter. */
  readonly words: number;
  /** All that it now holds. Its earlier sightings of anything else are taken back. */
  readonly hits: readonly Hit[];
  /** The sightings that it may add. */
  readonly sightings: readonly StoredSighting[];
}

/** Updates a round's sightings from these messages. A new one without a term is only counted. */
export async function recordMessages(
  tx: ChannelTx,
  open: Round,
  heard: readonly HeardMessage[],
): Promise<void> {
  const isStored = ({ version, hits }: HeardMessage): boolean => version > 0 || hits.length > 0;
  const newer = await saveVersions(tx, open.id, heard.filter(isStored));
  const messages = heard.filter((message) => !isStored(message) || newer.has(message.id));
  await countTalk(
    tx,
    open,
    messages.filter(({ words }) => words > 0),
  );

  const revised = new Map(
    messages.filter(({ version }) => version > 0).map(({ id, hits }) => [id, hits]),
  );
  const earlier = await loadSightings(tx, open.id, { sources: [...revised.keys()] });
  const phraseNow = ({ source, term }: Sighting): number | undefined =>
    revised.get(source)?.find((hit) => hit.term === term)?.phrase;
  const gone = earlier.filter((old) => phraseNow(old) !== old.phrase);
  // An edit that only swaps one phrase of a family for another leaves the square its time.
  const reworded = gone.flatMap((old) => {
    const phrase = phraseNow(old);
    return phrase === undefined ? [] : { ...old, phrase };
  });
  const fresh = messages
    .flatMap(({ sightings }) => sightings)
    .filter(
      ({ source, term }) => !earlier.some((old) => old.source === source && old.term === term),
    );
  const round = gone.length > 0 ? (await changeRound(tx, open, { gone })).round : open;
  await addSightings(tx, round, [...reworded, ...fresh]);
}
