import type { Feature } from "../../runtime/feature.ts";
import { analyseFileTask, answerLink } from "./answer.ts";
import { answerMention, answerShortcut, blooperCommand, mentionReply } from "./requests.ts";

export const blooper: Feature = {
  name: "blooper",
  scopes: [
    ...["commands", "chat:write", "files:read", "files:write", "users:read"],
    ...["channels:history", "channels:read", "groups:history", "groups:read"],
  ],
  commands: [blooperCommand],
  // Slack runs no commands in a thread, so a shortcut and a mention do the same there.
  shortcuts: { find_bloopers: answerShortcut },
  onMessage: answerMention,
  fileTasks: [analyseFileTask],
  jobs: [mentionReply, answerLink],
};
