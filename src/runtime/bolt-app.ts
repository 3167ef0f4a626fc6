import { App, type Receiver, type ReceiverEvent } from "@slack/bolt";
import type { ApiOptions } from "../slack/api.ts";
import { sdkLogger } from "../slack/log.ts";

/**
 * Bolt acknowledges an event before its listeners run, so a crash would lose it. This app
 * acknowledges once they have committed. If they fail it does not, and Slack sends the event again.
 */
export class CommittingApp extends App {
  readonly #running = new Set<Promise<void>>();
  #isDraining = false;

  constructor(receiver: Receiver, { apiUrl, log }: ApiOptions) {
    super({
      receiver,
      // Bolt skips this for some events and hides its failures, so the listeners find the workspace.
      authorize: async () => ({}),
      clientOptions: { slackApiUrl: apiUrl },
      logger: sdkLogger(log),
      convoStore: false,
      // Bolt's filter misses our own edits, so the listeners do the filtering.
      ignoreSelf: false,
    });
    this.error(async (error) => {
      log.error({ err: error.original ?? error }, "a listener failed");
      throw error;
    });
  }

  /** Rejects if an event was not acknowledged. */
  override async processEvent(event: ReceiverEvent): Promise<void> {
    // Bolt neither acknowledges this notice nor passes it on, so it goes on as an event.
    if (event.body.type === "app_rate_limited") {
      const body = { ...event.body, type: "event_callback", event: event.body };
      return this.processEvent({ ...event, body });
    }
    const work =
      event.body.type === "event_callback" ? this.#commitThenAck(event) : super.processEvent(event);
    this.#running.add(work);
    await work.finally(() => this.#running.delete(work));
  }

  /** Refuses new events, which Slack will send again, and waits for the work that has begun. */
  async drain(): Promise<void> {
    this.#isDraining = true;
    while (this.#running.size > 0) await Promise.allSettled(this.#running);
  }

  async #commitThenAck(event: ReceiverEvent): Promise<void> {
    if (this.#isDraining) throw new Error("shutting down");
    await super.processEvent({ ...event, ack: async () => {} });
    await event.ack();
  }
}
