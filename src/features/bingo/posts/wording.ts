// What each of the bot's posts should say now.

import type { Round } from "../../../core/bingo/round.ts";
import { NOT_YET } from "../../../jobs/job.ts";
import type { Workspace } from "../../../runtime/feature.ts";
import {
  type Blocks,
  DIVIDER,
  type Message,
  message,
  note,
  paragraph,
} from "../../../slack/blocks.ts";
import { t, user } from "../../../slack/text.ts";
import { claimsIn } from "../live/post-view.ts";
import { cardMessage, gameOf } from "../round/game.ts";
import { isQuiet } from "../store/notes.ts";
import { type Post, subjectOf } from "../store/posts.ts";
import { findCardState, loadRoundReport, type RoundReport, UNCHECKED } from "../store/reports.ts";
import { findLatestRound } from "../store/rounds.ts";
import { nextRoundText, privacyNotice } from "../views/post-view.ts";

export interface Wording {
  /** Undefined if the post should be deleted. */
  readonly message: Message | undefined;
  /** False if it is not worth a notification. One that was sent is still kept true. */
  readonly isNews: boolean;
  /** The players whose claims wait in it. For them it is sent again if it is lost. */
  readonly waiting?: readonly string[];
  /** Set if it belongs in the thread of this round's opening. */
  readonly replyTo?: Round;
}

/** Undefined if what it showed is no longer stored. It then stays as it is. */
export async function wordPost(
  workspace: Workspace,
  post: Post,
): Promise<Wording | typeof NOT_YET | undefined> {
  const subject = subjectOf(post);
  if (subject.kind === "card") return wordCard(workspace, post.channel_id, subject.player);
  const report = await loadRoundReport(workspace.db, subject.roundId);
  if (!report || (report.round.outcome === "abandoned" && !report.channel.hasBot)) return undefined;
  if (subject.kind === "claims") return wordClaims(report, subject.part);
  return subject.kind === "opening"
    ? wordOpening(workspace, report)
    : wordResult(workspace, report);
}

async function wordCard(
  workspace: Workspace,
  channelId: number,
  player: string,
): Promise<Wording | typeof NOT_YET | undefined> {
  if (await isQuiet(workspace.db, player)) return { message: undefined, isNews: false };
  const round = await findLatestRound(workspace.db, channelId, player);
  const state = round && (await findCardState(workspace.db, round.id, player));
  if (state === UNCHECKED) return NOT_YET;
  if (!state) return undefined;
  const isNews = state.round.outcome === null && state.standing.card.frozenAt === undefined;
  return { message: cardMessage(workspace, state, { isDm: true }), isNews };
}

async function wordOpening(
  workspace: Workspace,
  report: RoundReport,
): Promise<Wording | undefined> {
  const { round, channel } = report;
  const opening = gameOf(round).opening(
    report,
    privacyNotice(channel, workspace.services.disabled),
  );
  if (round.kind !== "chat" || round.follows === null)
    return { message: message(opening), isNews: round.outcome !== "abandoned" };
  const last = await loadRoundReport(workspace.db, round.follows);
  if (!last) return undefined;
  const result = await gameOf(last.round).result(last, workspace);
  return { message: message(result, DIVIDER, opening), isNews: true };
}

/** Any result but a restart's is not a reply, because Slack may drop a reply's table and buttons. */
async function wordResult(workspace: Workspace, report: RoundReport): Promise<Wording> {
  const { round } = report;
  if (round.outcome === "restarted") {
    const who = round.endedBy ? user(round.endedBy) : "Someone";
    const restarted = note(t`${who} restarted the round, to apply a change.`);
    return { message: restarted, isNews: true, replyTo: round };
  }
  const result = await gameOf(round).result(report, workspace);
  return { message: message(result, await whatNext(workspace, report)), isNews: true };
}

async function whatNext({ db, clock }: Workspace, report: RoundReport): Promise<Blocks> {
  const { round, channel } = report;
  if ((await findLatestRound(db, channel.id))?.id !== round.id) return undefined;
  if (channel.nextRunAt === null) return gameOf(round).whatNext(report);
  return paragraph(nextRoundText(channel.nextRunAt, clock()));
}

/** The channel need not be told of a claim that was withdrawn, or that the result has overtaken. */
function wordClaims({ round, ...rest }: RoundReport, part: number): Wording | undefined {
  if (round.kind !== "live") return undefined;
  const rows = round.outcome === null ? claimsIn({ ...rest, round }, part) : [];
  return {
    message: message(gameOf(round).claims({ ...rest, round }, part)),
    isNews: rows.length > 0,
    waiting: rows.flatMap(({ card, place }) => (card && place === 0 ? card.player : [])),
  };
}
