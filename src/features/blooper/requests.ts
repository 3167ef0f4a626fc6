import { z } from "zod";
import {
  type BlooperOptions,
  OPTION_NAMES,
  type OptionName,
} from "../../core/blooper/blooper-options.ts";
import type { Success } from "../../core/result.ts";
import { transaction } from "../../db/database.ts";
import { analyseFile } from "../../files/analysis.ts";
import type { ReadRefusal } from "../../files/reader.ts";
import { optionExample } from "../../files/refusal.ts";
import { enqueue } from "../../jobs/job.ts";
import { helpMessage, listCommands, usagesOf } from "../../runtime/commands.ts";
import {
  type Answer,
  type CommandGroup,
  defineJob,
  PRIVATE_NOTE,
  type UserRequest,
  type Workspace,
} from "../../runtime/feature.ts";
import {
  askForFiles,
  type FileRequest,
  queueFileRequest,
  recordRequest,
} from "../../runtime/files/file-jobs.ts";
import { type FileProblem, fileButton, problemsNote } from "../../runtime/files/file-notes.ts";
import { type Message, note } from "../../slack/blocks.ts";
import { type FileSource, parseSource } from "../../slack/files/file-source.ts";
import { sourceOf } from "../../slack/files/find-files.ts";
import { filesOf } from "../../slack/files/slack-file.ts";
import { type Identity, isOwn } from "../../slack/identity.ts";
import type { SlackMessage, SlackMessageEvent } from "../../slack/incoming-message.ts";
import { decodeEntities } from "../../slack/markup.ts";
import {
  channelsOnlyNote,
  isDirectMessage,
  isProbablyMember,
  notMemberNote,
} from "../../slack/membership.ts";
import { spokenByPerson } from "../../slack/message-text.ts";
import { ASKER, sendReply } from "../../slack/replies.ts";
import { code, t } from "../../slack/text.ts";
import { number } from "../../slack/wording.ts";
import { blooperTask, withChatDefaults } from "./answer.ts";
import { pastedAnswer, patternNote, type Report } from "./answer-view.ts";
import {
  fetchMention,
  hasText,
  MENTION_ADDRESS,
  parseMention,
  parseRequest,
  pastedLines,
} from "./parse-request.ts";

/** The longest message that Slack allows. Up to this length, lines are read on the main thread. */
const MAX_TEXT_LENGTH = 40_000;

type FileAsked = Pick<FileRequest, "task" | "source">;

export const blooperCommand: CommandGroup = {
  command: "/blooper",
  about:
    "Finds the lines of a shared file that differ only in their vowels, and answers in the file's thread. In a thread, write @buzzbingo blooper, or choose Find bloopers in a message's menu.",
  subcommands: [
    {
      name: "",
      keepsStyling: true,
      summary: "Reads the newest file in this channel.",
      examples: [
        { args: "<link>", summary: "Reads that file, or the files of that message." },
        { args: "<sentence>", summary: "Shows its pattern: Wonder Woman gives W_nd_r W_m_n." },
        { args: "<lines>", summary: "Reads several pasted lines, and answers in private." },
        {
          args: "ignore=all",
          summary: "Also ignores case, accents, punctuation and spaces, or those you name.",
        },
        { args: "like=<sentence>", summary: "Only what fits the pattern of that sentence." },
        { args: "sort=longest", summary: "The longest patterns first, not the largest groups." },
        { args: "length=N", summary: "Only patterns of at least N characters." },
        {
          args: "occurrences=N",
          summary: "Only groups of at least N different sentences. The default is 2.",
        },
        { args: "column=NAME", summary: "One column of a table, by name or number." },
        { args: "sheet=NAME", summary: "One sheet of an .xlsx file, by name or number." },
        { args: "encoding=NAME", summary: "The file's encoding, such as windows-1250." },
      ],
      run: answerCommand,
    },
  ],
};

async function answerCommand(request: UserRequest): Promise<Message | undefined> {
  const { workspace, channel, text } = request;
  if (text.length > MAX_TEXT_LENGTH) return tooLongNote();
  const parsed = parseRequest(text);
  if (!parsed.ok) return problemsNote([parsed]);
  const { options, links, lines } = parsed;
  const task = blooperTask(options);
  const isDirect = isDirectMessage({ id: channel });
  // Alone, "please" is a word like any other. After an option it is no sentence.
  const hasOptions = Object.keys(options).length > 0;
  if (links.length === 0 && (hasOptions ? hasText(lines) : lines.length > 0)) {
    return answerLines(lines, options, isDirect ? undefined : { task, source: { kind: "latest" } });
  }
  // Only a file needs a channel that we are in.
  if (isDirect) return channelsOnlyNote();
  if (!(await isProbablyMember(workspace, channel))) return notMemberNote(workspace);
  const linked = parseSource(links, channel);
  return linked.ok ? askForFiles(request, task, linked.source) : problemsNote([linked]);
}

/** A message means its files, or else its own lines if it has several, or else its thread's file. */
export function answerShortcut(request: UserRequest, message: SlackMessage): Answer {
  const hasOwnLines = filesOf(message).length === 0 && !isOwn(request.workspace.identity, message);
  const lines = hasOwnLines ? pastedLines(decodeEntities(spokenByPerson(message))) : [];
  return lines.length > 1
    ? answerLines(lines, {})
    : askForFiles(request, blooperTask(), sourceOf(message));
}

/**
 * The answer is private: there is no file's thread to put it in, and the channel did not ask. One
 * line gets its pattern. It may have been talk about a file, so a button offers `instead`.
 */
function answerLines(
  lines: readonly string[],
  typed: BlooperOptions,
  instead?: FileAsked,
): Message {
  // Slack turns each address that is typed into `<address>` or `<address|what was typed>`.
  const text = lines.join("\n").replace(/<(?=https?:|mailto:)(?:[^<>|]*\|)?([^<>]*)>/gi, "$1");
  if (text.length > MAX_TEXT_LENGTH) return tooLongNote();
  if (lines.length === 1) {
    return patternNote(text, typed, instead && fileButton("Read the newest file", instead));
  }
  const analyse = (name: string, ignore = typed.ignore): Success<Report> | ReadRefusal => {
    const options = { ...withChatDefaults(typed), ignore, encoding: undefined };
    const analysis = analyseFile({ bytes: Buffer.from(text), name: "", options });
    return analysis.ok ? { ...analysis, name, options } : analysis;
  };
  const report = analyse("Pasted lines");
  if (!report.ok) return problemsNote([report]);
  const looser = report.looser && analyse("Ignoring case and punctuation", report.looser.ignore);
  return pastedAnswer(looser?.ok ? [report, looser] : [report]);
}

function requestNote(
  problem: FileProblem | { ok: false; reason: "bad-option"; option?: OptionName | undefined },
): Message {
  const help = t`${code("/blooper help")} lists the options.`;
  if (problem.reason !== "bad-option") return problemsNote([problem]);
  return note(
    problem.option
      ? t`I could not read an option. Write it like ${code(optionExample(problem.option))}. ${help}`
      : t`I do not know that option. ${help}`,
  );
}

function tooLongNote(): Message {
  return note(
    `I read at most ${number(MAX_TEXT_LENGTH)} characters of pasted text. Share the lines as a .txt file instead.`,
  );
}

/** Edits, deletions, notices and workflows' posts all have other subtypes. */
const TYPED_SUBTYPES = [undefined, "file_share", "thread_broadcast"];

/** The answer to a mention that starts no file job. It is stored, so it repeats nothing that was typed. */
const MENTION_REPLY = z.union([
  z.object({ reason: z.literal("help") }),
  MENTION_ADDRESS.extend({ reason: z.literal("lines") }),
  z.object({ reason: z.literal("bad-option"), option: z.enum(OPTION_NAMES).optional() }),
  z.object({ reason: z.enum(["not-a-link", "several-links", "other-channel"]) }),
  z.object({ reason: z.enum(["too-many-jobs", "queue-full"]) }),
]);

type MentionReply = z.output<typeof MENTION_REPLY>;

const OTHER_COMMANDS = [
  { usage: "/bingo help", summary: "Buzzword bingo, played by what people say in the channel." },
  { feature: "buzz", usage: "/buzz help", summary: "Buzz-phrases." },
];

/** Reads message events only. Slack would also send `app_mention`, and we would answer twice. */
export async function answerMention(workspace: Workspace, event: SlackMessageEvent): Promise<void> {
  const asked = requestIn(workspace.identity, event);
  const { channel, user, ts, thread_ts: askedIn } = event;
  if (!asked || !user) return;
  const id = `${channel}:${ts}`;
  const asker = { channel, user, askedIn };
  await transaction(workspace.db, async (tx) => {
    const reply =
      "reason" in asked ? asked : await queueFileRequest(tx, id, { ...asker, ...asked });
    if ("reason" in reply && (await recordRequest(tx, id)))
      await enqueue(tx, mentionReply, [{ ...asker, reply }]);
  });
}

export const mentionReply = defineJob({
  ...PRIVATE_NOTE,
  name: "mention-reply",
  payload: ASKER.extend({ reply: MENTION_REPLY }),
  async run(workspace, { payload: { reply, ...asker } }) {
    if (reply.reason === "lines") {
      const asked = await fetchMention(workspace, asker.channel, reply);
      if (!asked) return;
      const { message, thread } = reply;
      const source: FileSource = thread ? { kind: "thread", thread } : { kind: "latest" };
      const offer = { task: blooperTask(asked.options, { message, thread }), source };
      await sendReply(workspace, asker, answerLines(asked.lines, asked.options, offer));
    } else {
      const answer =
        reply.reason === "help" ? mentionHelp(workspace) : requestNote({ ...reply, ok: false });
      await sendReply(workspace, asker, answer);
    }
  },
});

function mentionHelp({ services }: Workspace): Message {
  const usages = listCommands([{ commands: [blooperCommand] }]).flatMap((command) =>
    usagesOf(command),
  );
  const others = OTHER_COMMANDS.filter(({ feature = "" }) => !services.disabled.has(feature));
  return helpMessage(blooperCommand.about, [...usages, ...others]);
}

/** Undefined for every message that asks nothing of us. */
function requestIn(
  identity: Identity,
  event: SlackMessageEvent,
): FileAsked | MentionReply | undefined {
  if (event.bot_id || isOwn(identity, event) || !TYPED_SUBTYPES.includes(event.subtype)) {
    return undefined;
  }
  const asked = parseMention(identity.botUserId, event.text);
  if (asked === undefined) return undefined;
  if (asked === "help") return { reason: "help" };
  if (!asked.ok) {
    const meant = asked.reason === "bad-value" ? asked.option : asked.suggestion;
    return { reason: "bad-option", option: meant };
  }
  const { options, links, lines } = asked;
  const address = { message: event.ts ?? "", thread: event.thread_ts };
  const task = blooperTask(options, address);
  if (filesOf(event).length > 0) return { task, source: sourceOf(event) };
  if (links.length === 0 && hasText(lines)) return { reason: "lines", ...address };
  if (links.length === 0 && event.thread_ts) return { task, source: sourceOf(event) };
  const linked = parseSource(links, event.channel);
  return linked.ok ? { task, source: linked.source } : linked;
}
