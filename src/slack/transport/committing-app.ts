import { App, type Receiver, type ReceiverEvent } from "@slack/bolt";
import type { Bot } from "../bot.ts";
import { serves } from "../identity.ts";
import { sdkLogger } from "../log.ts";

/**
 * Bolt acknowledges an event before its listeners run, so a crash would lose it. This app
 * acknowledges once they have committed, and not at all if they fail: Slack then sends it again.
 */
export class CommittingApp extends App {
  readonly #bot: Bot;
  readonly #underWay = new Set<Promise<void>>();
  #isDraining = false;

  constructor(bot: Bot, receiver: Receiver) {
    const { botId, botUserId } = bot.identity;
    super({
      receiver,
      // Listeners call Slack through `bot.api`, so Bolt needs no token of its own.
      authorize: async () => ({ botId, botUserId }),
      clientOptions: { slackApiUrl: bot.api.slackApiUrl },
      logger: sdkLogger(bot.log),
      convoStore: false,
      // Bolt's filter misses our own edits, so the listeners do the whole job.
      ignoreSelf: false,
    });
    this.#bot = bot;
    this.error(async (error) => {
      bot.log.error({ err: error.original ?? error }, "a listener failed");
      throw error;
    });
  }

  /** Rejects where an event was not acknowledged. */
  override async processEvent(event: ReceiverEvent): Promise<void> {
    // Bolt neither acknowledges this notice nor passes it on.
    if (event.body.type === "app_rate_limited") {
      this.#bot.log.warn("Slack is dropping events: the workspace is past 30,000 an hour");
      return event.ack();
    }
    const work =
      event.body.type === "event_callback" ? this.#commitThenAck(event) : super.processEvent(event);
    this.#underWay.add(work);
    await work.finally(() => this.#underWay.delete(work));
  }

  /** Turns new events away, for Slack to send again, and waits for the work that has begun. */
  async drain(): Promise<void> {
    this.#isDraining = true;
    while (this.#underWay.size > 0) await Promise.allSettled(this.#underWay);
  }

  async #commitThenAck(event: ReceiverEvent): Promise<void> {
    if (this.#isDraining) throw new Error("shutting down");
    // In a shared channel the outer team_id may be the other side's. This one is the installation's.
    const installation = event.body.authorizations?.[0] ?? {};
    if (serves(this.#bot.identity, installation)) {
      await super.processEvent({ ...event, ack: async () => {} });
    }
    await event.ack();
  }
}
