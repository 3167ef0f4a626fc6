import { classify } from "../api.ts";
import { tell } from "../telling.ts";
import { busyNote, failureNote } from "../views/notes.ts";
import type { Answer, Request } from "./command.ts";

/** Runs a handler and delivers its reply. Whatever goes wrong, the person who asked hears of it. */
export async function answer(request: Request, what: string, handle: () => Answer): Promise<void> {
  const { bot, actor, responder } = request;
  const asker = { ...actor, responseUrl: responder.url };
  try {
    const reply = await handle();
    if (reply) await tell(bot, asker, reply);
  } catch (err) {
    bot.log.error({ err, what, channel: actor.channel }, "a request failed");
    const failure = classify(err);
    const apology =
      failure.kind === "rate-limited" ? busyNote(failure.until - bot.game.clock()) : failureNote();
    await tell(bot, asker, apology).catch((err: unknown) =>
      bot.log.error({ err, what }, "could not say that a request failed"),
    );
  }
}
