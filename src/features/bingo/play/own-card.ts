// What a player does with their own card: cancel by hand, look up its squares, and stop its DMs.

import type { Card } from "../../../core/bingo/board.ts";
import { splitEntries } from "../../../core/bingo/list-text.ts";
import { squaresOf } from "../../../core/bingo/predictions.ts";
import { isOutOfTime, isPaused, type Round } from "../../../core/bingo/round.ts";
import type { Term } from "../../../core/bingo/term.ts";
import { squaresMeant } from "../../../core/bingo/term-lookup.ts";
import type { Success } from "../../../core/result.ts";
import { transaction } from "../../../db/database.ts";
import { unknownWordNote } from "../../../runtime/commands.ts";
import type { Subcommand, UserRequest } from "../../../runtime/feature.ts";
import { savePerson } from "../../../runtime/people.ts";
import { type Message, note } from "../../../slack/blocks.ts";
import { code, t } from "../../../slack/text.ts";
import { squaresModal } from "../chat/card-view.ts";
import { endIfDecided } from "../round/ending.ts";
import { judge } from "../round/moves.ts";
import { type BingoRefusal, refusalNote } from "../round/refusal-view.ts";
import { changeRound } from "../store/changing.ts";
import { inChannel } from "../store/channel-tx.ts";
import { AT_ONCE, findCardPosts, queuePosts } from "../store/posts.ts";
import { findCardState, UNCHECKED } from "../store/reports.ts";
import { loadStanding, loadTerms, type PlayerStanding } from "../store/round-cache.ts";
import { type CardResult, cardReply, showCard } from "./joining.ts";

export const cancelCommands: readonly Subcommand[] = [
  {
    name: "cancel",
    args: "a, b",
    needsArgs: true,
    summary: "Cancels squares by hand, for words that you heard in a call.",
    run: (request) => changeByHand(request, cancelSquares),
  },
  {
    name: "uncancel",
    args: "a, b",
    needsArgs: true,
    summary: "Takes back squares that you cancelled by hand.",
    run: (request) => changeByHand(request, uncancelSquares),
  },
];

type HandChange = (
  standing: PlayerStanding,
  squares: readonly Term[],
  words: readonly string[],
  now: number,
) => Success<Pick<Card, "byHand">> | BingoRefusal;

const cancelSquares: HandChange = ({ card, marks }, squares, words, at) => {
  const found = squaresMeant(squares, marks.map(Boolean), words);
  if (!found.ok) return found;
  const added = card.terms.filter((_, square) => found.squares.includes(square));
  return { ok: true, byHand: [...card.byHand, ...added.map((term) => ({ term, at }))] };
};

const uncancelSquares: HandChange = ({ card }, squares, words) => {
  const isOutOfReach = card.terms.map((term) => !card.byHand.some((one) => one.term === term));
  const found = squaresMeant(squares, isOutOfReach, words);
  if (!found.ok)
    return found.reason === "not-on-card" ? found : { ...found, reason: "not-by-hand" };
  const isKept = ({ term }: { term: number }): boolean =>
    !found.squares.includes(card.terms.indexOf(term));
  return { ok: true, byHand: card.byHand.filter(isKept) };
};

async function changeByHand(request: UserRequest, change: HandChange): Promise<Message> {
  const { user, text } = request;
  const entries = splitEntries(text);
  const result = await inChannel(request, async (tx): Promise<CardResult> => {
    const round = await endIfDecided(tx);
    if (!round) return { ok: false, reason: "no-round" };
    const standing = await loadStanding(tx, round, user);
    if (!standing || standing.card.hasLeft) return { ok: false, reason: "no-card" };
    if (standing.card.claim?.isConfirmed) return showCard(tx, round, user);
    const stopped = whyStopped(round, tx.now);
    if (stopped) return stopped;

    const squares = squaresOf(standing.card, await loadTerms(tx, round));
    const changed = change(standing, squares, entries.length > 0 ? entries : [text], tx.now);
    if (!changed.ok) return changed;
    const card = { ...standing.card, byHand: changed.byHand, hasTicked: true };
    return showCard(tx, await judge(tx, await changeRound(tx, round, { cards: [card] })), user);
  });
  return cardReply(request, result);
}

/** Why nothing can be played in an open round at this time, if that is so. */
export function whyStopped(round: Round, now: number): BingoRefusal | undefined {
  if (isPaused(round)) return { ok: false, reason: "round-paused" };
  return isOutOfTime(round, now) ? { ok: false, reason: "round-ending" } : undefined;
}

/** The button on a card. It opens a modal, which also works from the Home tab. */
export async function showSquares(request: UserRequest): Promise<Message | undefined> {
  const { workspace, user, text, triggerId } = request;
  const state = await findCardState(workspace.db, Number(text) || 0, user);
  if (state === UNCHECKED) return refusalNote({ ok: false, reason: UNCHECKED });
  if (state?.round.kind !== "chat") return refusalNote({ ok: false, reason: "round-over" });
  const view = squaresModal({ ...state, round: state.round });
  await workspace.api.views.open({ trigger_id: triggerId, view });
  return undefined;
}

export const quietCommand: Subcommand = {
  name: "quiet",
  args: "on|off",
  summary: "Stops all my DMs to you, or starts them again. You play on.",
  run(request) {
    const value = request.text.toLowerCase() || "on";
    if (value === "on" || value === "off") return setQuiet(request, value === "on");
    return unknownWordNote("/bingo quiet", request.text, ["on", "off"]);
  },
};

/** The cards in their DM would go out of date, so those are deleted, and sent again afterwards. */
export async function setQuiet({ workspace, user }: UserRequest, isQuiet = true): Promise<Message> {
  await transaction(workspace.db, async (tx) => {
    await savePerson(tx, user, { quiet: Number(isQuiet) });
    await queuePosts(tx, await findCardPosts(tx, user), AT_ONCE);
  });
  return note(
    isQuiet
      ? t`I will send you no DMs that you have not asked for, from any channel, and you play on. Your cards are in my Home tab, and ${code("/bingo")} shows one in its channel. To get DMs again: ${code("/bingo quiet off")}`
      : t`Your cards and nudges come by DM again. To stop that: ${code("/bingo quiet on")}`,
  );
}
