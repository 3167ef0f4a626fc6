// The bot's own views, filled with a made-up game, so that Slack judges what it will really get.
import type { View } from "@slack/types";
import { Board } from "../../core/bingo/board.ts";
import { PACKS } from "../../core/bingo/packs.ts";
import type { Round } from "../../core/bingo/round.ts";
import { DEFAULT_RULES, DEFAULT_SETTINGS, RANGES } from "../../core/bingo/rules.ts";
import { DAY } from "../../core/time.ts";
import { cardMessage, homeView, squaresModal } from "../../features/bingo/cards/card-view.ts";
import { openingPost } from "../../features/bingo/round/opening-view.ts";
import { resultPost } from "../../features/bingo/round/result-view.ts";
import { settingsModal } from "../../features/bingo/settings/settings-view.ts";
import { NO_SCHEDULE } from "../../features/bingo/store/channels.ts";
import type { CardState, RoundReport } from "../../features/bingo/store/reports.ts";
import type { StoredSighting } from "../../features/bingo/store/sightings.ts";
import { answerPost } from "../../features/blooper/answer-view.ts";
import { previewMessage } from "../../features/buzz/views.ts";
import { analyseFile } from "../../files/analysis.ts";
import type { Message } from "../../slack/blocks.ts";
import type { Identity } from "../../slack/identity.ts";
import type { Posted } from "../../slack/posts.ts";

export const SAMPLE_FILE = {
  name: "buzzbingo-check.txt",
  bytes: new TextEncoder().encode("AC Milan\nAC Melon\n"),
};

export function sampleBloopers(): Message {
  const analysis = analyseFile({ ...SAMPLE_FILE, options: {} });
  if (!analysis.ok) throw new Error("the sample file cannot be read");
  return answerPost({ ...analysis, name: SAMPLE_FILE.name, options: {} }, false);
}

export function samplePhrase(): Message {
  const phrases = [{ text: "systematized logistical projection", number: "257" }];
  const request = { lexicon: "broughton", count: 1 };
  return previewMessage({ id: "sample", person: "", createdAt: 0, request, phrases }, ["standup"]);
}

export interface BingoSamples {
  readonly opening: Message;
  readonly card: Message;
  readonly playedCard: Message;
  readonly largestCard: Message;
  readonly liveCard: Message;
  readonly result: Message;
  /** What only a person's click or visit can open. */
  readonly views: readonly View[];
}

/** The bot itself is the player, so that nobody is notified. Each square links to `post`. */
export function sampleBingo({ botUserId, workspaceUrl }: Identity, post: Posted): BingoSamples {
  const played = sampleCard(botUserId, post, 4, 4);
  const report: RoundReport = {
    ...played,
    channel: {
      ...NO_SCHEDULE,
      id: 0,
      slackId: post.channel,
      settings: {},
      lockedBy: null,
      listId: null,
      listChangedBy: null,
      isGreeted: true,
      hasBot: true,
      isPublic: true,
      gap: null,
      apps: [],
    },
    standings: [played.standing],
    wins: [{ player: botUserId, uncounted: "alone" }],
    claims: [],
    hasNextRound: false,
    unsaid: [],
    topPhrases: [{ term: 0, phrase: 0, times: 2 }],
  };
  const { max } = RANGES.size;
  const live = sampleCard(botUserId, post, 4, 2, true);
  return {
    opening: openingPost(report, new Set()),
    card: cardMessage(sampleCard(botUserId, post, 4, 0), workspaceUrl),
    playedCard: cardMessage(played, workspaceUrl),
    largestCard: cardMessage(sampleCard(botUserId, post, max, max * (max - 1)), workspaceUrl),
    liveCard: cardMessage(live, workspaceUrl),
    result: resultPost({ ...report, round: { ...played.round, outcome: "won" } }, workspaceUrl),
    views: [
      homeView([played, live], workspaceUrl),
      squaresModal(played),
      settingsModal({ channel: post.channel, responseUrl: "", shown: DEFAULT_SETTINGS }, undefined),
    ],
  };
}

function sampleCard(
  player: string,
  post: Posted,
  size: number,
  cancelled: number,
  isLive = false,
): CardState {
  const now = Date.now();
  const round: Round = {
    ...{ id: 0, channelId: 0, listId: 0, listChangedBy: null, boardVersion: "" },
    ...{ openedBy: player, isScheduled: false, openedAt: now, endsAt: now + DAY, pauses: [] },
    ...{
      opening: null,
      result: null,
      playersDealt: 1,
      outcome: null,
      endedBy: null,
      gap: null,
      heldUntil: null,
      number: 1,
      progress: null,
      progressAt: 0,
      claimPosts: [],
      stoppedSchedule: false,
    },
    rules: { ...DEFAULT_RULES, size, isLive },
  };
  const terms = [...(isLive ? [] : PACKS.cliches), ...PACKS.corporate].slice(0, size * size);
  const card = {
    ...{ id: 0, seat: 0, player, isPicked: false, hasLeft: false },
    ...{ terms: [...terms.keys()], dealtAt: now, byHand: [] },
  };
  const board = new Board<typeof card, StoredSighting>(round.rules, [card]);
  const said = { source: post.ts, message: post.ts, thread: null, speaker: null };
  for (const term of card.terms.slice(0, cancelled))
    board.apply({ ...said, term, phrase: 0, position: term, at: now + 1, writtenAt: now + 1 });
  const [standing] = board.standings();
  if (!standing) throw new Error("the sample card is not on its board");
  return { channel: post.channel, round, terms, standing, winners: [], isIgnored: false };
}
