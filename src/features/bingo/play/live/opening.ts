import {
  deadlineOf,
  type Length,
  millisecondsIn,
  parseLength,
} from "../../../../core/bingo/length.ts";
import { splitEntries } from "../../../../core/bingo/list-text.ts";
import {
  listForTalk,
  planTalk,
  TALK_LENGTHS,
  type TalkList,
} from "../../../../core/bingo/live-deal.ts";
import { PACK_NAMES, type PackName, packNamed } from "../../../../core/bingo/packs.ts";
import { termsTyped } from "../../../../core/bingo/predictions.ts";
import type { Round } from "../../../../core/bingo/round.ts";
import { DEFAULT_SETTINGS, shortfallOf } from "../../../../core/bingo/rules.ts";
import type { Term } from "../../../../core/bingo/term.ts";
import { quoted } from "../../../../core/excerpt.ts";
import type { Subcommand, UserRequest } from "../../../../runtime/feature.ts";
import { isIgnored } from "../../../../runtime/people.ts";
import {
  type Block,
  buttons,
  type Message,
  message,
  note,
  paragraph,
} from "../../../../slack/blocks.ts";
import { isKnownMember, notMemberNote } from "../../../../slack/membership.ts";
import { type Reply, replacing } from "../../../../slack/replies.ts";
import { code, t } from "../../../../slack/text.ts";
import { count, listed } from "../../../../slack/wording.ts";
import { endIfDecided, replaceRound } from "../../round/ending.ts";
import { gameOf, roundGuard } from "../../round/game.ts";
import { startRound } from "../../round/opening.ts";
import { refusalNote } from "../../round/refusal-view.ts";
import { ACTIONS } from "../../store/actions.ts";
import type { ChannelTx } from "../../store/channel-tx.ts";
import { settingsOf } from "../../store/channels.ts";
import { insertList, loadCurrentList, retireList } from "../../store/lists.ts";
import { type Guard, lockGuard, unlessLocked } from "../../store/lock.ts";
import { cardReply, joinRound } from "../joining.ts";

interface Talk {
  readonly length: Length;
  readonly pack: PackName | undefined;
  /** Words for this talk alone. */
  readonly words: readonly Term[];
}

/** What was typed must fit into the value of a button. */
const MAX_TYPED = 1_900;

export const liveCommand: Subcommand = {
  name: "live",
  isBasic: true,
  args: "[length] [pack] [with a, b]",
  summary: "Opens a round for a talk or a call, in which you tap what you hear.",
  run: (request) => startTalk(request),
};

/** The button names the round to end, so that a second click cannot end the live one. */
export async function endForLive(request: UserRequest): Promise<Reply> {
  const [roundId, ...words] = request.text.split(" ");
  return replacing(await startTalk({ ...request, text: words.join(" ") }, Number(roundId)));
}

function parseTalk(text: string): Talk | Message {
  if (text.length > MAX_TYPED) return tooManyWordsNote();
  const [start = "", ...rest] = text.split(/(?:^|[\s,])with(?:[\s:]|$)/i);
  const words = termsTyped(splitEntries(rest.join(" with ")));
  if (!words.ok) return refusalNote(words);
  const parts = start.split(/[\s,]+/);
  const named = parts.find((part) => packNamed(part));
  const typed = parts
    .filter((part) => part !== named)
    .join(" ")
    .trim();
  // People think of a talk in minutes.
  const length = typed ? (parseLength(typed) ?? parseLength(`${typed}m`)) : TALK_LENGTHS.usual;
  if (length && millisecondsIn(length) <= millisecondsIn(TALK_LENGTHS.max))
    return { length, pack: packNamed(named ?? ""), words: words.terms };
  return note(
    t`I cannot use ${quoted(typed)}. Give a length of up to ${TALK_LENGTHS.max}, a pack, or both, as in ${code("/bingo live 45m tech")}. Words for this talk come last, as in ${code("/bingo live with rocket ship, Q3")}. The packs are ${listed(PACK_NAMES)}.`,
  );
}

function tooManyWordsNote(): Message {
  return note("That is too many words for one talk. Leave some out, and try again.");
}

async function startTalk(request: UserRequest, roundToEnd?: number): Promise<Message> {
  const { workspace, user, text, channel } = request;
  const talk = parseTalk(text);
  if ("payload" in talk) return talk;
  if (!(await isKnownMember(workspace, channel))) return notMemberNote(workspace);
  const joins = (open: Round | undefined): boolean =>
    open?.kind === "live" && open.id !== roundToEnd && (roundToEnd !== undefined || !text);
  const guard: Guard = (tx, asker) =>
    joins(tx.round)
      ? undefined
      : (lockGuard(tx, asker) ?? (roundToEnd ? roundGuard(tx, asker) : undefined));
  const start = async (tx: ChannelTx): Promise<Message> => {
    if (await isIgnored(tx, user)) return refusalNote({ ok: false, reason: "ignored" });
    const open = await endIfDecided(tx);
    if (joins(open)) return cardReply(request, await joinRound(tx, user));
    if (open && open.id !== roundToEnd) return offerToEnd(open, text);
    return openTalk(request, tx, talk);
  };
  return unlessLocked(request, start, guard);
}

function offerToEnd({ id, kind }: Round, talk: string): Message {
  const label = "End it and start the live round";
  return message(
    paragraph(
      t`${kind === "live" ? "A live" : "Another"} round is open, and ${code("/bingo")} shows your card in it. A channel plays one at a time, so a new one would end it for everyone. Rounds that open by themselves go on afterwards.`,
    ),
    buttons({ label, action: ACTIONS.endForLive, value: `${id} ${talk}`, style: "danger" }),
  );
}

/** Ends the open round, but only if the talk has a list to play on. */
async function openTalk(request: UserRequest, tx: ChannelTx, talk: Talk): Promise<Message> {
  const [{ user }, open] = [request, tx.round];
  const list = listForTalk((await loadCurrentList(tx, tx.channel)).terms, talk.pack, talk.words);
  if (!list) return tooManyWordsNote();
  const { terms } = list;
  const shortfall = shortfallOf(terms, DEFAULT_SETTINGS);
  if (shortfall) return refusalNote({ ok: false, reason: "list-too-short", ...shortfall });
  const interrupted = open ? gameOf(open).runOf(tx, open) : null;
  if (open && !(await replaceRound(tx, open, user, "ended")))
    return refusalNote({ ok: false, reason: "catching-up" });

  const listId = await insertList(tx, tx.channel.id, { terms, pack: null, previousId: null });
  await retireList(tx, listId, tx.now);
  const { rules, counts } = planTalk(settingsOf(tx.channel), terms, talk.length);
  const round = { listId, rules, openedBy: user, endsAt: deadlineOf(talk.length, tx.now) };
  const live = { kind: "live", claimPosts: [], lines: [], interrupted } as const;
  await startRound(tx, { ...round, ...live }, counts, [{ player: user }]);
  return cardReply(request, await joinRound(tx, user), listUsed(list, talk));
}

function listUsed({ pack, mixedIn }: TalkList, { words }: Talk): Block {
  const more = [
    mixedIn > 0 && `${count(mixedIn, "term")} that this channel added`,
    words.length > 0 && `your ${count(words.length, "word")} for this talk`,
  ].filter(Boolean);
  return paragraph(
    t`You are the host. The cards come from ${pack ? `the ${pack} pack` : "this channel's list"}${more.length > 0 && t`, with ${listed(more)}`}.`,
  );
}
