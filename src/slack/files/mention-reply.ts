import type { Bot } from "../bot.ts";
import { BLOOPER } from "../commands/blooper.ts";
import { usagesOf } from "../commands/command.ts";
import type { EntryOf } from "../outbox/deliveries.ts";
import { tell } from "../telling.ts";
import { problemsNote } from "../views/blooper-notes.ts";
import { helpMessage } from "../views/help.ts";

const OTHER_COMMANDS = [
  { usage: "/bingo help", summary: "Buzzword bingo, played by what people say in the channel." },
  { usage: "/buzz help", summary: "Buzz-phrases." },
];

export function sendMentionReply(bot: Bot, { intent }: EntryOf<"mention-reply">): Promise<void> {
  const { reply } = intent;
  const message =
    reply.reason === "help"
      ? helpMessage(BLOOPER.about, [...usagesOf(BLOOPER), ...OTHER_COMMANDS])
      : problemsNote([{ ...reply, ok: false }]);
  return tell(bot, intent, message);
}
