import { z } from "zod";
import { parseBlooperOptions } from "../../core/blooper/blooper-options.ts";
import { transaction } from "../../db/database.ts";
import { enqueue } from "../../jobs/job.ts";
import { helpMessage, listCommands, usagesOf } from "../../runtime/commands.ts";
import {
  type CommandGroup,
  defineJob,
  PRIVATE_NOTE,
  type Workspace,
} from "../../runtime/feature.ts";
import {
  askForFiles,
  type FileRequest,
  queueFileRequest,
  recordRequest,
} from "../../runtime/files/file-jobs.ts";
import { problemsNote } from "../../runtime/files/file-notes.ts";
import { isLink, parseSource } from "../../slack/files/file-source.ts";
import { sourceOf } from "../../slack/files/find-files.ts";
import { type Identity, isOwn } from "../../slack/identity.ts";
import type { SlackMessageEvent } from "../../slack/incoming-message.ts";
import { decodeEntities } from "../../slack/markup.ts";
import { ASKER, sendReply } from "../../slack/replies.ts";
import { blooperTask } from "./answer.ts";

export const blooperCommand: CommandGroup = {
  command: "/blooper",
  about:
    "Finds the lines of a shared file that differ only in their vowels, and answers in the file's thread. In a thread, write @buzzbingo blooper, or choose Find bloopers in a message's menu.",
  needsChannel: true,
  subcommands: [
    {
      name: "",
      summary: "Reads the latest text file in this channel.",
      examples: [
        { args: "<link>", summary: "Reads that file, or the files of that message." },
        { args: "length=N", summary: "Only patterns of at least N characters." },
        {
          args: "occurrences=N",
          summary: "Only groups of at least N different sentences. The default is 2.",
        },
        { args: "column=NAME", summary: "One column of a table, by name or number." },
      ],
      run(request) {
        const parsed = parseBlooperOptions(request.text);
        if (!parsed.ok) return problemsNote([parsed]);
        const linked = parseSource(parsed.words, request.channel);
        if (!linked.ok) return problemsNote([linked]);
        return askForFiles(request, blooperTask(parsed.options), linked.source);
      },
    },
  ],
};

/** Edits, deletions, notices and workflows' posts all have other subtypes. */
const TYPED_SUBTYPES = [undefined, "file_share", "thread_broadcast"];

/** What follows the user id in `<@U…> blooper …`, `<@U…|name>: find bloopers …` or `<@U…> help`. */
const ASKS_FOR_BLOOPERS =
  /^(?:\|[^<>]*)?>[\s:,*_~`]*(?:find\s+|\/)?bloopers?(?![\p{L}\p{N}])(.*)/isu;
const ASKS_FOR_HELP = /^(?:\|[^<>]*)?>[\s:,]*(?:\/?bloopers?\s+)?help[\s.!?]*$/i;
/** The end of a sentence or of a style, as in `length=5.` */
const MARKS_AFTER_NUMBER = /(?<=[=:\s]\d{1,15})[.!?*_~`]+(?!\S)/g;

/** The answer to a mention that starts no file job. It is stored, so it repeats nothing that was typed. */
const MENTION_REPLY = z.union([
  z.object({ reason: z.literal("help") }),
  z.object({ reason: z.literal("bad-option"), option: z.string().optional() }),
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
  const asked = parseMention(workspace.identity, event);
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
  run(workspace, { payload: { reply, ...asker } }) {
    if (reply.reason !== "help")
      return sendReply(workspace, asker, problemsNote([{ ...reply, ok: false }]));
    const usages = listCommands([{ commands: [blooperCommand] }]).flatMap((command) =>
      usagesOf(command),
    );
    return sendReply(
      workspace,
      asker,
      helpMessage(blooperCommand.about, [...usages, ...OTHER_COMMANDS]),
    );
  },
});

/** Undefined for every message that asks nothing of us, which costs one search of its text. */
function parseMention(
  identity: Identity,
  event: SlackMessageEvent,
): Pick<FileRequest, "task" | "source"> | MentionReply | undefined {
  const text = typeof event.text === "string" ? event.text : "";
  if (!text.includes(identity.botUserId)) return undefined;
  if (event.bot_id || isOwn(identity, event) || !TYPED_SUBTYPES.includes(event.subtype)) {
    return undefined;
  }
  const [, ...afterMentions] = text.split(`<@${identity.botUserId}`);
  if (afterMentions.some((after) => ASKS_FOR_HELP.test(after))) return { reason: "help" };
  const [typed] = afterMentions.flatMap((after) => ASKS_FOR_BLOOPERS.exec(after)?.[1] ?? []);
  if (typed === undefined) return undefined;

  const parsed = parseBlooperOptions(decodeEntities(typed).replace(MARKS_AFTER_NUMBER, ""));
  if (!parsed.ok) {
    const meant = parsed.reason === "bad-value" ? parsed.option : parsed.suggestion;
    return { reason: "bad-option", option: meant };
  }
  const task = blooperTask(parsed.options);
  // A mention is conversation, so words such as "please" are ignored.
  const links = parsed.words.filter(isLink);
  if (event.files?.length || (event.thread_ts && links.length === 0)) {
    return { task, source: sourceOf(event) };
  }
  const linked = parseSource(links, event.channel);
  return linked.ok ? { task, source: linked.source } : linked;
}
