import { IMMEDIATE_SETTINGS, type Rules, SETTING_NAMES } from "../../core/bingo/rules.ts";
import { findChannel, updateChannel } from "../../store/channels.ts";
import { type Game, inChannel, type Turn } from "../game.ts";
import { enqueue } from "../outbox/enqueue.ts";
import { listOf, type Shortfall, settingsOf, shortfallOf } from "./channel-setup.ts";
import { currentRound } from "./closing.ts";

/** What a change to a channel's list or settings means for play. */
export interface Consequences {
  /** An open round that goes on with the list or the rules that it opened with. */
  readonly outdatedRound: number | undefined;
  readonly shortfall: Shortfall | undefined;
}

export async function settingsIn({ store }: Game, slackId: string): Promise<Rules> {
  return settingsOf(await findChannel(store, slackId));
}

export function changeSettings(
  game: Game,
  slackId: string,
  change: Partial<Rules>,
): Promise<Consequences> {
  return inChannel(game, slackId, async (turn) => {
    const before = settingsOf(turn.channel);
    const settings = { ...turn.channel.settings, ...change };
    turn.channel = await updateChannel(turn.tx, turn.channel, { settings });

    // The opening tells the channel whether apps are heard, and must stay true.
    const round = settingsOf(turn.channel).bots !== before.bots && (await currentRound(turn));
    if (round) {
      await enqueue(turn, [
        { kind: "redraw-opening", channelId: round.channelId, roundId: round.id },
      ]);
    }
    const appliesAtOnce = SETTING_NAMES.every(
      (name) => !(name in change) || IMMEDIATE_SETTINGS.includes(name),
    );
    return appliesAtOnce
      ? { outdatedRound: undefined, shortfall: undefined }
      : consequencesOf(turn);
  });
}

export async function consequencesOf(turn: Turn): Promise<Consequences> {
  const round = await currentRound(turn);
  const settings = settingsOf(turn.channel);
  const isOutdated =
    round !== undefined &&
    (round.listId !== turn.channel.listId ||
      SETTING_NAMES.some(
        (name) => !IMMEDIATE_SETTINGS.includes(name) && round.rules[name] !== settings[name],
      ));
  return {
    outdatedRound: isOutdated ? round.id : undefined,
    shortfall: shortfallOf((await listOf(turn.tx, turn.channel)).terms, settings),
  };
}
