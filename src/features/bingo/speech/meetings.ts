// Plays a shared transcript against the open round. Neither its words nor its names are stored.

import { z } from "zod";
import { isPaused, type Round, wasListening } from "../../../core/bingo/round.ts";
import { excerpt } from "../../../core/excerpt.ts";
import type { Person } from "../../../core/hearing/speakers.ts";
import { explainOptionRefusal, parseOptions } from "../../../core/options.ts";
import { READ_OPTIONS } from "../../../core/read-options.ts";
import { SECOND } from "../../../core/time.ts";
import type { Db } from "../../../db/database.ts";
import { kindOf } from "../../../files/file-kind.ts";
import type { Meeting } from "../../../files/meeting.ts";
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
import { askForFiles } from "../../../runtime/files/file-jobs.ts";
import { fileName, problemsNote } from "../../../runtime/files/file-notes.ts";
import { classify, withQuickRetries } from "../../../slack/api.ts";
import { buttons, type Message, message, note, paragraph } from "../../../slack/blocks.ts";
import { fetchMemberIds } from "../../../slack/directory.ts";
import { type FileSource, parseSource } from "../../../slack/files/file-source.ts";
import { sourceOf } from "../../../slack/files/find-files.ts";
import { lookUpFile, refusalByLabel } from "../../../slack/files/slack-file.ts";
import {
  messageTime,
  parseMessageEvent,
  type SlackMessageEvent,
} from "../../../slack/incoming-message.ts";
import { ASKER, sendReply } from "../../../slack/replies.ts";
import { code, t } from "../../../slack/text.ts";
import { count, listed } from "../../../slack/wording.ts";
import { endIfDecided } from "../round/ending.ts";
import { addSightings } from "../round/moves.ts";
import { refusalNote } from "../round/refusal-view.ts";
import { ACTIONS } from "../store/actions.ts";
import { inChannel, inKnownChannel } from "../store/channel-tx.ts";
import { loadTerms } from "../store/round-cache.ts";
import { insertRoundFile, markHeard } from "../store/round-files.ts";
import { findOpenRoundIn } from "../store/rounds.ts";
import { loadSpeakerGate, recordedAt } from "../store/speaker-gate.ts";
import { fetchSpeakers } from "../store/speakers.ts";

const MEETING_TASK = z.object({ kind: z.literal("meeting"), encoding: z.string().optional() });

const NO_MEETING = note(
  t`I found no transcript that I can read. I cannot open a Google Doc or a recording. Share captions (.vtt or .srt), or a document (.txt or .docx). Then type ${code("/bingo hear")}.`,
);

const hearCommand: Subcommand = {
  name: "hear",
  args: "[link]",
  summary: "Plays a transcript or a document that was shared during the round.",
  run(request) {
    const parsed = parseOptions(request.text, { encoding: READ_OPTIONS.encoding });
    if (!parsed.ok) return note(explainOptionRefusal(parsed));
    const linked = parseSource(parsed.text.match(/\S+/g) ?? [], request.channel);
    if (linked.ok) return askToHear(request, linked.source, parsed.options.encoding);
    if (linked.reason !== "not-a-link") return problemsNote([linked]);
    return misuseNote(
      "Give the link of a transcript or of its message in Slack, or leave it out for the newest file here.",
      [{ usage: "/bingo hear [link] [encoding=NAME]" }],
    );
  },
};

async function askToHear(
  request: UserRequest,
  source: FileSource,
  encoding?: string,
): Promise<Message | undefined> {
  const round = await findOpenRoundIn(request.workspace.db, request.channel);
  if (!round || isPaused(round)) return cannotHearNote(round);
  return askForFiles(request, { kind: "meeting", encoding }, source);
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
  noTextFile: NO_MEETING,
  async run(workspace, job, file) {
    const { db, services } = workspace;
    const where = { workspace, channel: job.payload.channel };
    const round = await findOpenRoundIn(db, where.channel);
    if (!round) return cannotHearNote(round);
    const shared = { file: file.id, message: file.message };
    if (messageTime(shared.message) < round.openedAt) {
      return note(
        t`${fileName(file.name)} was shared before this round opened, so I heard nothing of it. A file counts only if it is shared during the round.`,
      );
    }
    const people = await fetchSpeakers(where);
    const saidAt = recordedAt(file, file.at * SECOND);
    const optedOut = await findUnheard(db, people, saidAt);
    const memberIds = new Set(await fetchMemberIds(workspace, where.channel));
    const members = people.filter(({ id }) => memberIds.has(id));
    const heard = members.filter(({ id }) => !optedOut.includes(id));
    // Someone who has opted out may speak under any other name, such as "iPhone", or under none.
    const onlyNames =
      heard.length < members.length ? heard.flatMap(({ names }) => names.slice(0, 1)) : undefined;
    const isDocument = kindOf(file) !== "captions";
    if (onlyNames && isDocument) {
      return note(
        t`I heard nothing of ${fileName(file.name)}. Someone in this channel has opted out, and a document does not tell me who speaks. Share captions (.vtt or .srt) that have people's full names.`,
      );
    }
    const { bytes, name, filetype } = file;
    const terms = await loadTerms(db, round);
    const { encoding } = job.payload.task;
    const input = { bytes, name, filetype, encoding, terms, people, optedOut, onlyNames };
    const meeting = await runFileTask("hearMeeting", input, { signal: services.stopping });
    if (!meeting.ok && meeting.reason === "not-text" && meeting.kind === "office")
      return NO_MEETING;
    if (!meeting.ok) return problemsNote([{ ...meeting, name: file.name }]);

    const reply = await inChannel(where, async (tx) => {
      await finishJob(tx, job);
      const open = await endIfDecided(tx);
      if (open?.id !== round.id || !wasListening(open, tx.now)) return cannotHearNote(open);
      if ((await findUnheard(tx, people, saidAt)).some((person) => !optedOut.includes(person)))
        throw new Error("someone opted out while the meeting was read, so it is read again");
      await insertRoundFile(tx, open.id, shared);
      if (
        !(await markHeard(tx, open.id, {
          ...shared,
          sharedBy: file.sharedBy ?? file.user,
          askedBy: job.payload.user,
        }))
      )
        return note(t`I have already heard ${fileName(file.name)}. A file counts once in a round.`);
      const thread = file.thread === shared.message ? null : file.thread;
      const origin = { source: file.id, message: shared.message, thread };
      // The meeting is held now, a microsecond a turn, so it counts for every card dealt so far.
      const sightings = meeting.hitsByTurn.flatMap((hits, turn) => {
        const at = tx.now + turn / 1_000;
        return hits.map((hit) => ({ ...origin, ...hit, at, writtenAt: at }));
      });
      return heardMessage(name, isDocument, meeting, await addSightings(tx, open, sightings));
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

function heardMessage(name: string, isDocument: boolean, meeting: Meeting, round: Round): Message {
  const { turnsHeard, turnsLeftOut, hitsByTurn, hasSpeakers, unknownNames } = meeting;
  const terms = new Set(hitsByTurn.flat().map(({ term }) => term)).size;
  const unknown = unknownNames.map((speaker) => `“${excerpt(speaker, 40)}”`);
  return message(
    paragraph(
      t`Heard ${isDocument ? "all" : count(turnsHeard, "turn")} of ${fileName(name)}, with ${count(terms, "term")} from the list.${round.outcome === "won" && " That won the round, so what came after the win did not count."}`,
    ),
    !hasSpeakers &&
      turnsHeard > 0 &&
      paragraph(
        isDocument
          ? "I heard it as a document, with no speakers, so its words count on every card. Only captions (.vtt or .srt) have speakers."
          : "I found no speakers in it, so its words count on every card.",
      ),
    unknown.length > 0 &&
      paragraph(
        t`Not recognised among this channel's members: ${listed(unknown)}. Their words count on every card.`,
      ),
    turnsLeftOut > 0 &&
      paragraph(
        `Left out: ${count(turnsLeftOut, "turn")} whose speaker could be someone who has opted out. While a member has opted out, I hear only captions under another member's full name.`,
      ),
  );
}

/** Offers to hear the captions that a person shares while a round listens. It opens no file. */
async function noticeFiles(workspace: Workspace, event: SlackMessageEvent): Promise<void> {
  const files = (event.files ?? []).filter(
    (file) => kindOf(file) === "captions" && !refusalByLabel(file),
  );
  const said = files.length > 0 && parseMessageEvent(workspace.identity, event);
  if (!said || said.app || !said.speaker) return;
  const { channel, id, speaker: user, thread } = said;
  await inKnownChannel({ workspace, channel }, async (tx) => {
    const { round } = tx;
    if (!round || !wasListening(round, messageTime(id))) return;
    if (!(await loadSpeakerGate(tx, [said]))(said, messageTime(id))) return;
    for (const { id: file } of files) {
      if (file && (await insertRoundFile(tx, round.id, { file, message: id })))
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
  async run(workspace, { payload }) {
    const found = await lookUpFile(workspace, payload.file, payload);
    if (!found.ok || kindOf(found.file) !== "captions") return;
    const { id, name } = found.file;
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
  },
  onMessage: noticeFiles,
  fileTasks: [meetingTask],
  jobs: [meetingOffer],
};
