import { type Round, wasListening } from "../../../core/bingo/round.ts";
import { SECOND } from "../../../core/time.ts";
import { type Db, perDatabase, transaction } from "../../../db/database.ts";
import type { Services, Timer, Workspace } from "../../../runtime/feature.ts";
import { reportGap } from "../../../runtime/gaps.ts";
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
import { unstoredIn, unstoredKey } from "../store/gaps.ts";
import { loadHearer } from "../store/round-cache.ts";
import { deleteRoundFiles, findChannelsWithFile } from "../store/round-files.ts";
import {
  findOpenRound,
  findOpenRoundIn,
  findOpenRounds,
  findOpenRoundsIn,
} from "../store/rounds.ts";
import { loadSightings } from "../store/sightings.ts";
import { isAllowed, loadSpeakerGate, type MayHear } from "../store/speaker-gate.ts";
import { fetchDirectory } from "../store/speakers.ts";
import { countWordsLater } from "../store/word-counts.ts";
import { type Clip, queueClips } from "./clips.ts";
import { MessageBatches } from "./message-batches.ts";
import { offerApp } from "./other-apps.ts";

/** Resolves once every square that the message cancels is committed. */
export async function receiveMessage(
  workspace: Workspace,
  event: SlackMessageEvent,
): Promise<void> {
  const { db, clock, services } = workspace;
  const { channel } = event;
  const [unstored, key] = [unstoredIn(db.database), unstoredKey(db, channel)];
  try {
    await hearEvent(workspace, event);
  } catch (error) {
    // Slack retries an event only three times, so a failure to store it is a gap in that channel.
    const writtenAt = messageTime((event.message ?? event).ts ?? "") || 0;
    const from = Math.min(writtenAt, unstored.get(key)?.from ?? writtenAt);
    unstored.set(key, { team: db.team, channel, from, to: clock() });
    // Until this is stored, other replicas do not know that they must hold a win back.
    await reportUnstored(services, key).catch(() => {});
    throw error;
  }
}

async function reportUnstored(services: Services, key: string): Promise<void> {
  const unstored = unstoredIn(services.database);
  const gap = unstored.get(key);
  if (gap) await reportGap(services, { ...gap, to: services.clock() });
  if (unstored.get(key) === gap) unstored.delete(key);
}

/** Tries again until the database is back. */
export const unstoredTimer: Timer = {
  name: "missed-messages",
  everyMs: SECOND,
  async run(services) {
    for (const key of [...unstoredIn(services.database).keys()])
      await reportUnstored(services, key);
  },
};

async function hearEvent(workspace: Workspace, event: SlackMessageEvent): Promise<void> {
  const { identity, db } = workspace;
  const post = event.message ?? event;
  // Who is behind an app's post takes calls to Slack, which only an open round is worth.
  const needsNames = isFromApp(post) && !isOwn(identity, post);
  if (needsNames && !(await findOpenRoundIn(db, event.channel))) return;
  const directory = needsNames
    ? await fetchDirectory({ workspace, channel: event.channel }, [post])
    : undefined;
  const message = parseMessageEvent(identity, event, directory);
  if (!message) return;
  const round = (await lookUpsOf(db.database).add(workspace, message)).get(message.channel);
  if (round && !(await onlyCount(db, round, message)))
    await commitsOf(db.database).add(workspace, message);
}

const lookUpsOf = perDatabase(
  () => new MessageBatches(({ db }, batch) => findOpenRoundsIn(db, channelsOf(batch))),
);
const commitsOf = perDatabase(() => new MessageBatches(hearMessages));

function channelsOf(batch: readonly IncomingMessage[]): string[] {
  return [...new Set(batch.map(({ channel }) => channel))];
}

/** Most messages hold no term, and need neither a lock nor a commit. Returns whether this is one. */
async function onlyCount(db: Db, round: Round, message: IncomingMessage): Promise<boolean> {
  const { id, speaker, possibleSpeakers, revision, app, files } = message;
  if (revision !== "original" || app || files.length > 0) return false;
  if (!wasListening(round, messageTime(id))) return false;
  const { hits, words } = (await loadHearer(db, round))(message.text);
  if (hits.length > 0) return false;
  if (words > 0) countWordsLater(db, round.id, { id, speaker, possibleSpeakers, words });
  return true;
}

/** Hears a batch of messages in one transaction. Hearing any of them again changes nothing. */
export function hearMessages(
  workspace: Workspace,
  batch: readonly IncomingMessage[],
): Promise<void> {
  return transaction(workspace.db, async (tx) => {
    const channels = await lockChannels(tx, channelsOf(batch));
    const rounds = await findOpenRounds(
      tx,
      channels.map(({ id }) => id),
    );
    for (const channel of channels) {
      const round = rounds.find(({ channelId }) => channelId === channel.id);
      if (!round) continue;
      const said = batch.filter((message) => message.channel === channel.slackId);
      await hearInRound(channelTx(workspace, tx, channel), round, said);
    }
  });
}

/** Returns the clips that it has queued. */
export async function hearInRound(
  tx: ChannelTx,
  open: Round,
  said: readonly IncomingMessage[],
): Promise<Clip[]> {
  const deleted = said.flatMap(({ id, revision, files }) =>
    revision === "deleted"
      ? id
      : files.flatMap((file) => (file.mode === "tombstone" && file.id) || []),
  );
  const round = await takeBackFiles(tx, open, deleted);
  const mayHear = await loadSpeakerGate(tx, said);
  const clips = await queueClips(
    tx,
    round,
    said.filter((one) => one.files.length > 0 && mayHear(one, messageTime(one.id))),
  );
  const heard = await matchMessages(tx, round, said, mayHear);
  if (heard.length > 0) await recordMessages(tx, round, heard);
  return clips;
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

/** Returns the messages that count, each in its newest version. It also offers apps. */
async function matchMessages(
  tx: ChannelTx,
  round: Round,
  said: readonly IncomingMessage[],
  mayHear: MayHear,
): Promise<HeardMessage[]> {
  const hear = await loadHearer(tx, round);
  const newest = new Map<string, HeardMessage>();
  for (const message of said) {
    const { id, thread, speaker, app, revision } = message;
    const writtenAt = messageTime(id);
    const version = versionOf(message);
    if (!wasListening(round, writtenAt) || version <= (newest.get(id)?.version ?? -1)) continue;
    const isOptedOut = !mayHear(message, writtenAt);
    if (isOptedOut && revision === "original") continue;
    const isHeard = !isOptedOut && isAllowed(tx.channel, message);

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
