import { failureNote } from "../views/notes.ts";
import type { Answer, Request } from "./command.ts";

/** Runs a handler and delivers its reply. Whatever goes wrong, the person who asked hears of it. */
export async function answer(request: Request, what: string, handle: () => Answer): Promise<void> {
  const { bot, actor, responder } = request;
  try {
    const reply = await handle();
    if (reply) await responder.reply(reply);
  } catch (err) {
    bot.log.error({ err, what, channel: actor.channel }, "a request failed");
    await responder
      .reply(failureNote())
      .catch((err: unknown) => bot.log.error({ err, what }, "could not say that a request failed"));
  }
}
