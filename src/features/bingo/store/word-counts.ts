// A message without a term changes no card. Its number of words is only a hint for the dealer, so
// that waits in memory and is written with others. A crash may lose it.

import type { SpeakerMatch } from "../../../core/hearing/speakers.ts";
import { SECOND } from "../../../core/time.ts";
import { type Db, perDatabase, type Tx, transaction } from "../../../db/database.ts";
import type { Timer } from "../../../runtime/feature.ts";
import { messageTime } from "../../../slack/incoming-message.ts";
import { findOpenRoundIds } from "./rounds.ts";
import { saveMessages } from "./sightings.ts";
import { loadSpeakerGate } from "./speaker-gate.ts";

type WordCount = SpeakerMatch & { readonly id: string; readonly words: number };

/** By workspace, then by round, then by message. */
const waitingIn = perDatabase(() => new Map<string, Map<number, Map<string, WordCount>>>());

export function countWordsLater({ database, team }: Db, roundId: number, count: WordCount): void {
  const rounds = waitingIn(database).get(team) ?? new Map();
  waitingIn(database).set(team, rounds);
  rounds.set(roundId, (rounds.get(roundId) ?? new Map()).set(count.id, count));
}

/** Writes what waits for one round, or else for all of the workspace's. */
export async function saveWordCounts(tx: Tx, roundId?: number): Promise<void> {
  const rounds = waitingIn(tx.database).get(tx.team) ?? new Map<number, Map<string, WordCount>>();
  const taken = new Map([...rounds].filter(([id]) => id === (roundId ?? id)));
  for (const id of taken.keys()) rounds.delete(id);
  if (rounds.size === 0) waitingIn(tx.database).delete(tx.team);
  for (const id of await findOpenRoundIds(tx, [...taken.keys()])) {
    const counts = [...(taken.get(id)?.values() ?? [])];
    const mayHear = await loadSpeakerGate(tx, counts);
    const heard = counts.filter((count) => mayHear(count, messageTime(count.id)));
    await saveMessages(
      tx,
      id,
      heard.map((count) => ({ ...count, version: 0 })),
    );
  }
}

export const wordCountTimer: Timer = {
  name: "word-counts",
  everyMs: 2 * SECOND,
  async run({ database }) {
    for (const team of [...waitingIn(database).keys()])
      await transaction(database.forTeam(team), saveWordCounts);
  },
};
