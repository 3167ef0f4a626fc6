import { cancelByHand } from "../../app/bingo/by-hand.ts";
import { joinRound } from "../../app/bingo/joining.ts";
import { type Left, leaveRound } from "../../app/bingo/leaving.ts";
import {
  openRoundIn,
  reportOnRound,
  SCORE_PERIODS,
  type ScorePeriod,
  scoresIn,
} from "../../app/bingo/reports.ts";
import { endRound, restartRound, setPaused } from "../../app/bingo/round-controls.ts";
import { splitEntries } from "../../core/bingo/word-list.ts";
import { historyForDealer } from "../channel-history.ts";
import { isMember, isStillMember } from "../membership.ts";
import { type Message, note } from "../views/blocks.ts";
import { cardMessage } from "../views/card.ts";
import { unknownWordNote } from "../views/help.ts";
import { inviteNote, refusalNote } from "../views/refusals.ts";
import { scoresMessage, statusMessage } from "../views/reports.ts";
import { code, type Text, t } from "../views/text.ts";
import type { Call, Request } from "./command.ts";

const LEFT: Record<Left, Text> = {
  round: t`You have left the round, and scheduled ones will not deal you in. ${code("/bingo")} brings your card back.`,
  regulars: t`Scheduled rounds will no longer deal you in. ${code("/bingo")} makes you a regular again.`,
  nothing: t`You are not playing here, so there is nothing to leave. ${code("/bingo")} deals you in.`,
};

export async function deal({ bot, actor }: Request, pick?: readonly string[]): Promise<Message> {
  const isOpen = (await openRoundIn(bot.game, actor.channel)) !== undefined;
  if (isOpen && !(await isStillMember(bot, actor.channel))) return inviteNote();
  let joined = await joinRound(bot.game, { ...actor, pick });
  if (!joined.ok && joined.reason === "no-round") {
    if (!(await isMember(bot, actor.channel))) return inviteNote();
    const history = await historyForDealer(bot, actor.channel);
    joined = await joinRound(bot.game, { ...actor, pick, opening: { history } });
  }
  return joined.ok ? cardMessage(joined.card, bot.identity.workspaceUrl) : refusalNote(joined);
}

export function dealPicked(call: Call): Promise<Message> {
  return deal(call, splitEntries(call.text));
}

/** An old opening's button joins whichever round is open, but never opens one by accident. */
export async function dealByButton({ bot, actor }: Request): Promise<Message> {
  if (!(await isStillMember(bot, actor.channel))) return inviteNote();
  const joined = await joinRound(bot.game, actor);
  if (joined.ok) return cardMessage(joined.card, bot.identity.workspaceUrl);
  return refusalNote(joined.reason === "no-round" ? { ok: false, reason: "round-over" } : joined);
}

export async function cancel({ bot, actor, text }: Call): Promise<Message> {
  const words = splitEntries(text);
  const cancelled = await cancelByHand(bot.game, actor, words.length > 0 ? words : [text]);
  return cancelled.ok
    ? cardMessage(cancelled.card, bot.identity.workspaceUrl)
    : refusalNote(cancelled);
}

export async function status({ bot, actor }: Call): Promise<Message> {
  const round = await openRoundIn(bot.game, actor.channel);
  const report = round && (await reportOnRound(bot.game, round.id));
  return report ? statusMessage(report) : refusalNote({ ok: false, reason: "no-round" });
}

export async function scores({ bot, actor, text }: Call): Promise<Message> {
  const periods = Object.keys(SCORE_PERIODS) as ScorePeriod[];
  const period = periods.find((name) => name === (text.toLowerCase() || "all"));
  if (!period) return unknownWordNote("/bingo scores", text, periods);
  return scoresMessage(await scoresIn(bot.game, actor.channel, period), period);
}

export async function leave({ bot, actor }: Call): Promise<Message> {
  return note(LEFT[await leaveRound(bot.game, actor)]);
}

export async function end({ bot, actor }: Call): Promise<Message> {
  const ended = await endRound(bot.game, actor);
  return ended.ok ? note("You ended the round.") : refusalNote(ended);
}

export async function pause({ bot, actor }: Call, shouldPause: boolean): Promise<Message> {
  const changed = await setPaused(bot.game, actor, shouldPause);
  return changed.ok
    ? note(`You ${shouldPause ? "paused" : "resumed"} the round.`)
    : refusalNote(changed);
}

export async function restart(
  { bot, actor, responder }: Request,
  roundId: string,
): Promise<Message | undefined> {
  const history = await historyForDealer(bot, actor.channel);
  const restarted = await restartRound(bot.game, actor, Number(roundId), history);
  if (!restarted.ok) return refusalNote(restarted);
  await responder.replace(
    note(t`You restarted the round. Everyone has a new card, and ${code("/bingo")} shows yours.`),
  );
  return undefined;
}
