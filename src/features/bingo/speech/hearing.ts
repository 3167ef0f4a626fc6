import { type Round, wasListening } from "../../../core/bingo/round.ts";
import { perDatabase, transaction } from "../../../db/database.ts";
import type { Workspace } from "../../../runtime/feature.ts";
import { isOwn } from "../../../slack/identity.ts";
import {
  type IncomingMessage,
  isFromApp,
  messageTime,
  parseMessageEvent,
  type SlackMessageEvent,
} from "../../../slack/incoming-message.ts";
import { type HeardMessage, recordMessages, removeSightings } from "../round/recording.ts";
import { type ChannelTx, channelTx, inKnownChannel } from "../store/channel-tx.ts";
import { lockChannels } from "../store/channels.ts";
import { loadHearer } from "../store/round-cache.ts";
import { deleteRoundFiles, findChannelsWithFile } from "../store/round-files.ts";
import { findOpenRound, findOpenRoundIn, findOpenRounds } from "../store/rounds.ts";
import { loadSightings } from "../store/sightings.ts";
import {
  fetchDirectory,
  isAllowed,
  loadOptOutFilter,
  type OptOutFilter,
} from "../store/speaker-filter.ts";
import { queueClips } from "./clips.ts";
import { MessageBatches } from "./message-batches.ts";
import { offerApp } from "./other-apps.ts";

/** Resolves once whatever the message changes is committed. */
export async function hearEvent(workspace: Workspace, event: SlackMessageEvent): Promise<void> {
  const { identity, db } = workspace;
  const post = event.message ?? event;
  // Who is behind an app's post takes calls to Slack, which only an open round is worth.
  const needsNames = isFromApp(post) && !isOwn(identity, post);
  if (needsNames && !(await findOpenRoundIn(db, event.channel))) return;
  const directory = needsNames
    ? await fetchDirectory({ workspace, channel: event.channel }, [post])
    : undefined;
  const message = parseMessageEvent(identity, event, directory);
  if (message) await batchesOf(db.database).add(workspace, message);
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
    const hasOptedOut = await loadOptOutFilter(tx, batch);
    for (const channel of channels) {
      const round = rounds.find(({ channelId }) => channelId === channel.id);
      if (!round) continue;
      const said = batch.filter((message) => message.channel === channel.slackId);
      await hearInRound(channelTx(workspace, tx, channel), round, said, hasOptedOut);
    }
  });
}

export async function hearInRound(
  tx: ChannelTx,
  open: Round,
  said: readonly IncomingMessage[],
  hasOptedOut: OptOutFilter,
): Promise<void> {
  const deleted = said.flatMap(({ id, revision, files }) =>
    revision === "deleted"
      ? id
      : files.flatMap((file) => (file.mode === "tombstone" && file.id) || []),
  );
  const round = await takeBackFiles(tx, open, deleted);
  const heard = await matchMessages(tx, round, said, hasOptedOut);
  if (heard.length > 0) await recordMessages(tx, round, heard);
}

/** Takes back what a deleted clip or transcript cancelled, in each open round that heard it. */
export async function takeBackDeletedFile(
  workspace: Workspace,
  { file_id: file }: { file_id: string },
): Promise<void> {
  for (const channel of await findChannelsWithFile(workspace.db, file)) {
    await inKnownChannel({ workspace, channel }, async (tx) => {
      const round = await findOpenRound(tx, tx.channel.id);
      if (round) await takeBackFiles(tx, round, [file]);
    });
  }
}

/** Each id is that of a deleted file, or of a deleted message. */
async function takeBackFiles(tx: ChannelTx, round: Round, ids: readonly string[]): Promise<Round> {
  if (ids.length === 0) return round;
  const sources = await deleteRoundFiles(tx, round.id, ids);
  return removeSightings(tx, round, await loadSightings(tx, round.id, { sources }));
}

/** Returns the messages that count, each in its newest version. It also queues clips and offers. */
async function matchMessages(
  tx: ChannelTx,
  round: Round,
  said: readonly IncomingMessage[],
  hasOptedOut: OptOutFilter,
): Promise<HeardMessage[]> {
  const hear = await loadHearer(tx, round);
  const newest = new Map<string, HeardMessage>();
  for (const message of said) {
    const { id, thread, speaker, app, revision } = message;
    const writtenAt = messageTime(id);
    const version = versionOf(message);
    if (!wasListening(round, writtenAt) || version <= (newest.get(id)?.version ?? -1)) continue;
    const isOptedOut = hasOptedOut(message);
    if (isOptedOut && revision === "original") continue;
    const isHeard = !isOptedOut && isAllowed(tx.channel, message);
    if (isHeard && !app && message.files.length > 0) await queueClips(tx, round, message);

    const { hits, words } = hear(message.text);
    if (revision === "original" && words === 0 && hits.length === 0) continue;
    const edit = typeof revision === "string" ? undefined : revision;
    const original =
      edit?.originalText === undefined ? [] : hear(edit.originalText).hits.map(({ term }) => term);
    const origin = { source: id, message: id, thread, speaker, writtenAt };
    const found = hits
      .map((hit) => ({
        ...origin,
        ...hit,
        at: edit && !original.includes(hit.term) ? edit.editedAt : writtenAt,
      }))
      // An edit made in a pause, or by someone who is no longer heard, can only take terms away.
      .filter(({ at }) => !isOptedOut && wasListening(round, at));
    if (app && !isHeard) await offerApp(tx, round, app, found);
    // An unheard app's post is recorded as empty, so that a later catch-up does not hear it after all.
    const sightings = isHeard ? found : [];
    newest.set(id, { id, version, words: isHeard ? words : 0, hits, sightings });
  }
  return [...newest.values()];
}

/** Orders a message's revisions. Nothing follows a deletion. */
function versionOf({ revision }: IncomingMessage): number {
  if (revision === "original") return 0;
  return revision === "deleted" ? Number.MAX_SAFE_INTEGER : Math.round(revision.editedAt * 1_000);
}
