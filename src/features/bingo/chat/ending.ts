// Who wins a chat round, what it leaves behind, and whether another follows it.

import { addEvidence } from "../../../core/bingo/counts.ts";
import { isUnderADay } from "../../../core/bingo/length.ts";
import type { ChatRound, Outcome } from "../../../core/bingo/round.ts";
import { IDLE_ROUNDS } from "../../../core/bingo/rules.ts";
import type { Uncounted } from "../../../core/bingo/scores.ts";
import { monthOf } from "../../../core/time.ts";
import { type ChannelTx, changeChannel } from "../store/channel-tx.ts";
import { loadTermStats, settingsOf, updateChannel } from "../store/channels.ts";
import { loadRegulars } from "../store/regulars.ts";
import { loadBoard, loadTerms, type PlayerStanding } from "../store/round-cache.ts";
import { findOwnFiles } from "../store/round-files.ts";
import { countPhrases } from "../store/sightings.ts";
import { addToMonth, loadEvidence } from "../store/talk.ts";
import { saveWins } from "../store/wins.ts";
import { phraseOf } from "../views/card-view.ts";

/** A full line wins whatever ends the round, since a pause or a gap may have held it back. */
export async function finish(
  tx: ChannelTx,
  round: ChatRound,
  cause: Outcome,
): Promise<Pick<ChatRound, "outcome" | "rests" | "looksBack">> {
  await learnFrom(tx, round);
  if (cause === "abandoned") return { outcome: cause, rests: false, looksBack: false };
  const board = await loadBoard(tx, round);
  const full = board.winners();
  // Only time gives the closest card a win, or whoever leads would end the round.
  const winners = full.length === 0 && cause === "expired" ? board.closest() : full;
  const isClosest = full.length === 0 && winners.length > 0;
  const wins = [];
  for (const winner of winners)
    wins.push({ player: winner.card.player, uncounted: await whyUncounted(tx, round, winner) });
  await saveWins(tx, round, wins, isClosest);

  const outcome = isClosest ? "closest" : winners.length > 0 ? "won" : cause;
  if (outcome === "restarted") return { outcome, rests: false, looksBack: false };
  const looksBack = (tx.channel.lastResultAt ?? 0) < monthOf(tx.now);
  const rests = await isIgnoredByAll(tx, round);
  await changeChannel(tx, { lastResultAt: tx.now, ...(rests && { nextRunAt: null }) });
  return { outcome, rests, looksBack };
}

async function whyUncounted(
  tx: ChannelTx,
  round: ChatRound,
  { card, marks, line, wonAt }: PlayerStanding,
): Promise<Uncounted | null> {
  // Those who have left count, or a loser could void a win by leaving just before it.
  if (round.playersDealt < 2) return "alone";
  if (card.isPicked) return "picked";
  // Every cancelled square helps a card to be the closest.
  const used = marks.filter((mark, square) => mark && (!wonAt || line?.squares.includes(square)));
  if (used.some((mark) => !mark?.sighting)) return "by-hand";
  const ownFiles = await findOwnFiles(tx, round.id, card.player);
  return used.some((mark) => ownFiles.includes(mark?.sighting?.source ?? "")) ? "own-file" : null;
}

/** Whether the round is one of a run, in which each opens the next. */
export function isInRun({ channel }: ChannelTx, round: ChatRound): boolean {
  const { repeat, length } = settingsOf(channel);
  if (repeat === "off" || channel.schedule || round.playersDealt < 2) return false;
  if (round.endedBy || round.rests || round.outcome === "lapsed") return false;
  // A short round is for one meeting, and the next would run when nobody talks.
  return !isUnderADay(round.rules.length) && !isUnderADay(length);
}

/** Talk alone keeps nothing running. */
async function isIgnoredByAll(tx: ChannelTx, round: ChatRound): Promise<boolean> {
  const { schedule } = tx.channel;
  if (round.endedBy || !(schedule || isInRun(tx, round))) return false;
  const idleRounds = [...(await loadRegulars(tx, round.channelId)).values()];
  if (!schedule && idleRounds.length === 0) return false;
  return idleRounds.every((idle) => idle >= IDLE_ROUNDS[schedule ? "schedule" : "run"]);
}

/** Adds the round's talk to what the dealer knows, and its phrases to the months in which they were said. */
async function learnFrom(tx: ChannelTx, round: ChatRound): Promise<void> {
  const [terms, evidence] = [await loadTerms(tx, round), await loadEvidence(tx, round)];
  if (evidence.words > 0) {
    const known = await loadTermStats(tx, tx.channel);
    const counts = addEvidence(known, terms, evidence, round.rules.length);
    await updateChannel(tx, tx.channel, { counts });
  }
  for (const month of [monthOf(tx.now, -1), monthOf(tx.now)]) {
    const totals = new Map<string, number>();
    for (const { term, phrase, times } of await countPhrases(
      tx,
      round.id,
      month,
      monthOf(month, 1),
    )) {
      const text = phraseOf(terms[term] ?? { text: "" }, phrase);
      totals.set(text, (totals.get(text) ?? 0) + times);
    }
    const rows = [...totals].map(([phrase, times]) => ({ phrase, times }));
    await addToMonth(tx, round.channelId, month, rows);
  }
}
