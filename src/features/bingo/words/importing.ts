import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { explainOptionRefusal, parseOptions } from "../../../core/options.ts";
import { READ_OPTIONS } from "../../../core/read-options.ts";
import { choicesOf, readingNotes } from "../../../files/refusal.ts";
import { runFileTask } from "../../../files/run-task.ts";
import { EVERY_CELL } from "../../../files/word-table.ts";
import { enqueue, finishJob } from "../../../jobs/job.ts";
import { misuseNote } from "../../../runtime/commands.ts";
import {
  defineJob,
  type FileTask,
  PRIVATE_NOTE,
  type Subcommand,
} from "../../../runtime/feature.ts";
import { askForFiles, fetchFileName } from "../../../runtime/files/file-jobs.ts";
import {
  choiceNote,
  fileName,
  PART_READ,
  partRead,
  problemsNote,
} from "../../../runtime/files/file-notes.ts";
import { note, paragraph } from "../../../slack/blocks.ts";
import { isLink, parseSource } from "../../../slack/files/file-source.ts";
import { ASKER, sendReply } from "../../../slack/replies.ts";
import { code, type Text, t } from "../../../slack/text.ts";
import { loadCurrentList, markChosen } from "../store/lists.ts";
import { unlessLocked } from "../store/lock.ts";
import {
  LIST_CHANGE,
  listChangeMessage,
  listRefusalNote,
  outdatedButtonNote,
} from "./change-view.ts";
import { applyParsed, type Changed, insteadOfLastEdit } from "./editing.ts";
import { loadListVersion } from "./readings.ts";

const ARGS = "[link] [add] [column=NAME] [sheet=NAME]";
const USAGES = [{ usage: `/bingo words import ${ARGS}` }];
const ADD = /^add$/i;

const IMPORT_TASK = z.object({
  kind: z.literal("import"),
  edit: z.enum(["set", "add"]),
  column: z.union([z.string(), z.number()]).optional(),
  sheet: z.union([z.string(), z.number()]).optional(),
  encoding: z.string().optional(),
  /** Set by the button of a sheet or column: the version of the list when it was offered. */
  version: z.number().optional(),
});

export const importCommand: Subcommand = {
  name: "words import",
  args: ARGS,
  summary: "Replaces the list with a shared text, CSV, Excel or JSON file, or adds to it.",
  run(request) {
    const parsed = parseOptions(
      request.text,
      READ_OPTIONS,
      (word) => ADD.test(word) || isLink(word),
    );
    if (!parsed.ok) return note(explainOptionRefusal(parsed));
    const words = parsed.text.match(/\S+/g) ?? [];
    const links = words.filter((word) => !ADD.test(word));
    const linked = parseSource(links, request.channel);
    if (!linked.ok && linked.reason === "not-a-link") {
      return misuseNote(
        "An import takes the link of a file or message in Slack, or finds the newest file.",
        USAGES,
      );
    }
    if (!linked.ok) return problemsNote([linked]);
    const edit = links.length < words.length ? "add" : "set";
    return askForFiles(request, { kind: "import", edit, ...parsed.options }, linked.source);
  },
};

export const importTask: FileTask<z.output<typeof IMPORT_TASK>> = {
  kind: "import",
  options: IMPORT_TASK,
  onlyOneFile: note(
    t`That message has several files, and a list is imported from one. Give that file's own link, from its ${code("Copy link")}. Nothing changed.`,
  ),
  async run(workspace, job, shared) {
    const { id: file, name, filetype, bytes } = shared;
    const { task, channel, user } = job.payload;
    const { column, sheet, encoding } = task;
    const opened = await runFileTask(
      "readWordFile",
      { bytes, name, filetype, column, sheet, encoding, canAsk: true },
      { signal: workspace.services.stopping },
    );
    const asking = { workspace, channel, user };
    if (!opened.ok) {
      if (choicesOf(opened).length === 0) return problemsNote([{ ...opened, name }]);
      const everyCell = { label: "Every cell", options: { column: EVERY_CELL } };
      return unlessLocked(asking, async (tx) => {
        const version = task.version ?? (await loadListVersion(tx));
        const more = "columns" in opened ? [everyCell] : [];
        return choiceNote(shared, opened, (options) => ({ ...task, ...options, version }), more);
      });
    }
    const { list, ...read } = opened;
    const notes = readingNotes(read);
    if (!list.ok && !list.other)
      return listRefusalNote(list, t`${fileName(name)}: `, notes.map(paragraph));

    return unlessLocked(asking, async (tx) => {
      const source = whatWasRead(name, read);
      const { terms, choice: lastChoice } = await loadCurrentList(tx, tx.channel);
      // Importing the same list again would make `undo` lead nowhere.
      const isSame = task.edit === "set" && list.ok && isDeepStrictEqual(terms, list.terms);
      const same = { ...list, ok: false, reason: "same-list", size: terms.length } as const;
      const edit = (): Promise<Changed> => applyParsed(tx, user, task.edit, isSame ? same : list);
      // A second answer to one question takes the place of the first.
      const choice = `${file}:${task.version}`;
      const isLate =
        !isSame && task.version !== undefined && task.version !== (await loadListVersion(tx));
      if (isLate && lastChoice !== choice) return outdatedButtonNote();
      const change = await (isLate ? insteadOfLastEdit(tx, user, edit) : edit());
      if (!change.ok) return listRefusalNote(change, source);
      if (task.version !== undefined && change.kind !== "undo")
        await markChosen(tx, await loadListVersion(tx), choice);
      if (isLate) notes.push("This takes the place of the earlier choice.");
      await finishJob(tx, job);
      await enqueue(tx, importReply, [{ ...job.payload, file, read, notes, change }]);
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
    read: PART_READ,
    notes: z.array(z.string()),
    change: LIST_CHANGE,
  }),
  async run(workspace, { payload }) {
    const source = whatWasRead(await fetchFileName(workspace, payload.file), payload.read);
    await sendReply(
      workspace,
      payload,
      listChangeMessage(payload.change, source, payload.notes.map(paragraph)),
    );
  },
});

function whatWasRead(name: string, read: z.output<typeof PART_READ>): Text {
  return t`Read ${fileName(name)}${partRead(read)}. `;
}
