// Plays a shared transcript against the open round. Neither its words nor its names are stored.

import { z } from "zod";
import { isPaused, type Round, wasListening } from "../../../core/bingo/round.ts";
import { parseBlooperOptions } from "../../../core/blooper/blooper-options.ts";
import { excerpt } from "../../../core/excerpt.ts";
import type { Person } from "../../../core/hearing/speakers.ts";
import { SECOND } from "../../../core/time.ts";
import { type Db, parseJson } from "../../../db/database.ts";
import type { Meeting } from "../../../files/meeting.ts";
import { WHOLE_FILE } from "../../../files/reader.ts";
import { readingNotes } from "../../../files/refusal.ts";
import { runFileTask } from "../../../files/run-task.ts";
import { enqueue, finishJob, PRIORITY } from "../../../jobs/job.ts";
import { misuseNote } from "../../../runtime/commands.ts";
import {
  defineJob,
  type Feature,
  type FileTask,
  PRIVATE_NOTE,
  type Subcommand,
  type UserRequest,
  type Workspace,
} from "../../../runtime/feature.ts";
import { askForFiles, SMALL_FILE_BYTES } from "../../../runtime/files/file-jobs.ts";
import { fileName, problemsNote } from "../../../runtime/files/file-notes.ts";
import { classify, withQuickRetries } from "../../../slack/api.ts";
import { buttons, type Message, message, note, paragraph } from "../../../slack/blocks.ts";
import { fetchMemberIds } from "../../../slack/directory.ts";
import { FILE_SOURCE, type FileSource, parseSource } from "../../../slack/files/file-source.ts";
import { sourceOf } from "../../../slack/files/find-files.ts";
import { lookUpFile, refusalByLabel, type SharedFile } from "../../../slack/files/slack-file.ts";
import { downloadFile } from "../../../slack/files/transfer.ts";
import {
  messageTime,
  parseMessageEvent,
  type SlackMessageEvent,
} from "../../../slack/incoming-message.ts";
import { ASKER, sendReply } from "../../../slack/replies.ts";
import { code, t } from "../../../slack/text.ts";
import { count, listed } from "../../../slack/wording.ts";
import { currentRound } from "../round/ending.ts";
import { addSightings } from "../round/recording.ts";
import { refusalNote } from "../round/refusal-view.ts";
import { ACTIONS } from "../store/actions.ts";
import { inChannel, inKnownChannel } from "../store/channel-tx.ts";
import { loadTerms } from "../store/lists.ts";
import { insertRoundFile, markHeard } from "../store/round-files.ts";
import { findOpenRound, findOpenRoundIn } from "../store/rounds.ts";
import { loadSpeakerGate, recordedAt } from "../store/speaker-gate.ts";
import { fetchSpeakers } from "../store/speakers.ts";

const MEETING_TASK = z.object({
  kind: z.literal("meeting"),
  encoding: z.string().optional(),
  /** The asker has said that nobody who has opted out speaks in it. */
  isConfirmed: z.boolean().optional(),
});
const CONFIRMATION = z.object({ source: FILE_SOURCE, encoding: z.string().optional() });

const hearCommand: Subcommand = {
  name: "hear",
  args: "[link]",
  summary: "Plays a shared meeting transcript against the open round.",
  run(request) {
    const parsed = parseBlooperOptions(request.text);
    if (!parsed.ok && parsed.option === "encoding") return problemsNote([parsed]);
    if (!parsed.ok || Object.keys(parsed.options).some((name) => name !== "encoding"))
      return usageNote();
    const linked = parseSource(parsed.words, request.channel);
    if (!linked.ok) return linked.reason === "not-a-link" ? usageNote() : problemsNote([linked]);
    return askToHear(request, linked.source, { encoding: parsed.options.encoding });
  },
};

function usageNote(): Message {
  return misuseNote(
    "Give the link of a transcript or of its message in Slack, or leave it out for the newest file here.",
    [{ usage: "/bingo hear [link] [encoding=NAME]" }],
  );
}

async function askToHear(
  request: UserRequest,
  source: FileSource,
  options: Omit<z.output<typeof MEETING_TASK>, "kind"> = {},
): Promise<Message | undefined> {
  const round = await findOpenRoundIn(request.workspace.db, request.channel);
  if (!round || isPaused(round)) return cannotHearNote(round);
  return askForFiles(request, { kind: "meeting", ...options }, source);
}

function cannotHearNote(round: Round | undefined): Message {
  return refusalNote({ ok: false, reason: round && isPaused(round) ? "round-paused" : "no-round" });
}

const meetingTask: FileTask<z.output<typeof MEETING_TASK>> = {
  kind: "meeting",
  options: MEETING_TASK,
  onlyOneFile: note(
    t`That message has several files, and I hear one meeting at a time. Type ${code("/bingo hear")} with the transcript's own link, from its ${code("Copy link")}.`,
  ),
  noTextFile: note(
    t`I found no transcript that I can read. I cannot open a Google Doc or a recording. Share a .vtt, .srt or .docx transcript, or a text file with lines such as ${code("[00:04] Ada Lovelace: Let us circle back")}. Then type ${code("/bingo hear")}.`,
  ),
  async run(workspace, job, file) {
    const { db, services } = workspace;
    const where = { workspace, channel: job.payload.channel };
    const round = await findOpenRoundIn(db, where.channel);
    if (!round) return cannotHearNote(round);
    const people = await fetchSpeakers(where);
    const saidAt = recordedAt(file, file.at * SECOND);
    const optedOut = await findUnheard(db, people, saidAt);
    const members = await fetchMemberIds(workspace, where.channel);
    const { encoding, isConfirmed } = job.payload.task;
    const input = {
      bytes: file.bytes,
      encoding,
      terms: await loadTerms(db, round),
      people,
      optedOut,
      guardsNameless: !isConfirmed && optedOut.some((person) => members.ids.includes(person)),
    };
    const meeting = await runFileTask("hearMeeting", input, { signal: services.stopping });
    if (!meeting.ok && meeting.reason === "no-known-speaker") return confirmNote(file, encoding);
    if (!meeting.ok) return problemsNote([{ ...meeting, name: file.name }]);

    const reply = await inChannel(where, async (tx) => {
      await finishJob(tx, job);
      const open = await currentRound(tx);
      if (open?.id !== round.id || !wasListening(open, tx.now)) return cannotHearNote(open);
      if ((await findUnheard(tx, people, saidAt)).some((person) => !optedOut.includes(person)))
        throw new Error("someone opted out while the meeting was read, so it is read again");
      const shared = { file: file.id, message: file.at.toFixed(6) };
      await insertRoundFile(tx, open.id, shared);
      if (!(await markHeard(tx, open.id, shared)))
        return note(t`I have already heard ${fileName(file.name)}. A file counts once in a round.`);
      const thread = file.thread === shared.message ? null : file.thread;
      const origin = { source: file.id, message: shared.message, thread };
      // The meeting is held now, a microsecond a turn, so it counts for every card dealt so far.
      const sightings = meeting.hitsByTurn.flatMap((hits, turn) => {
        const at = tx.now + turn / 1_000;
        return hits.map((hit) => ({ ...origin, ...hit, at, writtenAt: at }));
      });
      return heardMessage(file.name, meeting, await addSightings(tx, open, sightings));
    });
    // The reply names speakers, so it cannot be stored as a job.
    await withQuickRetries(() => sendReply(workspace, job.payload, reply)).catch((error: unknown) =>
      workspace.log.warn({ code: classify(error).code }, "could not say what a meeting held"),
    );
    return undefined;
  },
};

async function findUnheard(db: Db, people: readonly Person[], saidAt: number): Promise<string[]> {
  const speakers = people.map(({ id }) => ({ speaker: id, possibleSpeakers: [] }));
  const mayHear = await loadSpeakerGate(db, speakers);
  return speakers.flatMap((who) => (mayHear(who, saidAt) ? [] : who.speaker));
}

function confirmNote({ id, name, thread }: SharedFile, encoding: string | undefined): Message {
  return message(
    paragraph(
      t`I have heard nothing of ${fileName(name)} yet. I cannot tell who speaks in it, and someone in this channel has asked not to be heard. Go on only if you know that no such person speaks in it. Or share a transcript with people's names.`,
    ),
    buttons({
      label: "Hear it anyway",
      action: ACTIONS.confirmMeeting,
      value: JSON.stringify({ source: { kind: "files", files: [id], thread }, encoding }),
    }),
  );
}

function heardMessage(name: string, meeting: Meeting, { outcome }: Round): Message {
  const { turnsHeard, turnsLeftOut, hitsByTurn, hasSpeakers, unknownNames, guess } = meeting;
  const terms = new Set(hitsByTurn.flat().map(({ term }) => term)).size;
  const unknown = unknownNames.map((speaker) => `“${excerpt(speaker, 40)}”`);
  return message(
    paragraph(
      t`Heard ${count(turnsHeard, "turn")} of ${fileName(name)}, with ${count(terms, "term")} from the list.${outcome === "won" && " That won the round, so the turns after the win did not count."}`,
    ),
    !hasSpeakers && paragraph("I found no speakers in it, so its words count on every card."),
    unknown.length > 0 &&
      paragraph(
        t`Not recognised among this channel's members: ${listed(unknown)}. Their words count on every card.`,
      ),
    turnsLeftOut > 0 &&
      paragraph(
        `Left out: ${count(turnsLeftOut, "turn")} whose speaker could be someone who has opted out.`,
      ),
    readingNotes({ ...WHOLE_FILE, guess }).map(paragraph),
  );
}

const TRANSCRIPT_ENDING = /\.(vtt|srt|sbv|txt|md|docx)$/i;

/** Notes each text file that a person shares while a round listens, and queues a look at it. */
async function noticeFiles(workspace: Workspace, event: SlackMessageEvent): Promise<void> {
  const files = (event.files ?? []).filter(
    (file) => TRANSCRIPT_ENDING.test(file.name ?? "") && !refusalByLabel(file),
  );
  const said = files.length > 0 && parseMessageEvent(workspace.identity, event);
  if (!said || said.app || !said.speaker) return;
  const { channel, id, speaker: user, thread } = said;
  await inKnownChannel({ workspace, channel }, async (tx) => {
    const round = await findOpenRound(tx, tx.channel.id);
    if (!round || !wasListening(round, messageTime(id))) return;
    if (!(await loadSpeakerGate(tx, [said]))(said, messageTime(id))) return;
    for (const { id: file, size = 0 } of files) {
      if (!file || size > SMALL_FILE_BYTES) continue;
      if (await insertRoundFile(tx, round.id, { file, message: id }))
        await enqueue(tx, meetingOffer, [{ channel, user, file, askedIn: thread ?? undefined }]);
    }
  });
}

const meetingOffer = defineJob({
  ...PRIVATE_NOTE,
  name: "meeting-offer",
  payload: ASKER.extend({ file: z.string() }),
  lane: ({ user }) => `meeting-offer:${user}`,
  priority: PRIORITY.card,
  tries: 3,
  slots: 1,
  async run(workspace, { payload }) {
    const found = await lookUpFile(workspace, payload.file, payload);
    if (!found.ok) return;
    const { id, name } = found.file;
    const downloaded = await downloadFile(workspace, workspace.services.stopping, found.file);
    if (!downloaded.ok) return;
    const input = { bytes: downloaded.bytes };
    const signal = workspace.services.stopping;
    if (!(await runFileTask("readTranscript", input, { signal })).ok) return;
    const offer = message(
      paragraph(
        t`${fileName(name)} looks like a transcript. I can play it against the open round, and will store neither its words nor its names.`,
      ),
      buttons({
        label: "Hear this meeting",
        action: ACTIONS.hearMeeting,
        value: id,
        style: "primary",
      }),
    );
    await sendReply(workspace, payload, offer);
  },
  // Nobody is waiting for an offer, and `/bingo hear` works without it.
  onGiveUp: async () => {},
});

export const meetings: Feature = {
  name: "meetings",
  scopes: ["commands", "chat:write", "files:read", "users:read", "channels:read", "groups:read"],
  commands: [
    { command: "/bingo", needsChannel: true, topic: "Playing", subcommands: [hearCommand] },
  ],
  shortcuts: { hear_meeting: (request, shared) => askToHear(request, sourceOf(shared)) },
  buttons: {
    [ACTIONS.hearMeeting]: (request) =>
      askToHear(request, { kind: "files", files: [request.text] }),
    [ACTIONS.confirmMeeting](request) {
      const { source, encoding } = parseJson(CONFIRMATION, request.text);
      return askToHear(request, source, { encoding, isConfirmed: true });
    },
  },
  onMessage: noticeFiles,
  fileTasks: [meetingTask],
  jobs: [meetingOffer],
};
