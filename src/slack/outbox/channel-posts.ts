import { noteOpening, slackIdOf } from "../../app/bingo/addresses.ts";
import { abandonChannel } from "../../app/bingo/channel-life.ts";
import { type RoundReport, reportOnRound } from "../../app/bingo/reports.ts";
import { refusalOf } from "../api.ts";
import type { Bot } from "../bot.ts";
import type { Message } from "../views/blocks.ts";
import { greetingPost, openingPost, pausePost, resultPost } from "../views/round-posts.ts";
import type { EntryOf } from "./deliveries.ts";
import { postOnce } from "./post-once.ts";

const SHUT_OUT = ["not_in_channel", "is_archived"];
const NO_THREAD = /thread|cannot_reply_to_message|message_not_found/;

export async function sendGreeting(bot: Bot, entry: EntryOf<"greeting">): Promise<void> {
  const channel = await slackIdOf(bot.game, entry.intent.channelId);
  if (channel) await postOnce(bot, entry, { channel }, greetingPost());
}

export async function sendOpening(bot: Bot, entry: EntryOf<"opening">): Promise<void> {
  const report = await reportOnRound(bot.game, entry.intent.roundId);
  if (!report || report.round.opening || report.round.outcome === "abandoned") return;
  const channel = report.channel.slackId;
  try {
    const { ts } = await postOnce(bot, entry, { channel }, openingPost(report));
    await noteOpening(bot.game, report.round, ts);
  } catch (error) {
    // The news came while the bot was down, and a schedule would go on dealing useless cards.
    if (SHUT_OUT.includes(refusalOf(error) ?? "")) await abandonChannel(bot.game, channel);
    throw error;
  }
}

/** An opening that is still waiting needs no redraw: it is worded when it is sent. */
export async function redrawOpening(
  bot: Bot,
  { intent }: EntryOf<"redraw-opening">,
): Promise<void> {
  const report = await reportOnRound(bot.game, intent.roundId);
  if (!report?.round.opening) return;
  const at = { channel: report.channel.slackId, ts: report.round.opening };
  await bot.api.chat.update({ ...at, ...openingPost(report).payload, parse: "none" });
}

export async function sendPause(bot: Bot, entry: EntryOf<"paused" | "resumed">): Promise<void> {
  const { roundId, kind, user } = entry.intent;
  const report = await reportOnRound(bot.game, roundId);
  if (report) await postInThread(bot, entry, report, pausePost(kind, user), false);
}

export async function sendResult(bot: Bot, entry: EntryOf<"result">): Promise<void> {
  const report = await reportOnRound(bot.game, entry.intent.roundId);
  if (!report) return;
  // After a restart the new opening is all that the channel needs to see.
  const alsoInChannel = report.round.outcome !== "restarted";
  await postInThread(
    bot,
    entry,
    report,
    resultPost(report, bot.identity.workspaceUrl),
    alsoInChannel,
  );
}

/** If the opening is gone, or its thread locked, the channel itself will do. */
async function postInThread(
  bot: Bot,
  entry: EntryOf<"paused" | "resumed" | "result">,
  { channel: { slackId: channel }, round }: RoundReport,
  message: Message,
  alsoInChannel: boolean,
): Promise<void> {
  const thread = round.opening ?? undefined;
  try {
    await postOnce(bot, entry, { channel, thread, alsoInChannel }, message);
  } catch (error) {
    if (!thread || !NO_THREAD.test(refusalOf(error) ?? "")) throw error;
    await postOnce(bot, entry, { channel }, message);
  }
}
