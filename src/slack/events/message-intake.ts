import type { AnyMiddlewareArgs, Middleware } from "@slack/bolt";
import { hearMessages } from "../../app/bingo/hearing.ts";
import type { Utterance } from "../../app/bingo/utterance.ts";
import type { Bot } from "../bot.ts";
import { answerAnyMention } from "../files/listeners.ts";
import { Batcher } from "./batcher.ts";
import { utteranceOfEvent } from "./message-event.ts";

const MESSAGES_PER_COMMIT = 500;

/**
 * Takes message events, and lets everything else pass. It is middleware rather than a listener
 * because Bolt offers each event to every listener, which costs more than hearing a message does.
 */
export function messageIntake(bot: Bot): Middleware<AnyMiddlewareArgs> {
  const hearing = new Batcher<Utterance>(
    (batch) => hearMessages(bot.game, batch),
    MESSAGES_PER_COMMIT,
  );
  return async (args) => {
    if (!("event" in args) || args.event.type !== "message") return args.next();
    const utterance = utteranceOfEvent(bot.identity, args.event);
    if (utterance) await hearing.add(utterance);
    await answerAnyMention(bot, args.event);
  };
}
