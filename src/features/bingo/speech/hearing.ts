import { setTimeout } from "node:timers/promises";
import { type Round, wasListening } from "../../../core/bingo/round.ts";
import { SECOND } from "../../../core/time.ts";
import type { Workspace } from "../../../runtime/feature.ts";
import { isOwn } from "../../../slack/identity.ts";
import {
  type Directory,
  type IncomingMessage,
  isFromApp,
  messageTime,
  parseMessageEvent,
  type SlackMessageEvent,
} from "../../../slack/incoming-message.ts";
import { changeRound } from "../store/changing.ts";
import { type ChannelTx, inKnownChannel } from "../store/channel-tx.ts";
import { noteGap, noteUnstored } from "../store/gaps.ts";
import { checkClaimPosts } from "../store/posts.ts";
import { loadHearer } from "../store/round-cache.ts";
import { deleteRoundFiles, findChannelsWithFile } from "../store/round-files.ts";
import { findOpenRoundIn } from "../store/rounds.ts";
import { loadSightings } from "../store/sightings.ts";
import { isAllowed, loadSpeakerGate, type MayHear } from "../store/speaker-gate.ts";
import { fetchDirectory } from "../store/speakers.ts";
import { type Clip, queueClips } from "./clips.ts";
import { offerApp } from "./other-apps.ts";
import { type HeardMessage, recordMessages } from "./recording.ts";

/** Slack waits three seconds for an event to be acknowledged, and the commit needs some of them. */
const NAMES_TIMEOUT = SECOND;

/** Resolves once every square that the message cancels is committed. */
export async function receiveMessage(
  workspace: Workspace,
  event: SlackMessageEvent,
): Promise<void> {
  try {
    await hearEvent(workspace, event);
  } catch (error) {
    await noteUnstored(workspace, event.channel, writtenAtOf(event));
    throw error;
  }
}

function writtenAtOf(event: SlackMessageEvent): number {
  return messageTime((event.message ?? event).ts ?? "") || 0;
}

async function hearEvent(workspace: Workspace, event: SlackMessageEvent): Promise<void> {
  const { identity, db, services, clock } = workspace;
  const { channel, previous_message: previous } = event;
  const where = { workspace, channel };
  const post = event.message ?? event;
  if (previous && isOwn(identity, previous) && (event.deleted_ts || post.subtype === "tombstone"))
    return inKnownChannel(where, (tx) => checkClaimPosts(tx, tx.round));

  let directory: Directory | undefined | "late";
  if (isFromApp(post) && !isOwn(identity, post)) {
    // Who is behind an app's post takes calls to Slack, which only an open round is worth.
    if (!(await findOpenRoundIn(db, channel))) return;
    directory = await Promise.race([
      fetchDirectory(where, [post]).catch(() => "late" as const),
      setTimeout(NAMES_TIMEOUT, "late" as const, { ref: false }),
    ]);
  }
  // The post's text cannot be stored, so a job reads it again.
  if (directory === "late") {
    const gap = { team: db.team, channel, from: writtenAtOf(event), to: clock() };
    return noteGap(services, gap, ["history"]);
  }
  const message = parseMessageEvent(identity, event, directory);
  if (message) await inKnownChannel(where, hearMessages, message);
}

/**
 * Hearing a message again changes no card. `isNew` picks those whose words have not been counted yet.
 * Returns the clips that it has queued.
 */
export async function hearMessages(
  tx: ChannelTx,
  said: readonly IncomingMessage[],
  isNew = ({ revision }: IncomingMessage): boolean => revision === "original",
): Promise<Clip[]> {
  if (!tx.round) return [];
  const deleted = said.flatMap(({ id, revision, files }) =>
    revision === "deleted"
      ? id
      : files.flatMap((file) => (file.mode === "tombstone" && file.id) || []),
  );
  const round = await takeBackFiles(tx, tx.round, deleted);
  const mayHear = await loadSpeakerGate(tx, said);
  const clips = await queueClips(
    tx,
    round,
    said.filter((one) => one.files.length > 0 && mayHear(one, messageTime(one.id))),
  );
  await recordMessages(tx, round, await matchMessages(tx, round, said, mayHear, isNew));
  return clips;
}

/** Takes back what a deleted clip or transcript cancelled, in each open round that heard it. */
export async function takeBackDeletedFile(
  workspace: Workspace,
  { file_id: file }: { file_id: string },
): Promise<void> {
  for (const channel of await findChannelsWithFile(workspace.db, file)) {
    await inKnownChannel({ workspace, channel }, async (tx) => {
      if (tx.round) await takeBackFiles(tx, tx.round, [file]);
    });
  }
}

/** Each id is that of a deleted file, or of a deleted message. */
async function takeBackFiles(tx: ChannelTx, round: Round, ids: readonly string[]): Promise<Round> {
  if (ids.length === 0) return round;
  const sources = await deleteRoundFiles(tx, round.id, ids);
  const gone = await loadSightings(tx, round.id, { sources });
  return (await changeRound(tx, round, { gone })).round;
}

/** Returns the messages that count, each in its newest version. It also offers apps. */
async function matchMessages(
  tx: ChannelTx,
  round: Round,
  said: readonly IncomingMessage[],
  mayHear: MayHear,
  isNew: (message: IncomingMessage) => boolean,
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
    newest.set(id, {
      id,
      version,
      writtenAt,
      words: isHeard && isNew(message) ? words : 0,
      hits,
      sightings,
    });
  }
  return [...newest.values()];
}

/** Orders a message's revisions. Nothing follows a deletion. */
function versionOf({ revision }: IncomingMessage): number {
  if (revision === "original") return 0;
  return revision === "deleted" ? Number.MAX_SAFE_INTEGER : Math.round(revision.editedAt * 1_000);
}
