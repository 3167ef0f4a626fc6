import { addEvidence } from "../../core/bingo/counts.ts";
import { isPaused, type Outcome, type Round } from "../../core/bingo/round.ts";
import { whyUncounted } from "../../core/bingo/scoring.ts";
import { saveCounts } from "../../store/channels.ts";
import { openRound, updateRound } from "../../store/rounds.ts";
import { deleteMessages, evidenceOf, saveMessages } from "../../store/sightings.ts";
import { insertWins } from "../../store/wins.ts";
import type { Turn } from "../game.ts";
import { enqueue } from "../outbox/enqueue.ts";
import { countsOf } from "./channel-setup.ts";
import { redrawRound } from "./redraws.ts";
import { countSilence } from "./silence.ts";

/** The channel's open round. One that is out of time is closed first, in case the clock is late. */
export async function currentRound(turn: Turn): Promise<Round | undefined> {
  const round = await openRound(turn.tx, turn.channel.id);
  if (!round || isPaused(round) || turn.now < round.endsAt) return round;
  await closeRound(turn, round, "expired");
  return undefined;
}

/** Ends the round if anyone has won it, and returns it as it then stands. */
export async function settleWins(turn: Turn, round: Round): Promise<Round> {
  const wins = (await turn.game.cache.board(turn.tx, round))
    .standings()
    .filter((standing) => standing.hasWon)
    .map((win) => ({ player: win.card.player, uncounted: whyUncounted(win, round) }));
  if (wins.length === 0) return round;
  await insertWins(turn.tx, round, wins, turn.now);
  return closeRound(turn, round, "won");
}

export async function closeRound(
  turn: Turn,
  round: Round,
  outcome: Outcome,
  endedBy: string | null = null,
): Promise<Round> {
  const { game, tx, now } = turn;
  const wordsHeard = await learnFrom(turn, round);
  const cards = (await game.cache.board(tx, round)).cards();
  const wasSilent = wordsHeard === 0 && cards.every((card) => card.byHand.length === 0);
  const stoppedSchedule = await countSilence(turn, round, wasSilent);

  const closed = await updateRound(tx, round, { endedAt: now, outcome, endedBy, stoppedSchedule });
  if (outcome !== "abandoned") {
    await enqueue(turn, [{ kind: "result", channelId: round.channelId, roundId: round.id }]);
  }
  await redrawRound(turn, closed);
  game.cache.retire(round);
  return closed;
}

/** Folds the round's talk into the channel's counts, and returns how many words there were. */
async function learnFrom({ game, tx, channel }: Turn, round: Round): Promise<number> {
  await saveMessages(tx, round.id, game.quiet.take(round.id));
  const evidence = await evidenceOf(tx, round.id);
  await deleteMessages(tx, round.id);
  if (evidence.words > 0) {
    const terms = await game.cache.terms(tx, round);
    await saveCounts(tx, channel, addEvidence(await countsOf(tx, channel), terms, evidence));
  }
  return evidence.words;
}
