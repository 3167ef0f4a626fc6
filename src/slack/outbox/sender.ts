import {
  type Appetite,
  claimEntries,
  LEASE,
  type LeasedEntry,
  renewLease,
} from "../../app/outbox/claim.ts";
import { abandonEntry, settleFailed, settleSent } from "../../app/outbox/settle.ts";
import type { IntentKind } from "../../core/intent.ts";
import { classify } from "../api.ts";
import type { Bot } from "../bot.ts";
import { Loop } from "../loop.ts";
import { DELIVERIES, type Delivery } from "./deliveries.ts";

/** Finds retries that have come due, and what other replicas queued or left behind. */
const POLL_MS = 250;

/** Claims outbox entries, sends them side by side, and settles each as it ends. */
export class OutboxSender {
  readonly #bot: Bot;
  readonly #loop: Loop;
  readonly #sending = new Map<LeasedEntry, Promise<void>>();

  constructor(bot: Bot) {
    this.#bot = bot;
    this.#loop = new Loop({ name: "outbox", everyMs: POLL_MS, log: bot.log }, () => this.#claim());
  }

  wake(): void {
    this.#loop.wake();
  }

  /** Sends what is due until nothing is or time is up, then hands back what is still under way. */
  async stop(deadline: Promise<unknown>): Promise<void> {
    let isLate = false;
    const late = deadline.then(() => {
      isLate = true;
    });
    const drain = async (): Promise<void> => {
      await this.#loop.stop();
      do {
        await Promise.race(this.#sending.size > 0 ? this.#sending.values() : [undefined]);
        if (!isLate) await this.#claim();
      } while (this.#sending.size > 0 && !isLate);
    };
    await Promise.race([drain(), late]);
    await Promise.all(
      [...this.#sending.keys()].map((entry) => abandonEntry(this.#bot.game, entry)),
    );
  }

  async #claim(): Promise<void> {
    const busy = [...this.#sending.keys()];
    const appetites = (Object.keys(DELIVERIES) as IntentKind[]).map((kind): Appetite => {
      const { method, perMinute, slots } = DELIVERIES[kind];
      const freeSlots = slots - busy.filter(({ intent }) => intent.kind === kind).length;
      return { kind, method, perMinute, freeSlots };
    });
    const { entries, hasMore } = await claimEntries(this.#bot.game, appetites, busy);
    for (const entry of entries) this.#sending.set(entry, this.#send(entry));
    if (hasMore) this.wake();
  }

  async #send(entry: LeasedEntry): Promise<void> {
    const { game, log } = this.#bot;
    const about = { entry: entry.id, kind: entry.intent.kind };
    const warn = (err: unknown): void => log.warn({ err, ...about }, "could not update the outbox");
    const renewal = setInterval(() => renewLease(game, entry).catch(warn), LEASE / 3).unref();
    const delivery = DELIVERIES[entry.intent.kind] as Delivery<IntentKind>;
    await delivery
      .send(this.#bot, entry)
      .then(
        () => settleSent(game, entry),
        (error: unknown) => this.#settleFailure(entry, error),
      )
      // Unsettled, the entry comes round again when its lease runs out.
      .catch(warn);
    clearInterval(renewal);
    this.#sending.delete(entry);
    this.wake();
  }

  async #settleFailure(entry: LeasedEntry, error: unknown): Promise<void> {
    const { game, log } = this.#bot;
    const failure = classify(error);
    const err = failure.kind === "broken" ? error : undefined;
    const about = { entry: entry.id, kind: entry.intent.kind, code: failure.code, err };
    if ((await settleFailed(game, entry, failure)) === "parked") {
      log.error(about, "gave up on an outbox entry, and parked it");
    } else if (failure.kind === "unauthorised") {
      log.error(about, "Slack rejects the token: set a new SLACK_BOT_TOKEN and restart");
    } else {
      log.warn(about, "a send failed, and will be tried again");
    }
  }
}
