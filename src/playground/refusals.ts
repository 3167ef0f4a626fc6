import { refuse, type SlackRefusal } from "../fake-slack/state/model.ts";

/** Stops an action that the playground itself cannot do. The page shows `why`. */
export function decline(why: string): never {
  return refuse("declined", why);
}

export const OFFLINE = "The bot is offline, so it cannot answer. Turn on “Bot online”.";
export const PAUSED = "The round is paused. Type /bingo resume first.";

export function explain({ code, detail }: SlackRefusal, isOnline: boolean): string {
  const explanations: Record<string, string> = {
    declined: detail,
    unknown_command: `${detail} is not a command here. Type / to see the commands.`,
    message_not_found: "That message is gone.",
    operation_timeout: isOnline
      ? "The bot did not answer in time. Its log is in the terminal."
      : OFFLINE,
    file_not_found: "The playground no longer has that file. Share it again.",
  };
  return explanations[code] ?? `Slack would refuse that: ${code} ${detail}`.trim();
}
