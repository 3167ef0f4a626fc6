// The bot's own views, filled with a made-up game, so that Slack judges what it will really get.
import type { View } from "@slack/types";
import { Board } from "../../core/bingo/board.ts";
import { PACKS } from "../../core/bingo/packs.ts";
import type { ChatRound, Round } from "../../core/bingo/round.ts";
import { DEFAULT_SETTINGS, RANGES } from "../../core/bingo/rules.ts";
import { DAY } from "../../core/time.ts";
import { squaresModal } from "../../features/bingo/chat/card-view.ts";
import { openingBlocks } from "../../features/bingo/chat/opening-view.ts";
import { winBlocks } from "../../features/bingo/chat/result-view.ts";
import { homeView } from "../../features/bingo/posts/home.ts";
import { cardMessage } from "../../features/bingo/round/game.ts";
import { settingsModal } from "../../features/bingo/settings/settings-view.ts";
import type { Channel } from "../../features/bingo/store/channels.ts";
import type { CardState, RoundReport } from "../../features/bingo/store/reports.ts";
import type { RoundBoard } from "../../features/bingo/store/round-cache.ts";
import { privacyNotice } from "../../features/bingo/views/post-view.ts";
import { answerPost } from "../../features/blooper/answer-view.ts";
import { previewMessage } from "../../features/buzz/views.ts";
import { analyseFile } from "../../files/analysis.ts";
import { type Message, message } from "../../slack/blocks.ts";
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
export function sampleBingo(identity: Identity, post: Posted): BingoSamples {
  const { botUserId: player, workspaceUrl } = identity;
  const card = (state: CardState): Message => cardMessage({ identity }, state, { isDm: true });
  const { max } = RANGES.size;
  const played = sampleGame(player, post, 4, 4);
  const talk = { kind: "live", claimPosts: [], lines: [], interrupted: null } as const;
  const rules = { ...played.round.rules, win: "claim" } as const;
  const live = { ...played, round: { ...played.round, ...talk, rules } satisfies Round };
  const won = { ...played, round: { ...played.round, outcome: "won" as const } };
  return {
    opening: message(openingBlocks(played, privacyNotice(undefined, new Set()))),
    card: card(sampleGame(player, post, 4, 0)),
    playedCard: card(played),
    largestCard: card(sampleGame(player, post, max, max * (max - 1))),
    liveCard: card(live),
    result: message(winBlocks(won, workspaceUrl, "", [], undefined)),
    views: [
      homeView([played, live], workspaceUrl),
      squaresModal(played),
      settingsModal({ channel: post.channel, responseUrl: "", shown: DEFAULT_SETTINGS }, undefined),
    ],
  };
}

function sampleGame(
  player: string,
  post: Posted,
  size: number,
  cancelled: number,
): CardState<ChatRound> & RoundReport<ChatRound> {
  const now = Date.now();
  const round: ChatRound = {
    ...{
      kind: "chat",
      id: 0,
      channelId: 0,
      listId: 0,
      listChangedBy: null,
      version: "",
      number: 1,
    },
    ...{ openedBy: player, isScheduled: false, openedAt: now, endsAt: now + DAY, pauses: [] },
    ...{ playersDealt: 1, outcome: null, endedBy: null, endedAt: null, heldUntil: null },
    ...{ follows: null, rests: false, looksBack: false },
    rules: { ...DEFAULT_SETTINGS, size, forecast: { players: 1, days: 1 } },
  };
  const terms = PACKS.cliches.slice(0, size * size);
  const card = {
    ...{ id: 0, seat: 0, player, isPicked: false, hasLeft: false },
    ...{ terms: [...terms.keys()], dealtAt: now, byHand: [] },
  };
  const board: RoundBoard = new Board(round.rules, [card]);
  const said = { source: post.ts, message: post.ts, thread: null, speaker: null };
  for (const term of card.terms.slice(0, cancelled))
    board.apply({ ...said, term, phrase: 0, position: term, at: now + 1, writtenAt: now + 1 });
  const standings = board.standings();
  const [standing] = standings;
  if (!standing) throw new Error("the sample card is not on its board");
  // The views of a game read no more of its channel than this.
  const channel = { slackId: post.channel } as Channel;
  const wins = [{ player, uncounted: "alone" as const }];
  return { channel, round, terms, board, standing, standings, wins, winners: [], isIgnored: false };
}
