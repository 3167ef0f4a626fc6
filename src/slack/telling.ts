import type { Actor } from "../app/game.ts";
import type { Asker } from "../core/blooper/job.ts";
import type { Bot } from "./bot.ts";
import { Responder, ResponseRefusedError } from "./responder.ts";
import { AS_WRITTEN, withPlainFallback } from "./sending.ts";
import type { Message } from "./views/blocks.ts";

/** A private message where there is no `response_url` to answer through. */
export async function whisper(
  { api }: Bot,
  to: Actor,
  message: Message,
  thread?: string | null,
): Promise<void> {
  await withPlainFallback(message, (payload) =>
    api.chat.postEphemeral({
      channel: to.channel,
      user: to.user,
      thread_ts: thread ?? undefined,
      ...AS_WRITTEN,
      ...payload,
    }),
  );
}

/**
 * In private. A `response_url` may have expired by the time that a job or a form has something to
 * say. Where it fails in any other way, saying it twice is better than silence.
 */
export async function tell(bot: Bot, asker: Asker, message: Message): Promise<void> {
  if (!asker.responseUrl) return whisper(bot, asker, message, asker.askedIn);
  try {
    await new Responder(asker.responseUrl).reply(message);
  } catch (error) {
    await whisper(bot, asker, message).catch((second: unknown) => {
      // Where we are not a member, only another try of the `response_url` can reach them.
      throw error instanceof ResponseRefusedError ? second : error;
    });
  }
}
