import { z } from "zod";
import {
  type BlooperOptions,
  OPTION_NAMES,
  type OptionName,
} from "../../core/blooper/blooper-options.ts";
import { transaction } from "../../db/database.ts";
import { analyseFile } from "../../files/analysis.ts";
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
import { type FileProblem, problemsNote } from "../../runtime/files/file-notes.ts";
import { type Message, note } from "../../slack/blocks.ts";
import { parseSource } from "../../slack/files/file-source.ts";
import { sourceOf } from "../../slack/files/find-files.ts";
import { filesOf } from "../../slack/files/slack-file.ts";
import { type Identity, isOwn } from "../../slack/identity.ts";
import type { SlackMessage, SlackMessageEvent } from "../../slack/incoming-message.ts";
import { decodeEntities } from "../../slack/markup.ts";
import { spokenByPerson } from "../../slack/message-text.ts";
import { ASKER, sendReply } from "../../slack/replies.ts";
import { code, t } from "../../slack/text.ts";
import { number } from "../../slack/wording.ts";
import { blooperTask, withChatDefaults } from "./answer.ts";
import { pastedAnswer } from "./answer-view.ts";
import {
  fetchMention,
  MENTION_ADDRESS,
  parseCommand,
  parseMention,
  pastedLines,
} from "./parse-request.ts";

/** The longest message that Slack allows. Up to this length, lines are read on the main thread. */
const MAX_TEXT_LENGTH = 40_000;

export const blooperCommand: CommandGroup = {
  command: "/blooper",
  about:
    "Finds the lines of a shared file that differ only in their vowels, and answers in the file's thread. In a thread, write @buzzbingo blooper, or choose Find bloopers in a message's menu.",
  needsChannel: true,
  subcommands: [
    {
      name: "",
      keepsStyling: true,
      summary: "Reads the newest file in this channel.",
      examples: [
        { args: "<link>", summary: "Reads that file, or the files of that message." },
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
      run(request) {
        if (request.text.length > MAX_TEXT_LENGTH) return tooLongNote();
        const parsed = parseCommand(request.text);
        if (!parsed.ok) return problemsNote([parsed]);
        const lines = [parsed.firstLine, ...parsed.lines].filter(Boolean);
        if (lines.length > 1 && parsed.links.length === 0)
          return answerLines(lines, parsed.options);
        const linked = parseSource([...parsed.links, ...lines], request.channel);
        if (!linked.ok) return requestNote(linked);
        return askForFiles(request, blooperTask(parsed.options), linked.source);
      },
    },
  ],
};

/** A message means its files, or else its own lines if it has several, or else its thread's file. */
export function answerShortcut(request: UserRequest, message: SlackMessage): Answer {
  const hasOwnLines = filesOf(message).length === 0 && !isOwn(request.workspace.identity, message);
  const lines = hasOwnLines ? pastedLines(decodeEntities(spokenByPerson(message))) : [];
  return lines.length > 1
    ? answerLines(lines, {})
    : askForFiles(request, blooperTask(), sourceOf(message));
}

/** The answer is private: there is no file's thread to put it in, and the channel did not ask. */
function answerLines(lines: readonly string[], typed: BlooperOptions): Message {
  const text = lines.join("\n");
  if (text.length > MAX_TEXT_LENGTH) return tooLongNote();
  const options = { ...withChatDefaults(typed), encoding: undefined };
  const analysis = analyseFile({ bytes: Buffer.from(text), name: "", options });
  return analysis.ok
    ? pastedAnswer({ ...analysis, name: "Pasted lines", options })
    : problemsNote([analysis]);
}

function requestNote(
  problem: FileProblem | { ok: false; reason: "bad-option"; option?: OptionName | undefined },
): Message {
  const help = t`${code("/blooper help")} lists the options.`;
  if (problem.reason === "not-a-link") {
    return note(
      t`That is not a link to a file or a message in Slack. Use its ${code("Copy link")}, or leave it out to read the newest file here, or paste several lines. Put quotes around a name of several words. ${help}`,
    );
  }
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
  { usage: "/buzz help", summary: "Buzz-phrases." },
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
      if (asked) await sendReply(workspace, asker, answerLines(asked.lines, asked.options));
    } else {
      const answer = reply.reason === "help" ? mentionHelp() : requestNote({ ...reply, ok: false });
      await sendReply(workspace, asker, answer);
    }
  },
});

function mentionHelp(): Message {
  const usages = listCommands([{ commands: [blooperCommand] }]).flatMap((command) =>
    usagesOf(command),
  );
  return helpMessage(blooperCommand.about, [...usages, ...OTHER_COMMANDS]);
}

/** Undefined for every message that asks nothing of us. */
function requestIn(
  identity: Identity,
  event: SlackMessageEvent,
): Pick<FileRequest, "task" | "source"> | MentionReply | undefined {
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
  // A mention is conversation, so words such as "please" on its first line are ignored.
  const { options, links, lines } = asked;
  const address = { message: event.ts ?? "", thread: event.thread_ts };
  const task = blooperTask(options, address);
  if (filesOf(event).length > 0) return { task, source: sourceOf(event) };
  if (links.length === 0 && lines.length > 1) return { reason: "lines", ...address };
  if (links.length === 0 && event.thread_ts) return { task, source: sourceOf(event) };
  const linked = parseSource(links, event.channel);
  return linked.ok ? { task, source: linked.source } : linked;
}
