// All that differs between a chat round and a live round is chosen here.

import type { ChatRound, LiveRound, Outcome, Round } from "../../../core/bingo/round.ts";
import type { Rules } from "../../../core/bingo/rules.ts";
import type { Workspace } from "../../../runtime/feature.ts";
import { type Blocks, buttons, footnote, type Message, message } from "../../../slack/blocks.ts";
import type { Text } from "../../../slack/text.ts";
import * as chatCard from "../chat/card-view.ts";
import * as chatEnding from "../chat/ending.ts";
import * as chatNotices from "../chat/notices.ts";
import * as chatOpening from "../chat/opening-view.ts";
import * as chatResult from "../chat/result-view.ts";
import * as liveCard from "../live/card-view.ts";
import * as live from "../live/playing.ts";
import * as livePosts from "../live/post-view.ts";
import { ACTIONS } from "../store/actions.ts";
import type { Changed } from "../store/changing.ts";
import type { ChannelTx } from "../store/channel-tx.ts";
import { settingsOf } from "../store/channels.ts";
import { type Guard, lockGuard } from "../store/lock.ts";
import type { CardState, RoundReport } from "../store/reports.ts";
import type { StoredSighting } from "../store/sightings.ts";

interface Game<R extends Round = Round> {
  /** Whether its players are dealt into later rounds. */
  readonly makesRegulars: boolean;
  /** Who may pause or end it. */
  readonly guard: Guard;
  rules(rules: Rules): Text[];
  card(state: CardState<R>, workspaceUrl: string): Blocks;
  opening(report: RoundReport<R>, privacyNotice: string): Blocks;
  /** What the players can confirm: the claims of one post, or all of them. */
  claims(report: RoundReport<R>, post?: number, skipped?: number): Blocks;
  result(report: RoundReport<R>, workspace: Workspace): Blocks | Promise<Blocks>;
  /** Ends the channel's latest result, unless a schedule says what comes next. */
  whatNext(report: RoundReport<R>): Blocks;
  /** Tells players in private what a change means for them. */
  notify(tx: ChannelTx, changed: Changed<R>, said?: StoredSighting): Promise<void>;
  /** Stores the wins, and returns how the round is to end. */
  finish(tx: ChannelTx, round: R, cause: Outcome): Promise<Partial<R>>;
  /** The round whose players go on when this one is over, if any do. */
  runOf(tx: ChannelTx, round: R): number | null;
}

const CHAT: Game<ChatRound> = {
  makesRegulars: true,
  guard: lockGuard,
  rules: chatOpening.rulesOfChat,
  card: chatCard.cardBlocks,
  opening: chatOpening.openingBlocks,
  claims: () => undefined,
  result: chatResult.resultBlocks,
  whatNext: chatResult.whatNext,
  notify: chatNotices.notify,
  finish: chatEnding.finish,
  runOf: (tx, round) => (chatEnding.isInRun(tx, round) ? round.id : null),
};

const LIVE: Game<LiveRound> = {
  makesRegulars: false,
  guard: live.hostGuard,
  rules: livePosts.rulesOfTalk,
  card: liveCard.cardBlocks,
  opening: livePosts.openingBlocks,
  claims: livePosts.claimBlocks,
  result: livePosts.resultBlocks,
  whatNext: () => footnote("For the next talk, type /bingo live."),
  notify: live.notify,
  finish: live.finish,
  runOf: ({ channel }, { interrupted }) =>
    channel.schedule || settingsOf(channel).repeat === "off" ? null : interrupted,
};

/** Give its functions only this round. */
export function gameOf(round: Round): Game {
  return round.kind === "live" ? LIVE : CHAT;
}

/** Who may pause or end the open round. */
export const roundGuard: Guard = (tx, user) => tx.round && gameOf(tx.round).guard(tx, user);

/** A card in a DM also has the button that stops the DMs. `notice` comes before it. */
export function cardMessage(
  { identity }: Pick<Workspace, "identity">,
  state: CardState,
  { isDm, notice }: { isDm?: boolean; notice?: Blocks } = {},
): Message {
  return message(
    notice,
    gameOf(state.round).card(state, identity.workspaceUrl),
    isDm && buttons({ label: "Stop my DMs", action: ACTIONS.quiet }),
  );
}
