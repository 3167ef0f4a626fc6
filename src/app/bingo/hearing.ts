import { CALL } from "../../core/bingo/board.ts";
import { writtenAt } from "../../core/bingo/message-time.ts";
import { type Round, wasListening } from "../../core/bingo/round.ts";
import { lockChannels } from "../../store/channels.ts";
import { openRound, openRounds } from "../../store/rounds.ts";
import { saveMessages } from "../../store/sightings.ts";
import { type Game, inKnownChannel, type Turn, turnIn } from "../game.ts";
import { type HeardMessage, recordMessages } from "./recording.ts";
import { type Audibility, audibility, type Utterance, versionOf } from "./utterance.ts";

/** Hears a batch of messages in one transaction. Hearing any of them again changes nothing. */
export function hearMessages(game: Game, batch: readonly Utterance[]): Promise<void> {
  return game.store.transaction(async (tx) => {
    const channels = await lockChannels(tx, [...new Set(batch.map(({ channel }) => channel))]);
    const rounds = await openRounds(
      tx,
      channels.map(({ id }) => id),
    );
    if (rounds.length === 0) return;

    const isAudible = await audibility(tx, batch);
    for (const channel of channels) {
      const round = rounds.find(({ channelId }) => channelId === channel.id);
      if (!round) continue;
      const turn = turnIn(game, tx, channel);
      const said = batch.filter((utterance) => utterance.channel === channel.slackId);
      const messages = await matchMessages(turn, round, said, isAudible);
      if (messages.length > 0) await recordMessages(turn, round, messages);
    }
  });
}

/** Returns the messages that need a write, each in its newest version. */
async function matchMessages(
  { game, tx, channel }: Turn,
  round: Round,
  said: readonly Utterance[],
  isAudible: Audibility,
): Promise<HeardMessage[]> {
  const { matcher, call } = await game.cache.matcher(tx, round);
  const newest = new Map<string, HeardMessage>();
  for (const utterance of said) {
    const { id, thread, speaker, revision } = utterance;
    const at = writtenAt(id);
    const version = versionOf(utterance);
    if (!wasListening(round, at) || version <= (newest.get(id)?.version ?? -1)) continue;

    const isHeard = isAudible(channel, utterance);
    if (!isHeard && revision === "original") continue;
    const { terms: found, words } = matcher.hear(utterance.text);
    const terms = found
      .filter((term) => term !== call || round.rules.win === "call")
      .map((term) => (term === call ? CALL : term));
    if (revision !== "original" || terms.length > 0) {
      const editedAt = typeof revision === "string" ? undefined : revision.editedAt;
      const canAdd = isHeard && wasListening(round, editedAt ?? at);
      const origin = { thread, speaker, at, editedAt };
      newest.set(id, { id, version, words: isHeard ? words : 0, terms, canAdd, ...origin });
    } else if (words > 0) {
      game.quiet.add(channel.slackId, round.id, { id, version, words });
    }
  }
  return [...newest.values()];
}

/** Writes the messages without terms that no other write has taken along. */
export async function saveQuietMessages(game: Game): Promise<void> {
  for (const { channel, roundId, messages } of game.quiet.takeAll()) {
    await inKnownChannel(game, channel, async (turn) => {
      const round = await openRound(turn.tx, turn.channel.id);
      if (round?.id === roundId) await saveMessages(turn.tx, roundId, messages);
    });
  }
}
