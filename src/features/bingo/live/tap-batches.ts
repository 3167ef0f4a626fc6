import type { Round } from "../../../core/bingo/round.ts";
import { perDatabase } from "../../../db/database.ts";
import type { Workspace } from "../../../runtime/feature.ts";
import type { CardResult } from "../play/playing.ts";
import { type ChannelTx, inOpenRound } from "../store/channel-tx.ts";
import type { Channel } from "../store/channels.ts";

type Tap = (tx: ChannelTx, round: Round) => Promise<CardResult>;

interface Batch {
  readonly taps: Tap[];
  readonly done: Promise<CardResult[] | undefined>;
}

/** For each round, the batch that waits for its channel's lock. */
const waitingIn = perDatabase(() => new Map<number, Batch>());

/**
 * The taps that wait for a channel share one transaction, or a slow disk would leave a crowd further
 * and further behind. Resolves after the commit, and to undefined if the round is over.
 */
export async function inNextBatch(
  workspace: Workspace,
  channel: Channel,
  roundId: number,
  tap: Tap,
): Promise<CardResult | undefined> {
  const waiting = waitingIn(workspace.db.database);
  const taps: Tap[] = [];
  const close = (): boolean => waiting.get(roundId)?.taps === taps && waiting.delete(roundId);
  const run = (tx: ChannelTx, round: Round): Promise<CardResult[]> => {
    close();
    return applyTaps(tx, round, taps);
  };
  const batch = waiting.get(roundId) ?? {
    taps,
    done: inOpenRound(workspace, channel, { id: roundId }, run).finally(close),
  };
  waiting.set(roundId, batch);
  const index = batch.taps.push(tap) - 1;
  return (await batch.done)?.[index];
}

async function applyTaps(tx: ChannelTx, open: Round, taps: readonly Tap[]): Promise<CardResult[]> {
  const results: CardResult[] = [];
  const latest = new Map<number, CardResult>();
  let round = open;
  for (const tap of taps) {
    if (round.outcome !== null) break;
    const result = await tap(tx, round);
    results.push(result);
    if (!result.ok) continue;
    round = result.card.round;
    latest.set(result.card.standing.card.id, result);
  }
  // Answers may overtake each other, so all those for one card show its last state.
  return results.map((one) => (one.ok && latest.get(one.card.standing.card.id)) || one);
}
