import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { APP_ID, BOT_USER_ID, type Json, TEAM_ID } from "../state/model.ts";
import type { Workspace } from "../state/workspace.ts";
import type { Retry, Transport } from "./transport.ts";

interface SlackEvent extends Json {
  readonly type: string;
}

export interface Envelope extends Json {
  readonly event_id: string;
  readonly event: SlackEvent;
}

/** The Events API: subscriptions, retries, and ways to change the order of delivery. */
export class Events {
  /** The wait before each retry; its length is the number of retries. */
  retryDelaysMs: readonly number[] = [0, 60_000, 300_000];
  /** Events that were still unacknowledged after the last retry. */
  readonly lost: Envelope[] = [];
  readonly counts = { acknowledged: 0, retries: 0 };
  readonly #workspace: Workspace;
  readonly #transport: Transport;
  readonly #inFlight = new Set<Promise<boolean>>();
  readonly #stopping = new AbortController();
  #held?: Envelope[];

  constructor(workspace: Workspace, transport: Transport) {
    this.#workspace = workspace;
    this.#transport = transport;
    setMaxListeners(0, this.#stopping.signal);
  }

  /** Delivers an event if the manifest subscribes to it and an app has connected. */
  async emit(event: SlackEvent, subscription: string = event.type): Promise<void> {
    const { manifest, tokenError } = this.#workspace;
    if (!manifest.settings.event_subscriptions.bot_events.includes(subscription)) return;
    if (tokenError && !endsAccess(event)) return;
    if (this.#held) this.#held.push(this.wrap(event));
    else if (this.#transport.hasApp) await this.deliver(this.wrap(event));
  }

  /** Runs `action` and returns the events that arose meanwhile, undelivered. */
  async hold(action: () => unknown): Promise<Envelope[]> {
    if (this.#held) throw new Error("Events are being held already: await that hold() first.");
    const held: Envelope[] = [];
    this.#held = held;
    try {
      await action();
      return held;
    } finally {
      this.#held = undefined;
    }
  }

  /** Puts any event in an envelope, for `deliver`. */
  wrap(event: SlackEvent): Envelope {
    return {
      type: "event_callback",
      team_id: TEAM_ID,
      api_app_id: APP_ID,
      event_id: this.#workspace.nextId("Ev"),
      event_time: Math.floor(this.#workspace.now() / 1000),
      event,
      // Slack's own examples of these events name the workspace in `team_id` alone.
      ...(!endsAccess(event) && {
        authorizations: [
          { team_id: TEAM_ID, user_id: BOT_USER_ID, is_bot: true, is_enterprise_install: false },
        ],
      }),
      ...(event.type === "message" && { context_team_id: TEAM_ID, is_ext_shared_channel: false }),
    };
  }

  /** True once the app has acknowledged it; false when the retries have run out. */
  deliver(envelope: Envelope): Promise<boolean> {
    const delivery = this.#attempts(envelope).finally(() => this.#inFlight.delete(delivery));
    this.#inFlight.add(delivery);
    return delivery;
  }

  /** Waits until no delivery is in progress. */
  async settled(): Promise<void> {
    while (this.#inFlight.size > 0) await Promise.all(this.#inFlight);
  }

  stop(): void {
    this.#stopping.abort();
  }

  async #attempts(envelope: Envelope): Promise<boolean> {
    const { signal } = this.#stopping;
    let retry: Retry | undefined;
    for (let attempt = 0; !signal.aborted; attempt++) {
      if (retry) this.counts.retries++;
      const outcome = await this.#transport.send("events_api", envelope, retry);
      if (outcome.acked) {
        this.counts.acknowledged++;
        return true;
      }
      const delay = this.retryDelaysMs[attempt];
      if (delay === undefined) {
        this.lost.push(envelope);
        break;
      }
      await sleep(delay, undefined, { signal }).catch(() => undefined);
      retry = { attempt: attempt + 1, reason: outcome.reason };
    }
    return false;
  }
}

function endsAccess({ type }: SlackEvent): boolean {
  return type === "app_uninstalled" || type === "tokens_revoked";
}
