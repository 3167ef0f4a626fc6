import { REQUEST_TIMEOUT } from "./api.ts";
import { AS_WRITTEN, withPlainFallback } from "./sending.ts";
import type { Message } from "./views/blocks.ts";

/** Slack answered, and turned the response down. Any other error leaves its fate unknown. */
export class ResponseRefusedError extends Error {}

/**
 * Answers through a `response_url`, which works where the bot is not a member, five times in
 * thirty minutes. Bolt's `respond` has no time-out, and misses a refusal that comes with a 200.
 */
export class Responder {
  readonly url: string;

  constructor(url: string) {
    this.url = url;
  }

  /** A new private message. Unless told otherwise, Slack would replace the one that was clicked. */
  reply(message: Message): Promise<void> {
    return this.#send(message, { response_type: "ephemeral", replace_original: false });
  }

  /** Replaces the private message whose button was clicked. */
  replace(message: Message): Promise<void> {
    return this.#send(message, { response_type: "ephemeral", replace_original: true });
  }

  publish(message: Message): Promise<void> {
    return this.#send(message, { response_type: "in_channel", replace_original: false });
  }

  /** Removes the private message whose button was clicked. */
  remove(): Promise<void> {
    return this.#post({ delete_original: true });
  }

  #send(message: Message, how: object): Promise<void> {
    return withPlainFallback(
      message,
      (payload) => this.#post({ ...payload, ...AS_WRITTEN, ...how }),
      // How a refused table is reported here is not documented, and a private repeat is harmless.
      () => true,
    );
  }

  async #post(body: object): Promise<void> {
    const response = await fetch(this.url, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
      redirect: "error",
      signal: AbortSignal.timeout(REQUEST_TIMEOUT),
    });
    const answer = await response.text();
    if (response.status >= 500)
      throw new Error(`response_url failed with status ${response.status}`);
    if (!response.ok || /"ok"\s*:\s*false/.test(answer)) {
      const code = /(?:^|"error"\s*:\s*")(\w{1,60})/.exec(answer)?.[1];
      throw new ResponseRefusedError(`response_url refused with ${code ?? response.status}`);
    }
  }
}
