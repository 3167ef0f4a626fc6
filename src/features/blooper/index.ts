import type { Feature } from "../../runtime/feature.ts";
import { askForFiles } from "../../runtime/files/file-jobs.ts";
import { sourceOf } from "../../slack/files/find-files.ts";
import { analyseFileTask, answerLink, blooperTask } from "./answer.ts";
import { answerMention, blooperCommand, mentionReply } from "./requests.ts";

export const blooper: Feature = {
  commands: [blooperCommand],
  // Slack runs no commands in a thread, so a shortcut and a mention do the same there.
  shortcuts: {
    find_bloopers: (request, message) => askForFiles(request, blooperTask(), sourceOf(message)),
  },
  onMessage: answerMention,
  fileTasks: [analyseFileTask],
  jobs: [mentionReply, answerLink],
};
