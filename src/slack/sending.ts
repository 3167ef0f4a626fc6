import { refusalOf } from "./api.ts";
import type { Message } from "./views/blocks.ts";

/** Without these, Slack would style and link what the top-level text holds, and unfurl its links. */
export const AS_WRITTEN = {
  mrkdwn: false,
  parse: "none",
  unfurl_links: false,
  unfurl_media: false,
} as const;

const BLOCK_REFUSALS = /block|table|invalid_arguments|invalid_attachments/;

/** Sends a message, and if its table is refused, sends it again as plain blocks. */
export async function withPlainFallback<T>(
  message: Message,
  send: (payload: Message["payload"]) => Promise<T>,
  isBlockRefusal = (error: unknown): boolean => BLOCK_REFUSALS.test(refusalOf(error) ?? ""),
): Promise<T> {
  try {
    return await send(message.payload);
  } catch (error) {
    if (!message.plain || !isBlockRefusal(error)) throw error;
    return send(message.plain.payload);
  }
}
