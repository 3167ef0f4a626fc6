import { requestFiles } from "../../app/file-jobs.ts";
import { parseBlooperOptions } from "../../core/blooper/blooper-options.ts";
import {
  blooperTask,
  type FileSource,
  type FileTask,
  parseSource,
} from "../../core/blooper/job.ts";
import type { Message } from "../views/blocks.ts";
import { problemsNote } from "../views/blooper-notes.ts";
import type { Answer, Call, Request, SlashCommand } from "./command.ts";

export const BLOOPER: SlashCommand = {
  name: "/blooper",
  about:
    "Finds the lines of a shared file that differ only in their vowels, and answers in the file's thread. In a thread, write @buzzbingo blooper, or choose Find bloopers in a message's menu.",
  subcommands: [
    {
      name: "",
      usages: [
        { usage: "/blooper", summary: "Reads the latest text file in this channel." },
        { usage: "/blooper <link>", summary: "Reads that file, or the files of that message." },
        { usage: "/blooper length=N", summary: "Only patterns of at least N characters." },
        {
          usage: "/blooper occurrences=N",
          summary: "Only groups of at least N different sentences. The default is 2.",
        },
        { usage: "/blooper column=NAME", summary: "One column of a table, by name or number." },
      ],
      text: "optional",
      needsChannel: true,
      run: findBloopers,
    },
  ],
};

function findBloopers(call: Call): Answer {
  const parsed = parseBlooperOptions(call.text);
  if (!parsed.ok) return problemsNote([parsed]);
  const linked = parseSource(parsed.words, call.actor.channel);
  if (!linked.ok) return problemsNote([linked]);
  return askForFiles(call, blooperTask(parsed.options), linked.source);
}

/** Undefined once the job is queued: it answers for itself. */
export async function askForFiles(
  { bot, actor, responder, triggerId }: Request & Pick<Call, "triggerId">,
  task: FileTask,
  source: FileSource,
): Promise<Message | undefined> {
  const request = { ...actor, responseUrl: responder.url, task, source };
  const queued = await requestFiles(bot.game, triggerId, request);
  return queued.ok ? undefined : problemsNote([queued]);
}
