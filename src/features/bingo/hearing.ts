import { type Round, wasListening } from "../../core/bingo/round.ts";
import { perDatabase, transaction } from "../../db/database.ts";
import type { Workspace } from "../../runtime/feature.ts";
import {
  type IncomingMessage,
  messageTime,
  parseMessageEvent,
  type SlackMessageEvent,
} from "../../slack/incoming-message.ts";
import { type ChannelTx, channelTx } from "./channel-tx.ts";
import { MessageBatches } from "./message-batches.ts";
import { lockChannels } from "./queries/channels.ts";
import { loadHearer } from "./queries/round-cache.ts";
import { findOpenRounds } from "./queries/rounds.ts";
import { type HeardMessage, recordMessages } from "./recording.ts";
import { loadSpeakerFilter, type SpeakerFilter } from "./speaker-filter.ts";

/** Resolves once whatever the message changes is committed. */
export async function hearEvent(workspace: Workspace, event: SlackMessageEvent): Promise<void> {
  const message = parseMessageEvent(workspace.identity, event);
  if (message) await batchesOf(workspace.db.database).add(workspace, message);
}

const batchesOf = perDatabase(() => new MessageBatches(hearMessages));

/** Hears a batch of messages in one transaction. Hearing any of them again changes nothing. */
export function hearMessages(
  workspace: Workspace,
  batch: readonly IncomingMessage[],
): Promise<void> {
  return transaction(workspace.db, async (tx) => {
    const channels = await lockChannels(tx, [...new Set(batch.map(({ channel }) => channel))]);
    const rounds = await findOpenRounds(
      tx,
      channels.map(({ id }) => id),
    );
    if (rounds.length === 0) return;
    const isHeard = await loadSpeakerFilter(tx, batch);
    for (const channel of channels) {
      const round = rounds.find(({ channelId }) => channelId === channel.id);
      if (!round) continue;
      const locked = channelTx(workspace, tx, channel);
      const said = batch.filter((message) => message.channel === channel.slackId);
      const heard = await matchMessages(locked, round, said, isHeard);
      if (heard.length > 0) await recordMessages(locked, round, heard);
    }
  });
}

/** Returns the messages that count, each in its newest version. */
async function matchMessages(
  tx: ChannelTx,
  round: Round,
  said: readonly IncomingMessage[],
  speakerFilter: SpeakerFilter,
): Promise<HeardMessage[]> {
  const hear = await loadHearer(tx, round);
  const newest = new Map<string, HeardMessage>();
  for (const message of said) {
    const { id, thread, speaker, revision } = message;
    const writtenAt = messageTime(id);
    const version = versionOf(message);
    if (!wasListening(round, writtenAt) || version <= (newest.get(id)?.version ?? -1)) continue;
    const isHeard = speakerFilter(tx.channel, message);
    if (!isHeard && revision === "original") continue;

    const { hits, words } = hear(message.text);
    if (revision === "original" && words === 0 && hits.length === 0) continue;
    const edit = typeof revision === "string" ? undefined : revision;
    const original =
      edit?.originalText === undefined ? [] : hear(edit.originalText).hits.map(({ term }) => term);
    const origin = { source: id, message: id, thread, speaker, writtenAt };
    const sightings = hits
      .map((hit) => ({
        ...origin,
        ...hit,
        at: edit && !original.includes(hit.term) ? edit.editedAt : writtenAt,
      }))
      // An edit made in a pause, or by someone who is no longer heard, can only take terms away.
      .filter(({ at }) => isHeard && wasListening(round, at));
    newest.set(id, { id, version, words: isHeard ? words : 0, hits, sightings });
  }
  return [...newest.values()];
}

/** Orders a message's revisions. Nothing follows a deletion. */
function versionOf({ revision }: IncomingMessage): number {
  if (revision === "original") return 0;
  return revision === "deleted" ? Number.MAX_SAFE_INTEGER : Math.round(revision.editedAt * 1_000);
}
