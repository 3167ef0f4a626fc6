// An audio or video clip counts as its poster's message, once Slack has transcribed it.

import { z } from "zod";
import type { Round } from "../../../core/bingo/round.ts";
import { MINUTE, SECOND } from "../../../core/time.ts";
import { type Db, selectFrom, transaction } from "../../../db/database.ts";
import { parseTranscript } from "../../../files/transcript.ts";
import { enqueue, finishJob, PRIORITY } from "../../../jobs/job.ts";
import { defineJob, type Workspace } from "../../../runtime/feature.ts";
import { unlessRefused } from "../../../slack/api.ts";
import { downloadFile } from "../../../slack/files/transfer.ts";
import {
  type IncomingMessage,
  messageTime,
  type SlackFile,
} from "../../../slack/incoming-message.ts";
import { addSightings } from "../round/recording.ts";
import { type ChannelTx, inSameChannel } from "../store/channel-tx.ts";
import { findChannelById, settingsOf } from "../store/channels.ts";
import { loadHearer } from "../store/round-cache.ts";
import { insertRoundFile, markHeard } from "../store/round-files.ts";
import { findOpenRound, findRound } from "../store/rounds.ts";
import { loadOptOutFilter } from "../store/speaker-filter.ts";

/** Slack has no documented event for a finished transcript, so we ask, ever less often. */
const POLL = { soonest: 2 * SECOND, latest: 5 * MINUTE, giveUpAfter: 30 * MINUTE };
/** Far more than a clip's five minutes of speech, and little enough for the main thread. */
const MAX_BYTES = 100_000;

/** Queues the clips of a message that is heard. A repeat queues nothing. */
export async function queueClips(
  tx: ChannelTx,
  round: Round,
  { id: message, thread, speaker: user, files }: IncomingMessage,
): Promise<void> {
  for (const { id: file } of files.filter(couldBeClip)) {
    // It is noted even under `clips off`, so that a later catch-up does not hear it after all.
    if (!file || !user || !(await insertRoundFile(tx, round.id, { file, message }))) continue;
    const clip = { roundId: round.id, user, file, message, thread, since: tx.now };
    if (settingsOf(tx.channel).clips === "on") await enqueue(tx, pollClip, [clip]);
  }
}

/** Whether a clip of this round is queued for its first poll. Any later try has a delay. */
export async function hasUnpolledClips(db: Db, roundId: number): Promise<boolean> {
  const job = await selectFrom(db, "outbox")
    .select("id")
    .where("kind", "=", pollClip.name)
    .where("lane", "like", clipLane({ roundId, file: "%" }))
    .where("parked_for", "is", null)
    .whereRef("due_at", "=", "created_at")
    .limit(1)
    .executeTakeFirst();
  return job !== undefined;
}

function clipLane({ roundId, file }: { roundId: number; file: string }): string {
  return `clip:${roundId}:${file}`;
}

/** In Slack Connect, an event may give no more than a file's id. */
function couldBeClip({ subtype, mode }: SlackFile): boolean {
  return subtype === "slack_audio" || subtype === "slack_video" || mode === "file_access";
}

export const pollClip = defineJob({
  name: "hear-clip",
  payload: z.object({
    roundId: z.number(),
    user: z.string(),
    file: z.string(),
    message: z.string(),
    thread: z.string().nullable(),
    since: z.number(),
  }),
  lane: clipLane,
  priority: PRIORITY.card,
  tries: 10,
  method: "files.info",
  perMinute: 50,
  slots: 2,
  async run(workspace, job): Promise<void> {
    const { roundId, user, file, message, thread, since } = job.payload;
    const round = await findRound(workspace.db, roundId);
    const channel = round && (await findChannelById(workspace.db, round.channelId));
    if (!channel || round.outcome !== null || settingsOf(channel).clips === "off") return;
    const clip = await fetchClip(workspace, file);
    if (!clip) return;
    if (clip.transcription?.status !== "complete") {
      return transaction(workspace.db, async (tx) => {
        await finishJob(tx, job);
        const waited = tx.now - since;
        const delay = Math.round(Math.min(Math.max(waited / 2, POLL.soonest), POLL.latest));
        if (waited < POLL.giveUpAfter) await enqueue(tx, pollClip, [job.payload], { delay });
      });
    }

    const words = await fetchWords(workspace, clip);
    await inSameChannel(workspace, channel, async (tx) => {
      // A forget-me during the download has deleted this job, and the id must not come back.
      await finishJob(tx, job);
      const open = await findOpenRound(tx, channel.id);
      // Someone else may have recorded the clip that was posted.
      const speech = { id: message, speaker: user, possibleSpeakers: clip.user ? [clip.user] : [] };
      if (open?.id !== roundId || (await loadOptOutFilter(tx, [speech]))(speech)) return;
      if (!(await markHeard(tx, roundId, job.payload))) return;
      const at = messageTime(message);
      const origin = { source: file, message, thread, speaker: user, at, writtenAt: at };
      const { hits } = (await loadHearer(tx, open))(words);
      await addSightings(
        tx,
        open,
        hits.map((hit) => ({ ...origin, ...hit })),
      );
    });
  },
  // A clip that goes unheard is nothing for an admin to look at.
  onGiveUp: async () => {},
});

/** Undefined if it is gone, or is no clip. */
async function fetchClip({ api }: Workspace, id: string): Promise<SlackFile | undefined> {
  const info = await unlessRefused(api.files.info({ file: id }));
  return info?.file && couldBeClip(info.file) ? info.file : undefined;
}

/** The preview is only the start of a long clip, so it serves only where the whole is withheld. */
async function fetchWords(workspace: Workspace, clip: SlackFile): Promise<string> {
  const vtt = await downloadFile(workspace, workspace.services.stopping, { url_private: clip.vtt });
  const text = vtt.ok ? new TextDecoder().decode(vtt.bytes.subarray(0, MAX_BYTES)) : "";
  // A clip has one speaker, so what looked like a name before a colon was speech too.
  const parts = parseTranscript(text).flatMap(({ speaker, cues }) => [
    ...(speaker === null ? [] : [`${speaker}:`]),
    ...cues.map((cue) => cue.text),
  ]);
  return parts.join(" ") || (clip.transcription?.preview?.content ?? "");
}
