import { z } from "zod";
import { excerpt, quoted } from "../../core/excerpt.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Refusal } from "../../core/result.ts";
import type { Failure } from "../../core/retry.ts";
import { type Choice, choicesOf, explainRefusal, type FileRefusal } from "../../files/refusal.ts";
import {
  type Blocks,
  buttons,
  type Message,
  message,
  note,
  paragraph,
} from "../../slack/blocks.ts";
import { FILE_SOURCE, type FileSource, type LinkRefusal } from "../../slack/files/file-source.ts";
import type { SearchRefusal } from "../../slack/files/find-files.ts";
import type { AccessRefusal, KindRefusal, SharedFile } from "../../slack/files/slack-file.ts";
import type { DownloadRefusal } from "../../slack/files/transfer.ts";
import { bold, code, type Text, t } from "../../slack/text.ts";
import { listed } from "../../slack/wording.ts";

export type QueueRefusal = Refusal<"too-many-jobs" | "queue-full">;

type JobRefusal =
  | LinkRefusal
  | QueueRefusal
  | SearchRefusal
  | AccessRefusal
  | KindRefusal
  | DownloadRefusal
  | FileRefusal;

/** It has a name only where the file is known to be shared in the asking channel. */
export type FileProblem = JobRefusal & { readonly name?: string };

const HOW_TO_SHARE = "Share a .txt, .csv or .xlsx file here, with the + beside the message box";
const MAX_CHOICES = 20;
/** Slack's limit. */
const MAX_BUTTON_VALUE = 2_000;
const ADD_SCOPE = t`Whoever runs Buzzbingo should check that it has the ${code("files:read")} scope, and reinstall the app.`;

/** The id of each button that asks for a file. */
export const READ_FILE = "read_file";

/** What such a button holds. With `once`, only the first press of a button with that id counts. */
export const FILE_OFFER = z.object({
  // The feature whose `kind` it is checks the rest.
  task: z.looseObject({ kind: z.string() }),
  source: FILE_SOURCE,
  once: z.string().optional(),
});

type FileOffer = z.output<typeof FILE_OFFER>;

export const PART_READ = z.object({
  sheet: z.object({ name: z.string() }).optional(),
  column: z.object({ number: z.number(), name: z.string().optional() }).optional(),
  headerSkipped: z.boolean().optional(),
});

type PartRead = z.output<typeof PART_READ>;

/** Slack wants the buttons of one block to have different ids, so each has a block of its own. */
export function fileButton(label: string, offer: FileOffer): Blocks {
  const value = JSON.stringify(offer);
  return value.length <= MAX_BUTTON_VALUE && buttons({ label, action: READ_FILE, value });
}

export function problemsNote(problems: readonly FileProblem[], more?: Blocks): Message {
  return message(
    problems.map((problem) =>
      paragraph([problem.name && t`${fileName(problem.name)}: `, explain(problem)]),
    ),
    more,
  );
}

export function olderFileBlocks(file: SharedFile, task: FileOffer["task"]): Blocks {
  return [
    paragraph(t`The newest file that I can read is ${fileName(file.name)}. I have not used it.`),
    fileButton("Use that file", { task, source: sourceOfFile(file) }),
  ];
}

/** Explains a refusal. If a sheet or column would help, it asks which, with a button for each. */
export function choiceNote(
  file: SharedFile,
  refusal: FileRefusal,
  taskFor: (options: Choice["options"]) => { kind: string },
  moreChoices: readonly Choice[] = [],
): Message {
  const choices = choicesOf(refusal).slice(0, MAX_CHOICES);
  if (choices.length === 0) return problemsNote([{ ...refusal, name: file.name }]);
  const part = "sheets" in refusal ? "sheet" : "column";
  const unknown = "sheet" in refusal ? refusal.sheet : "column" in refusal && refusal.column;
  const has = unknown ? `no ${part} ${quoted(unknown)}` : `several ${part}s`;
  return message(
    paragraph(
      t`${fileName(file.name)} has ${has}. Which should I read? I do nothing until you choose. You can also ask again with ${code(`${part}=NAME`)}.`,
    ),
    [...choices, ...moreChoices].map(({ label, options }) =>
      fileButton(excerpt(label, 35), { task: taskFor(options), source: sourceOfFile(file) }),
    ),
  );
}

export function sourceOfFile({ id, thread }: SharedFile): FileSource {
  return { kind: "files", files: [id], thread };
}

export function pressedBeforeNote(): Message {
  return note(
    "That button has been pressed already, so its answer is in this thread or on its way. If it does not come, ask again with the command.",
  );
}

export function workingNote(largeFiles: readonly string[]): Message {
  return note(
    t`Working on ${listed(largeFiles.map(fileName))}. This may take a little while; I will tell you when it is done.`,
  );
}

export function delayNote(): Message {
  return note("Working on it, but Slack is busy or out of reach. I will keep trying.");
}

export function givenUpNote({ kind, code: cause }: Failure): Message {
  if (cause === "missing_scope") {
    return note(
      t`Slack did not let me read the file. ${ADD_SCOPE} ${code("buzzbingo doctor")} names any other that is missing.`,
    );
  }
  if (cause === "not_in_channel" || cause === "channel_not_found") {
    return note(
      t`I am no longer in this channel. Type ${code("/invite @buzzbingo")}, then try again.`,
    );
  }
  return note(
    kind === "refused"
      ? t`I gave up on that file, because Slack refused with ${code(excerpt(cause))}. Check that I may post in its thread, or share it again, and try again.`
      : "I gave up on that file after several tries, because fetching it or answering kept failing. Try again in a few minutes.",
  );
}

export function fileName(name: string): Text {
  return bold(excerpt(name));
}

/** Says which sheet and column of a table were read. */
export function partRead({ sheet, column, headerSkipped }: PartRead): Text {
  const below = headerSkipped ? ", below its header" : "";
  const parts = [
    sheet && `sheet “${excerpt(sheet.name)}”`,
    column && `column ${column.name ? `“${excerpt(column.name, 30)}”` : column.number + below}`,
  ].filter(Boolean);
  return parts.length > 0 && ` (${parts.join(", ")})`;
}

function explain(refusal: JobRefusal): Text {
  switch (refusal.reason) {
    case "not-a-link":
      return t`That is not a link to a file or a message in Slack. Use its ${code("Copy link")}, or leave it out to read the newest file here.`;
    case "several-links":
      return "I take one link at a time. Ask again for each.";
    case "other-channel":
      return "That message is not in this channel, and I read only what is shared where I am asked. Ask in its channel, or share the file here.";
    case "too-many-jobs":
      return `You have reached the limit of ${LIMITS.fileJobsPerMinute} file requests a minute. Try again in a minute.`;
    case "queue-full":
      return `This workspace has reached the limit of ${LIMITS.waitingFileJobs} waiting file requests. Try again in a few minutes.`;

    case "no-file":
      return `I found no text file in this channel. ${HOW_TO_SHARE}, then ask again.`;
    case "no-file-there":
      return `There is no file on that message or in its thread. ${HOW_TO_SHARE}, then ask again.`;
    case "no-message":
      return "I cannot find that message: it may have been deleted. Copy its link again, or share the file again.";
    case "not-shared-here":
      return "That file is not shared in this channel, and I read only what is shared where I am asked. Forwarding its message is not enough. Share it here, or ask in its channel.";
    case "forwarded":
      return "The newest file here came in a forwarded message, and I read only files that are shared in this channel. Upload the file here, or give the link of the one you mean.";
    case "deleted":
      return "That file has been deleted. Share it again.";
    case "hidden":
      return "Slack hides that file, because it is past the limit of this workspace's plan. Share it again.";
    case "external":
      return "The file is external: it is kept outside Slack, where I cannot read it. Download it as .txt or .csv, and upload that here.";
    case "slack-document":
      return "That is a canvas, list, post or email, not a plain text file. Copy its text into a snippet or a .txt file.";

    case "sign-in":
      return t`Slack sent its sign-in page instead of the file. ${ADD_SCOPE}`;
    case "foreign-host":
      return "The download leads to an address that is not one of Slack's file hosts, so I did not go there. Upload the file itself to this channel.";
    case "too-many-redirects":
      return "The download was redirected too many times. Upload the file again.";

    default:
      return explainRefusal(refusal);
  }
}
