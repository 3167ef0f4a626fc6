// How a player gets a card, and leaves.

import { pickCard } from "../../../core/bingo/picked-card.ts";
import { type DealtCard, isOutOfTime, type Round } from "../../../core/bingo/round.ts";
import { shortfallOf, sizeOfPick } from "../../../core/bingo/rules.ts";
import { nextRun } from "../../../core/bingo/schedule.ts";
import { joinNames } from "../../../core/bingo/term-lookup.ts";
import { LIMITS } from "../../../core/limits.ts";
import type { Success } from "../../../core/result.ts";
import type { Subcommand, UserRequest } from "../../../runtime/feature.ts";
import { isIgnored } from "../../../runtime/people.ts";
import { type Blocks, type Message, note } from "../../../slack/blocks.ts";
import {
  isDirectMessage,
  isKnownMember,
  isProbablyMember,
  notMemberNote,
} from "../../../slack/membership.ts";
import { code, t } from "../../../slack/text.ts";
import type { History } from "../chat/term-stats.ts";
import { endIfDecided, loadSeats } from "../round/ending.ts";
import { cardMessage, gameOf } from "../round/game.ts";
import { judge } from "../round/moves.ts";
import { dealCards, markLastResult, openRound, prepareRound } from "../round/opening.ts";
import { type BingoRefusal, refusalNote } from "../round/refusal-view.ts";
import { changeRound } from "../store/changing.ts";
import { type ChannelTx, changeChannel, inChannel, inKnownChannel } from "../store/channel-tx.ts";
import { settingsOf } from "../store/channels.ts";
import { loadCurrentList } from "../store/lists.ts";
import { addRegular, loadRegulars, removeRegular } from "../store/regulars.ts";
import { type CardState, loadCardState } from "../store/reports.ts";
import { loadStanding, loadTerms } from "../store/round-cache.ts";
import { findLatestRound } from "../store/rounds.ts";
import { nextRoundText } from "../views/post-view.ts";

export type CardResult = Success<{ card: CardState }> | BingoRefusal;

/** What a player left: this round, only the later ones, or nothing at all. */
const LEFT = {
  round: t`You have left the round, and later ones will not deal you in. ${code("/bingo")} brings your card back.`,
  regulars: t`Later rounds will no longer deal you in. Type ${code("/bingo")} to join them again.`,
  nothing: t`You are not playing here, so there is nothing to leave. ${code("/bingo")} deals you in.`,
};

export const joinCommands: readonly Subcommand[] = [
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
      if (!(await inKnownChannel(request, endIfDecided))) return deal(request);
      return note(
        t`A round is already open, and ${code("/bingo")} shows your card in it. For a new one, first type ${code("/bingo end")}, which ends it for everyone.`,
      );
    },
  },
  {
    name: "leave",
    summary: "Leaves the round, and later ones too.",
    run: async (request) =>
      note(LEFT[(await inKnownChannel(request, (tx) => leave(tx, request.user))) ?? "nothing"]),
  },
];

export async function deal(request: UserRequest, options: JoinOptions = {}): Promise<Message> {
  const { workspace, channel, user } = request;
  const joined = await inChannel(request, (tx) => joinRound(tx, user, options));
  if (joined.ok || joined.reason !== "no-round" || options.mayOpen === false)
    return cardReply(request, joined);

  if (!(await isKnownMember(workspace, channel))) return notMemberNote(workspace);
  const opening = { ...options, mayOpen: true, history: await prepareRound(request) };
  return cardReply(request, await inChannel(request, (tx) => joinRound(tx, user, opening)));
}

/** An old opening's button joins whichever round is open, but never opens one by accident. */
export async function dealByButton(request: UserRequest): Promise<Message> {
  if (!(await isProbablyMember(request.workspace, request.channel)))
    return notMemberNote(request.workspace);
  const joined = await inChannel(request, (tx) => joinRound(tx, request.user));
  return cardReply(
    request,
    !joined.ok && joined.reason === "no-round" ? { ok: false, reason: "round-over" } : joined,
  );
}

/**
 * Opens the next round for the last one's players, or wakes the schedule. If someone was quicker, it
 * joins their round.
 */
export async function playAgain(request: UserRequest): Promise<Message> {
  const { user } = request;
  const reply = await inKnownChannel(request, async (tx) => {
    const { id, schedule } = tx.channel;
    if (await endIfDecided(tx)) {
      // The button is on an old result, so it must not undo their leaving.
      const hasLeft =
        (await findLatestRound(tx, id, user)) && !(await loadRegulars(tx, id)).has(user);
      return (
        hasLeft &&
        note(t`A round is open, but you have left the game. To come back, type ${code("/bingo")}.`)
      );
    }
    if (!schedule) return undefined;
    const nextRunAt = tx.channel.nextRunAt ?? nextRun(schedule, tx.now);
    if (tx.channel.nextRunAt === null) {
      if (!(await isIgnored(tx, user))) await addRegular(tx, id, user);
      await changeChannel(tx, { nextRunAt });
      await markLastResult(tx);
    }
    return note(t`${nextRoundText(nextRunAt, tx.now)} To play now, type ${code("/bingo")}.`);
  });
  return reply || deal(request, { withLastPlayers: true });
}

export function cardReply(request: UserRequest, result: CardResult, notice?: Blocks): Message {
  if (!result.ok) return refusalNote(result);
  const isDm = isDirectMessage({ id: request.channel });
  return cardMessage(request.workspace, result.card, { isDm, notice });
}

interface JoinOptions {
  /** The player's own choice of terms, as typed. */
  readonly pick?: readonly string[] | undefined;
  /** True once the caller has made sure that a round can be played here. False for a mere look. */
  readonly mayOpen?: boolean;
  readonly history?: History;
  /** If this opens a round, it deals in the last round's players too. */
  readonly withLastPlayers?: boolean;
}

/** Deals a card, or shows the one that the player holds. */
export async function joinRound(
  tx: ChannelTx,
  user: string,
  { pick, mayOpen, history, withLastPlayers }: JoinOptions = {},
): Promise<CardResult> {
  if (await isIgnored(tx, user)) return { ok: false, reason: "ignored" };
  const open = await endIfDecided(tx);
  if (open) {
    if (isOutOfTime(open, tx.now)) return { ok: false, reason: "round-ending" };
    const held = (await loadStanding(tx, open, user))?.card;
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

  const seat = { player: user, pick: picked?.terms };
  if (!open || gameOf(open).makesRegulars) await addRegular(tx, tx.channel.id, user);
  if (open) return showCard(tx, await judge(tx, await dealCards(tx, open, [seat])), user);
  const last = withLastPlayers && (await findLatestRound(tx, tx.channel.id));
  const others = last ? (await loadSeats(tx, last.id)).filter(({ player }) => player !== user) : [];
  return showCard(tx, await openRound(tx, { user, history }, [seat, ...others]), user);
}

async function rejoin(tx: ChannelTx, round: Round, card: DealtCard): Promise<Round> {
  if (gameOf(round).makesRegulars) await addRegular(tx, tx.channel.id, card.player);
  const cards = [{ ...card, hasLeft: false, frozenAt: undefined }];
  return judge(tx, await changeRound(tx, round, { cards }));
}

export async function leave(tx: ChannelTx, player: string): Promise<keyof typeof LEFT> {
  const wasRegular = await removeRegular(tx, tx.channel.id, player);
  const round = await endIfDecided(tx);
  const card = round && (await loadStanding(tx, round, player))?.card;
  if (!round || !card || card.hasLeft) return wasRegular ? "regulars" : "nothing";
  await changeRound(tx, round, { cards: [{ ...card, hasLeft: true }] });
  return "round";
}

export async function showCard(tx: ChannelTx, round: Round, player: string): Promise<CardResult> {
  const card = await loadCardState(tx, tx.channel, round, player);
  if (!card) throw new Error(`round ${round.id} has lost a card`);
  return { ok: true, card };
}
