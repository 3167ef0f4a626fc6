// An audio or video clip counts as its poster's message, once Slack has transcribed it.

import { z } from "zod";
import { type Round, wasListening } from "../../../core/bingo/round.ts";
import { MINUTE, SECOND } from "../../../core/time.ts";
import { transaction } from "../../../db/database.ts";
import { readCaptions } from "../../../files/captions.ts";
import { decodeText } from "../../../files/decode.ts";
import { enqueue, finishJob, PRIORITY } from "../../../jobs/job.ts";
import { defineJob, PRIVATE_NOTE, type Workspace } from "../../../runtime/feature.ts";
import { unlessRefused } from "../../../slack/api.ts";
import { note } from "../../../slack/blocks.ts";
import { downloadFile } from "../../../slack/files/transfer.ts";
import {
  type IncomingMessage,
  messageTime,
  type SlackFile,
} from "../../../slack/incoming-message.ts";
import { sendReply } from "../../../slack/replies.ts";
import { italic, t } from "../../../slack/text.ts";
import { addSightings } from "../round/moves.ts";
import { type ChannelTx, inOpenRound } from "../store/channel-tx.ts";
import { settingsOf } from "../store/channels.ts";
import { loadHearer } from "../store/round-cache.ts";
import { insertRoundFile, markHeard } from "../store/round-files.ts";
import { findRoundInChannel } from "../store/rounds.ts";
import { loadSpeakerGate, recordedAt } from "../store/speaker-gate.ts";

/** Slack has no documented event for a finished transcript, so we ask, ever less often. */
const POLL = { soonest: 2 * SECOND, latest: 5 * MINUTE, giveUpAfter: 30 * MINUTE };
/** Far more than a clip's five minutes of speech, and little enough for the main thread. */
const MAX_LENGTH = 100_000;

const CLIP = z.object({
  roundId: z.number(),
  user: z.string(),
  file: z.string(),
  message: z.string(),
  thread: z.string().nullable(),
  since: z.number(),
  /** Its poster has been asked for a transcript. */
  isAsked: z.boolean().optional(),
});

export type Clip = z.output<typeof CLIP>;

/** Queues and returns the clips that people have posted in these messages. A repeat has none. */
export async function queueClips(
  tx: ChannelTx,
  round: Round,
  said: readonly IncomingMessage[],
): Promise<Clip[]> {
  const clips: Clip[] = [];
  for (const { id: message, thread, speaker: user, app, files } of said) {
    if (app || !user || !wasListening(round, messageTime(message))) continue;
    for (const { id: file } of files.filter(couldBeClip)) {
      // It is noted even under `clips off`, so that a later catch-up does not hear it after all.
      const isNew = file && (await insertRoundFile(tx, round.id, { file, message }));
      if (isNew && settingsOf(tx.channel).clips === "on")
        clips.push({ roundId: round.id, user, file, message, thread, since: tx.now });
    }
  }
  await enqueue(tx, pollClip, clips);
  return clips;
}

/** In Slack Connect, an event may give no more than a file's id. */
function couldBeClip({ subtype, mode }: SlackFile): boolean {
  return subtype === "slack_audio" || subtype === "slack_video" || mode === "file_access";
}

export const pollClip = defineJob({
  name: "hear-clip",
  payload: CLIP,
  lane: ({ roundId, file }) => `clip:${roundId}:${file}`,
  priority: PRIORITY.card,
  tries: 10,
  method: "files.info",
  perMinute: 50,
  slots: 2,
  async run(workspace, job): Promise<void> {
    const status = await hearClip(workspace, job.payload);
    if (!status) return;
    await transaction(workspace.db, async (tx) => {
      await finishJob(tx, job);
      const waited = tx.now - job.payload.since;
      const delay = Math.round(Math.min(Math.max(waited / 2, POLL.soonest), POLL.latest));
      // A transcript may not have started by the first poll.
      const asks = status === "none" && !job.payload.isAsked && waited >= POLL.soonest;
      if (asks) await enqueue(tx, askForTranscript, [job.payload]);
      const next = { ...job.payload, isAsked: asks || job.payload.isAsked };
      if (waited < POLL.giveUpAfter) await enqueue(tx, pollClip, [next], { delay });
    });
  },
  // A clip that goes unheard is nothing for an admin to look at.
  onGiveUp: async () => {},
});

export const askForTranscript = defineJob({
  ...PRIVATE_NOTE,
  name: "clip-note",
  payload: CLIP.pick({ roundId: true, user: true, thread: true }),
  async run(workspace, { payload: { roundId, user, thread } }) {
    const { round, channel } = (await findRoundInChannel(workspace.db, roundId)) ?? {};
    if (!channel || round?.outcome !== null) return;
    const text = t`Slack has made no transcript of your clip, so it cannot count for bingo. If you want it to, open the clip and press ${italic("Generate transcript")} within half an hour.`;
    const to = { channel: channel.slackId, user, askedIn: thread ?? undefined };
    await sendReply(workspace, to, note(text));
  },
});

/** Hearing a clip again changes nothing. Returns the status of a transcript that is not ready. */
export async function hearClip(workspace: Workspace, posted: Clip): Promise<string | undefined> {
  const { roundId, user, file, message, thread } = posted;
  const { round, channel } = (await findRoundInChannel(workspace.db, roundId)) ?? {};
  if (!channel || round?.outcome !== null || settingsOf(channel).clips === "off") return undefined;
  const clip = await fetchClip(workspace, file);
  if (!clip) return undefined;
  const { status = "unknown" } = clip.transcription ?? {};
  if (status !== "complete") return status;

  const words = await fetchWords(workspace, clip);
  await inOpenRound(workspace, round, async (tx, open) => {
    const at = messageTime(message);
    // Someone else may have recorded the clip, and long before it was posted.
    const who = { speaker: user, possibleSpeakers: clip.user ? [clip.user] : [] };
    if (!(await loadSpeakerGate(tx, [who]))(who, recordedAt(clip, at))) return;
    if (!(await markHeard(tx, roundId, posted))) return;
    const origin = { source: file, message, thread, speaker: user, at, writtenAt: at };
    const { hits } = (await loadHearer(tx, open))(words);
    await addSightings(
      tx,
      open,
      hits.map((hit) => ({ ...origin, ...hit })),
    );
  });
  return undefined;
}

/** Undefined if it is gone, or is no clip. */
async function fetchClip({ api }: Workspace, id: string): Promise<SlackFile | undefined> {
  const info = await unlessRefused(api.files.info({ file: id }));
  return info?.file && couldBeClip(info.file) ? info.file : undefined;
}

/** The preview is only the start of a long clip, so it serves only where the whole is withheld. */
async function fetchWords(workspace: Workspace, clip: SlackFile): Promise<string> {
  const vtt = await downloadFile(workspace, workspace.services.stopping, { url_private: clip.vtt });
  const decoded = vtt.ok ? decodeText(vtt.bytes) : vtt;
  const captions = decoded.ok ? readCaptions(decoded.text.slice(0, MAX_LENGTH)) : [];
  // A clip has one speaker, so what looked like a name before a colon was speech too.
  const parts = captions.map(({ speaker, text }, at) =>
    speaker === null || speaker === captions[at - 1]?.speaker ? text : `${speaker}: ${text}`,
  );
  return parts.join(" ") || (clip.transcription?.preview?.content ?? "");
}
