import { z } from "zod";
import { BLOOPER_OPTIONS } from "../../core/blooper/blooper-options.ts";
import { explainOptionRefusal, type OptionTable } from "../../core/options.ts";
import type { Success } from "../../core/result.ts";
import { transaction } from "../../db/database.ts";
import { analyseFile } from "../../files/analysis.ts";
import type { ReadRefusal } from "../../files/reader.ts";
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
import { fileButton, problemsNote } from "../../runtime/files/file-notes.ts";
import { footnote, type Message, note } from "../../slack/blocks.ts";
import { fetchPeople } from "../../slack/directory.ts";
import { type FileSource, parseSource } from "../../slack/files/file-source.ts";
import { sourceOf } from "../../slack/files/find-files.ts";
import { filesOf } from "../../slack/files/slack-file.ts";
import { type Identity, isOwn } from "../../slack/identity.ts";
import type { SlackMessage, SlackMessageEvent } from "../../slack/incoming-message.ts";
import { asShown, decodeEntities, unnamedMentions } from "../../slack/markup.ts";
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
  MENTION_ADDRESS,
  parseMention,
  parseRequest,
  pastedLines,
  type TypedRequest,
} from "./parse-request.ts";

/** The longest message that Slack allows. Up to this length, lines are read on the main thread. */
const MAX_TEXT_LENGTH = 40_000;

/** Each name may cost a call to Slack. */
const MAX_NAMES = 50;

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
        {
          args: "encoding=NAME",
          summary: "The encoding of a file that is not UTF-8, such as windows-1252.",
        },
      ],
      run: answerCommand,
    },
  ],
};

async function answerCommand(request: UserRequest): Promise<Message | undefined> {
  const { workspace, channel, text } = request;
  if (text.length > MAX_TEXT_LENGTH) return tooLongNote();
  const parsed = parseRequest(text);
  if (!parsed.ok) {
    const fence =
      parsed.reason === "unknown-option" && " If it is your text, put it in a code block.";
    return note([explainOptionRefusal(parsed), fence]);
  }
  const { options, links, lines, misplaced } = parsed;
  const task = blooperTask(options);
  const isDirect = isDirectMessage({ id: channel });
  if (links.length === 0 && lines.length > 0) {
    const instead = { task, source: { kind: "latest" } } as const;
    return answerLines(workspace, parsed, isDirect ? undefined : instead);
  }
  if (misplaced) return badOptionNote(misplaced);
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
    ? answerLines(request.workspace, { lines, options: {} })
    : askForFiles(request, blooperTask(), sourceOf(message));
}

/**
 * The answer is private: there is no file's thread to put it in, and the channel did not ask. One
 * line gets its pattern. It may have been talk about a file, so a button offers `instead`.
 */
async function answerLines(
  workspace: Workspace,
  { lines, options: typed, misplaced }: Omit<TypedRequest, "links">,
  instead?: FileAsked,
): Promise<Message> {
  const markup = lines.join("\n");
  const people = await fetchPeople(workspace, unnamedMentions(markup).slice(0, MAX_NAMES));
  const text = asShown(markup, new Map(people.map(({ id, names: [name = ""] }) => [id, name])));
  if (text.length > MAX_TEXT_LENGTH) return tooLongNote();
  const hint =
    misplaced !== undefined &&
    footnote(
      `I took “${misplaced}” as text. An option looks like ${exampleOf(misplaced)}, on the first line.`,
    );
  if (lines.length === 1)
    return patternNote(text, typed, [hint, instead && fileButton("Read the newest file", instead)]);
  const analyse = (name: string, ignore = typed.ignore): Success<Report> | ReadRefusal => {
    const options = { ...withChatDefaults(typed), ignore, encoding: undefined };
    const analysis = analyseFile({ bytes: Buffer.from(text), name: "", options });
    return analysis.ok ? { ...analysis, name, options } : analysis;
  };
  const report = analyse("Pasted lines");
  if (!report.ok) return problemsNote([report]);
  const looser = report.looser && analyse("Ignoring case and punctuation", report.looser.ignore);
  return pastedAnswer(looser?.ok ? [report, looser] : [report], hint);
}

function badOptionNote(option: string | undefined): Message {
  const help = t`${code("/blooper help")} lists the options.`;
  return note(
    option
      ? t`I could not read an option. Write it like ${code(exampleOf(option))}, on the first line. ${help}`
      : t`I do not know that option. ${help}`,
  );
}

function exampleOf(option: string): string {
  return (BLOOPER_OPTIONS as OptionTable)[option]?.example ?? "";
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
  z.object({ reason: z.literal("bad-option"), option: z.string().optional() }),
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
    const answer = await answerTo(workspace, asker.channel, reply);
    if (answer) await sendReply(workspace, asker, answer);
  },
});

/** Undefined if the mention has been deleted. */
async function answerTo(
  workspace: Workspace,
  channel: string,
  reply: MentionReply,
): Promise<Message | undefined> {
  if (reply.reason === "help") return mentionHelp(workspace);
  if (reply.reason === "bad-option") return badOptionNote(reply.option);
  if (reply.reason !== "lines") return problemsNote([{ ...reply, ok: false }]);
  const asked = await fetchMention(workspace, channel, reply);
  if (!asked) return undefined;
  const { message, thread } = reply;
  const source: FileSource = thread ? { kind: "thread", thread } : { kind: "latest" };
  return answerLines(workspace, asked, {
    task: blooperTask(asked.options, { message, thread }),
    source,
  });
}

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
  if (!asked.ok) return { reason: "bad-option", option: asked.meant };
  const { options, links, lines, misplaced } = asked;
  const address = { message: event.ts ?? "", thread: event.thread_ts };
  const task = blooperTask(options, address);
  const hasFiles = filesOf(event).length > 0;
  if (!hasFiles && links.length === 0 && lines.length > 0) return { reason: "lines", ...address };
  if (misplaced) return { reason: "bad-option", option: misplaced };
  if (hasFiles || (links.length === 0 && event.thread_ts)) return { task, source: sourceOf(event) };
  const linked = parseSource(links, event.channel);
  return linked.ok ? { task, source: linked.source } : linked;
}
