import { type Length, millisecondsIn, parseLength } from "../../../core/bingo/length.ts";
import { flattenFamilies, planTalk, TALK_LENGTHS } from "../../../core/bingo/live-deal.ts";
import { DEFAULT_PACK, PACK_NAMES, PACKS, type PackName } from "../../../core/bingo/packs.ts";
import type { Round } from "../../../core/bingo/round.ts";
import { DEFAULT_SETTINGS, shortfallOf } from "../../../core/bingo/rules.ts";
import { quoted } from "../../../core/excerpt.ts";
import type { Subcommand, UserRequest } from "../../../runtime/feature.ts";
import { isIgnored } from "../../../runtime/people.ts";
import { buttons, type Message, message, note, paragraph } from "../../../slack/blocks.ts";
import { fetchMemberIds } from "../../../slack/directory.ts";
import { isKnownMember, notMemberNote } from "../../../slack/membership.ts";
import { type Reply, replacing } from "../../../slack/replies.ts";
import { code, t } from "../../../slack/text.ts";
import { listed } from "../../../slack/wording.ts";
import { cardReply, joinRound } from "../play/playing.ts";
import { currentRound, endRound } from "../round/ending.ts";
import { refusalNote } from "../round/refusal-view.ts";
import { startRound } from "../round/round-life.ts";
import { ACTIONS } from "../store/actions.ts";
import { type ChannelTx, inChannel } from "../store/channel-tx.ts";
import { settingsOf } from "../store/channels.ts";
import { insertList, loadCurrentList, retireList } from "../store/lists.ts";
import { unlessLocked } from "../store/lock.ts";

interface Talk {
  readonly length: Length;
  readonly pack: PackName | undefined;
  /** How many people the channel has. */
  readonly members: number;
}

export const liveCommand: Subcommand = {
  name: "live",
  isBasic: true,
  args: "[length] [pack]",
  summary: "Opens a round for a talk or a call, in which you tap the words that you hear.",
  run: (request) => startTalk(request),
};

/** The button names the round to end, so that a second click cannot end the live one. */
export async function endForLive(request: UserRequest): Promise<Reply> {
  const [roundId, ...words] = request.text.split(" ");
  return replacing(await startTalk({ ...request, text: words.join(" ") }, Number(roundId)));
}

async function startTalk(request: UserRequest, roundToEnd?: number): Promise<Message> {
  const { workspace, channel, user, text } = request;
  const words = text.toLowerCase().split(/[\s,]+/);
  const pack = PACK_NAMES.find((name) => words.includes(name));
  const typed = words
    .filter((word) => word !== pack)
    .join(" ")
    .trim();
  // People think of a talk in minutes.
  const length = typed ? (parseLength(typed) ?? parseLength(`${typed}m`)) : TALK_LENGTHS.usual;
  if (!length || millisecondsIn(length) > millisecondsIn(TALK_LENGTHS.max)) {
    return note(
      t`I cannot use ${quoted(typed)}. Give a length of up to ${TALK_LENGTHS.max}, a pack, or both, as in ${code("/bingo live 45m tech")}. The packs are ${listed(PACK_NAMES)}.`,
    );
  }
  if (!(await isKnownMember(workspace, channel))) return notMemberNote(workspace);
  // The number of members is only a hint, so the round can open without it.
  const members = (await fetchMemberIds(workspace, channel).catch(() => {}))?.ids.length ?? 0;

  return (roundToEnd ? unlessLocked : inChannel)(request, async (tx) => {
    if (await isIgnored(tx, user)) return refusalNote({ ok: false, reason: "ignored" });
    const open = await currentRound(tx);
    if (open?.rules.isLive && open.id !== roundToEnd && (roundToEnd || !text))
      return cardReply(request, await joinRound(tx, user, {}));
    if (open && open.id !== roundToEnd) return offerToEnd(open, `${length} ${pack ?? ""}`);
    return (
      (await openTalk(tx, user, { length, pack, members }, open)) ??
      cardReply(request, await joinRound(tx, user, {}))
    );
  });
}

function offerToEnd({ id, rules }: Round, talk: string): Message {
  const label = "End it and start the live round";
  return message(
    paragraph(
      t`${rules.isLive ? "A live" : "Another"} round is open, and ${code("/bingo")} shows your card in it. A channel plays one at a time, so a new one would end it for everyone. A schedule goes on afterwards.`,
    ),
    buttons({ label, action: ACTIONS.endForLive, value: `${id} ${talk}`, style: "danger" }),
  );
}

/** Ends `open`, but only if the talk has a list to play on. Returns a refusal, if there is one. */
async function openTalk(
  tx: ChannelTx,
  user: string,
  talk: Talk,
  open: Round | undefined,
): Promise<Message | undefined> {
  const own = await loadCurrentList(tx, tx.channel);
  // The default pack is what a stand-up writes, and not what a speaker says.
  const pack = talk.pack ?? (own.pack === DEFAULT_PACK ? "corporate" : undefined);
  const terms = flattenFamilies(pack ? PACKS[pack] : own.terms);
  const shortfall = shortfallOf(terms, DEFAULT_SETTINGS);
  if (shortfall) return refusalNote({ ok: false, reason: "list-too-short", ...shortfall });
  if (open && !open.endedBy) await endRound(tx, open, user);
  if (await currentRound(tx)) return refusalNote({ ok: false, reason: "catching-up" });

  const listId = await insertList(tx, tx.channel.id, { terms, pack: null, previousId: null });
  await retireList(tx, listId, tx.now);
  const plan = planTalk(settingsOf(tx.channel), terms, talk);
  await startRound(tx, { user }, { ...plan, listId, listChangedBy: null });
  return undefined;
}
