import { deleteChannel, lockChannels, mergeChannel, updateChannel } from "../../store/channels.ts";
import { openRound } from "../../store/rounds.ts";
import { type Game, inChannel, inKnownChannel, type Turn, turnIn } from "../game.ts";
import { enqueue } from "../outbox/enqueue.ts";
import { closeRound } from "./closing.ts";
import { NO_SCHEDULE } from "./silence.ts";

/** Says how to play, once in a channel's life. */
export function greetChannel(game: Game, slackId: string): Promise<void> {
  return inChannel(game, slackId, async (turn) => {
    if (turn.channel.isGreeted) return;
    await updateChannel(turn.tx, turn.channel, { isGreeted: true });
    await enqueue(turn, [{ kind: "greeting", channelId: turn.channel.id }]);
  });
}

/** The bot can no longer play here. The list, settings and scores stay for its return. */
export async function abandonChannel(game: Game, slackId: string): Promise<void> {
  await inKnownChannel(game, slackId, abandon);
}

export async function eraseChannel(game: Game, slackId: string): Promise<void> {
  await inKnownChannel(game, slackId, async (turn) => {
    await abandon(turn);
    await deleteChannel(turn.tx, turn.channel);
  });
}

export function renumberChannel(game: Game, oldId: string, newId: string): Promise<void> {
  return game.store.transaction(async (tx) => {
    const channels = await lockChannels(tx, [oldId, newId]);
    const channel = channels.find(({ slackId }) => slackId === oldId);
    if (!channel) return;
    // A command under the new id may have come before the news of it.
    const early = channels.find((other) => other !== channel);
    if (early) {
      if (await openRound(tx, channel.id)) await abandon(turnIn(game, tx, early));
      await mergeChannel(tx, early, channel);
    }
    await updateChannel(tx, channel, { slackId: newId });
  });
}

async function abandon(turn: Turn): Promise<void> {
  turn.channel = await updateChannel(turn.tx, turn.channel, NO_SCHEDULE);
  const round = await openRound(turn.tx, turn.channel.id);
  if (round) await closeRound(turn, round, "abandoned");
}
