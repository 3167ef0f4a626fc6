import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { parseTermEntries, parseTerms } from "../../core/bingo/word-list.ts";
import { parseBlooperOptions } from "../../core/blooper/blooper-options.ts";
import type { Provenance } from "../../files/reader.ts";
import { runFileTask } from "../../files/run-task.ts";
import { enqueue, finishJob } from "../../jobs/job.ts";
import { misuseNote } from "../../runtime/commands.ts";
import { defineJob, type FileTask, PRIVATE_NOTE, type Subcommand } from "../../runtime/feature.ts";
import { askForFiles, fetchFileName } from "../../runtime/files/file-jobs.ts";
import { columnRead, fileName, problemsNote } from "../../runtime/files/file-notes.ts";
import { note } from "../../slack/blocks.ts";
import { parseSource } from "../../slack/files/file-source.ts";
import { ASKER, sendReply } from "../../slack/replies.ts";
import { code, type Text, t } from "../../slack/text.ts";
import { count } from "../../slack/wording.ts";
import { inChannel } from "./channel-tx.ts";
import { loadCurrentList } from "./queries/lists.ts";
import { LIST_CHANGE, listChangeMessage } from "./views/list-replies.ts";
import { refusalNote } from "./views/refusals.ts";
import { editList } from "./word-lists.ts";

const ARGS = "[link] [add] [column=NAME]";
const USAGES = [{ usage: `/bingo words import ${ARGS}` }];

const IMPORT_TASK = z.object({
  kind: z.literal("import"),
  edit: z.enum(["set", "add"]),
  column: z.union([z.string(), z.number()]).optional(),
});

export const importCommand: Subcommand = {
  name: "words import",
  args: ARGS,
  summary: "Replaces the list with a shared text or CSV file, or adds to it.",
  run(request) {
    const parsed = parseBlooperOptions(request.text);
    if (!parsed.ok && parsed.option === "column") return problemsNote([parsed]);
    if (!parsed.ok || Object.keys(parsed.options).some((name) => name !== "column")) {
      return misuseNote("The only option of an import is column.", USAGES);
    }
    const links = parsed.words.filter((word) => word.toLowerCase() !== "add");
    const linked = parseSource(links, request.channel);
    if (!linked.ok && linked.reason === "not-a-link") {
      return misuseNote(
        "An import takes the link of a file or message in Slack, or finds the latest text file.",
        USAGES,
      );
    }
    if (!linked.ok) return problemsNote([linked]);
    const edit = links.length < parsed.words.length ? "add" : "set";
    return askForFiles(
      request,
      { kind: "import", edit, column: parsed.options.column },
      linked.source,
    );
  },
};

export const importTask: FileTask<z.output<typeof IMPORT_TASK>> = {
  kind: "import",
  options: IMPORT_TASK,
  onlyOneFile: note(
    t`That message has several files, and a list is imported from one. Give that file's own link, from its ${code("Copy link")}. Nothing changed.`,
  ),
  async run(workspace, job, { id: file, name, bytes }) {
    const { task, channel, user } = job.payload;
    const read = await runFileTask(
      "readWordFile",
      { bytes, name, column: task.column },
      { signal: workspace.services.stopping },
    );
    if (!read.ok) return problemsNote([{ ...read, name }]);
    const parsed = read.areCells
      ? parseTermEntries(read.entries)
      : parseTerms(read.entries.join("\n"));
    if (!parsed.ok && parsed.reason === "no-terms") {
      return note(
        t`${fileName(name)}: I found no terms in the file. Put one on each line. Nothing changed.`,
      );
    }
    if (!parsed.ok) return refusalNote(parsed);

    const { terms } = parsed;
    return inChannel({ workspace, channel }, async (tx) => {
      // Importing the same list again would make `undo` lead nowhere.
      if (
        task.edit === "set" &&
        isDeepStrictEqual((await loadCurrentList(tx, tx.channel)).terms, terms)
      ) {
        return note(
          t`${whatWasRead(name, read)}The list already matches it, and has ${count(terms.length, "term")}.`,
        );
      }
      const change = await editList(tx, user, { kind: task.edit, terms });
      if (!change.ok) return refusalNote(change);
      await finishJob(tx, job);
      await enqueue(tx, importReply, [{ ...job.payload, file, read, change }]);
      return undefined;
    });
  },
};

/** A job of its own, so that a failed reply does not repeat the import. */
export const importReply = defineJob({
  ...PRIVATE_NOTE,
  name: "import-reply",
  payload: ASKER.extend({
    file: z.string(),
    read: z.object({
      column: z.object({ number: z.number(), name: z.string().optional() }).optional(),
      headerSkipped: z.boolean(),
    }),
    change: LIST_CHANGE,
  }),
  async run(workspace, { payload }) {
    const source = whatWasRead(await fetchFileName(workspace, payload.file), payload.read);
    await sendReply(workspace, payload, listChangeMessage(payload.change, source));
  },
});

function whatWasRead(name: string, read: Provenance): Text {
  return t`Read ${fileName(name)}${columnRead(read)}. `;
}
