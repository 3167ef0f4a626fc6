// What one player does: join, cancel by hand, and leave.

import type { Card } from "../../../core/bingo/board.ts";
import { splitEntries } from "../../../core/bingo/list-text.ts";
import { pickCard } from "../../../core/bingo/picked-card.ts";
import { squaresOf } from "../../../core/bingo/predictions.ts";
import { type DealtCard, isOutOfTime, isPaused, type Round } from "../../../core/bingo/round.ts";
import { shortfallOf, sizeOfPick } from "../../../core/bingo/rules.ts";
import type { Term } from "../../../core/bingo/term.ts";
import { joinNames, squaresMeant } from "../../../core/bingo/term-lookup.ts";
import { LIMITS } from "../../../core/limits.ts";
import type { Success } from "../../../core/result.ts";
import type { Subcommand, UserRequest } from "../../../runtime/feature.ts";
import { isIgnored } from "../../../runtime/people.ts";
import { type Message, note } from "../../../slack/blocks.ts";
import { isKnownMember, isProbablyMember, notMemberNote } from "../../../slack/membership.ts";
import { code, t } from "../../../slack/text.ts";
import { cardMessage, squaresModal } from "../cards/card-view.ts";
import { checkCards, currentRound } from "../round/ending.ts";
import { privacyNotice } from "../round/opening-view.ts";
import { type BingoRefusal, refusalNote } from "../round/refusal-view.ts";
import { nextRoundText } from "../round/result-view.ts";
import { dealCards, openRound, prepareRound } from "../round/round-life.ts";
import type { History } from "../round/term-stats.ts";
import { addRegular, loadCards, loadRegulars, removeRegular, saveCard } from "../store/cards.ts";
import { type ChannelTx, inChannel, inKnownChannel } from "../store/channel-tx.ts";
import { findChannel, settingsOf } from "../store/channels.ts";
import { loadCurrentList, loadTerms } from "../store/lists.ts";
import {
  type CardState,
  findCardState,
  loadCardState,
  type PlayerStanding,
} from "../store/reports.ts";
import { loadBoard, loadStanding, storeCard } from "../store/round-cache.ts";
import { findLatestRound, findOpenRound, outdateBoard } from "../store/rounds.ts";

export type CardResult = Success<{ card: CardState }> | BingoRefusal;

/** What a player left: this round, only the scheduled ones, or nothing at all. */
const LEFT = {
  round: t`You have left the round, and scheduled ones will not deal you in. ${code("/bingo")} brings your card back.`,
  regulars: t`Scheduled rounds will no longer deal you in. Type ${code("/bingo")} to join them again.`,
  nothing: t`You are not playing here, so there is nothing to leave. ${code("/bingo")} deals you in.`,
};

export const playingCommands: readonly Subcommand[] = [
  {
    name: "",
    aliases: ["start", "join", "play", "deal"],
    isBasic: true,
    summary: "Deals your card, or shows it. Opens a round if none is open.",
    run: (request) => deal(request),
  },
  {
    name: "new",
    summary: "Opens a round, unless one is open.",
    async run(request) {
      if (!(await inKnownChannel(request, currentRound))) return deal(request);
      return note(
        t`A round is already open, and ${code("/bingo")} shows your card in it. For a new one, first type ${code("/bingo end")}, which ends it for everyone.`,
      );
    },
  },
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
  {
    name: "leave",
    summary: "Leaves the round, and scheduled ones too.",
    run: async (request) =>
      note(LEFT[(await inKnownChannel(request, (tx) => leave(tx, request.user))) ?? "nothing"]),
  },
];

export async function deal(
  request: UserRequest,
  { pick, others }: JoinOptions = {},
): Promise<Message> {
  const { workspace, channel, user } = request;
  const joined = await inChannel(request, (tx) => joinRound(tx, user, { pick }));
  if (joined.ok || joined.reason !== "no-round") return cardReply(request, joined);

  if (!(await isKnownMember(workspace, channel))) return notMemberNote(workspace);
  const history = await prepareRound(request);
  return cardReply(
    request,
    await inChannel(request, (tx) => joinRound(tx, user, { pick, others, mayOpen: true, history })),
  );
}

/** An old opening's button joins whichever round is open, but never opens one by accident. */
export async function dealByButton(request: UserRequest): Promise<Message> {
  if (!(await isProbablyMember(request.workspace, request.channel)))
    return notMemberNote(request.workspace);
  const joined = await inChannel(request, (tx) => joinRound(tx, request.user, {}));
  return cardReply(
    request,
    !joined.ok && joined.reason === "no-round" ? { ok: false, reason: "round-over" } : joined,
  );
}

/** Opens the next round for the last one's players. If someone was quicker, it joins theirs. */
export async function playAgain(request: UserRequest): Promise<Message> {
  const { db } = request.workspace;
  const channel = await findChannel(db, request.channel);
  const last = channel && (await findLatestRound(db, channel.id));
  if (!channel || last?.outcome === null) return deal(request);
  if (channel.nextRunAt !== null)
    return note(t`${nextRoundText(channel.nextRunAt)} To play now, type ${code("/bingo")}.`);
  const players = last ? (await loadCards(db, last)).map(({ player }) => player) : [];
  return deal(request, {
    others: players.filter((player) => player !== request.user),
  });
}

/** The button on a card. It opens a modal, which also works from the Home tab. */
export async function showSquares({
  workspace,
  user,
  text,
  triggerId,
}: UserRequest): Promise<Message | undefined> {
  const state = await findCardState(workspace, Number(text) || 0, user);
  if (!state) return refusalNote({ ok: false, reason: "round-over" });
  await workspace.api.views.open({ trigger_id: triggerId, view: squaresModal(state) });
  return undefined;
}

/** The button on a later opening. */
export async function showWhatIsHeard({ workspace, channel }: UserRequest): Promise<Message> {
  return note(privacyNotice(await findChannel(workspace.db, channel), workspace.services.disabled));
}

export function cardReply({ workspace }: UserRequest, result: CardResult): Message {
  return result.ok
    ? cardMessage(result.card, workspace.identity.workspaceUrl)
    : refusalNote(result);
}

interface JoinOptions {
  /** The player's own choice of terms, as typed. */
  readonly pick?: readonly string[] | undefined;
  /** Set once the caller has made sure that a round can be played here. */
  readonly mayOpen?: true;
  readonly history?: History;
  /** Who else to deal in, if this opens a round. */
  readonly others?: readonly string[] | undefined;
}

/** Deals a card, or shows the one that the player holds. */
export async function joinRound(
  tx: ChannelTx,
  user: string,
  { pick, mayOpen, history, others = [] }: JoinOptions,
): Promise<CardResult> {
  if (await isIgnored(tx, user)) return { ok: false, reason: "ignored" };
  const open = await currentRound(tx);
  if (open) {
    if (isOutOfTime(open, tx.now)) return { ok: false, reason: "round-ending" };
    const held = (await loadBoard(tx, open)).standingOf(user)?.card;
    if (held && pick) return { ok: false, reason: "has-card" };
    if (held) return showCard(tx, held.hasLeft ? await rejoin(tx, open, held) : open, user);
    if (open.playersDealt >= LIMITS.playersPerRound) return { ok: false, reason: "round-full" };
  } else if (!mayOpen) {
    return { ok: false, reason: "no-round" };
  }

  const terms = open ? await loadTerms(tx, open) : (await loadCurrentList(tx, tx.channel)).terms;
  const rules = open?.rules ?? settingsOf(tx.channel);
  const shortfall = shortfallOf(terms, rules);
  if (shortfall) return { ok: false, reason: "list-too-short", ...shortfall };
  const size =
    pick && (rules.size === "auto" ? sizeOfPick(joinNames(terms, pick).length) : rules.size);
  const picked = pick && size ? pickCard(terms, size, pick) : undefined;
  if (picked && !picked.ok) return picked;

  const round = open ?? (await openRound(tx, { user, history, size }));
  await makeRegular(tx, round, user);
  // Whoever has left or opted out since the last round is no longer a regular.
  const regulars = new Set(
    open || others.length === 0 ? [] : await loadRegulars(tx, tx.channel.id),
  );
  const players = [
    { player: user, pick: picked?.terms },
    ...others.filter((player) => regulars.has(player)).map((player) => ({ player })),
  ];
  return showCard(tx, await dealCards(tx, round, players), user);
}

/** The audience of a talk has not asked to be dealt into scheduled rounds. */
async function makeRegular(tx: ChannelTx, round: Round, player: string): Promise<void> {
  if (!round.rules.isLive) await addRegular(tx, tx.channel.id, player);
}

async function rejoin(tx: ChannelTx, round: Round, card: DealtCard): Promise<Round> {
  await makeRegular(tx, round, card.player);
  const back = { ...card, hasLeft: false, frozenAt: undefined };
  await saveCard(tx, back);
  // A frozen card has skipped sightings, so the board is built again.
  return checkCards(tx, await outdateBoard(tx, round), [back]);
}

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
    const round = await currentRound(tx);
    if (!round) return { ok: false, reason: "no-round" };
    const standing = await loadStanding(tx, round, user);
    if (!standing || standing.card.hasLeft) return { ok: false, reason: "no-card" };
    if (standing.card.claim?.place) return showCard(tx, round, user);
    const stopped = whyStopped(round, tx.now);
    if (stopped) return stopped;

    const squares = squaresOf(standing.card, await loadTerms(tx, round));
    const changed = change(standing, squares, entries.length > 0 ? entries : [text], tx.now);
    if (!changed.ok) return changed;
    const card = { ...standing.card, byHand: changed.byHand, hasTicked: true };
    return showCard(tx, await changeCard(tx, round, card), user);
  });
  return cardReply(request, result);
}

/** Why nothing can be played in an open round at this time, if that is so. */
export function whyStopped(round: Round, now: number): BingoRefusal | undefined {
  if (isPaused(round)) return { ok: false, reason: "round-paused" };
  return isOutOfTime(round, now) ? { ok: false, reason: "round-ending" } : undefined;
}

export async function leave(tx: ChannelTx, player: string): Promise<keyof typeof LEFT> {
  const wasRegular = await removeRegular(tx, tx.channel.id, player);
  const round = await currentRound(tx);
  const card = round && (await loadBoard(tx, round)).standingOf(player)?.card;
  if (!round || !card || card.hasLeft) return wasRegular ? "regulars" : "nothing";
  await changeCard(tx, round, { ...card, hasLeft: true });
  return "round";
}

/** For a change that shows on this player's card in the open round, if they have one. */
export async function recheckCardOf(tx: ChannelTx, player: string): Promise<void> {
  const round = await findOpenRound(tx, tx.channel.id);
  if (round) await checkCards(tx, round, await loadCards(tx, round, [player]));
}

async function changeCard(tx: ChannelTx, round: Round, card: DealtCard): Promise<Round> {
  return checkCards(tx, await storeCard(tx, round, card), [card]);
}

export async function showCard(tx: ChannelTx, round: Round, player: string): Promise<CardResult> {
  const card = await loadCardState(tx, tx.channel, round, player);
  if (!card) throw new Error(`round ${round.id} has lost a card`);
  return { ok: true, card };
}
