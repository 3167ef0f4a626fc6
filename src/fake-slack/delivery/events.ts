import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { APP_ID, type Json } from "../state/model.ts";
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
  readonly #firstWorkspace: Workspace;
  readonly #transport: Transport;
  readonly #inFlight = new Set<Promise<boolean>>();
  readonly #stopping = new AbortController();
  #held?: Envelope[];

  constructor(firstWorkspace: Workspace, transport: Transport) {
    this.#firstWorkspace = firstWorkspace;
    this.#transport = transport;
    setMaxListeners(0, this.#stopping.signal);
  }

  /** Delivers an event if the manifest subscribes to it and an app has connected. */
  async emit(
    workspace: Workspace,
    event: SlackEvent,
    subscription: string = event.type,
  ): Promise<void> {
    const { app, tokenError } = workspace;
    if (!app.manifest.settings.event_subscriptions.bot_events.includes(subscription)) return;
    if (tokenError && !endsAccess(event)) return;
    if (this.#held) this.#held.push(this.wrap(event, workspace));
    else if (this.#transport.hasApp) await this.deliver(this.wrap(event, workspace));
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
  wrap(event: SlackEvent, workspace: Workspace = this.#firstWorkspace): Envelope {
    const { app, id, enterpriseId } = workspace;
    const authorization = {
      enterprise_id: enterpriseId ?? null,
      team_id: id,
      user_id: workspace.botUserId,
      is_bot: true,
      is_enterprise_install: false,
    };
    return {
      type: "event_callback",
      // For an outsider's message, this names their workspace and not the one that has the app.
      team_id: event.user_team ?? id,
      enterprise_id: event.user_team ? undefined : enterpriseId,
      api_app_id: APP_ID,
      event_id: app.nextId("Ev"),
      event_time: Math.floor(app.now() / 1000),
      event,
      // Slack's own examples of these events name the workspace in `team_id` alone.
      ...(!endsAccess(event) && { authorizations: [authorization] }),
      ...(event.type === "message" && {
        context_team_id: id,
        is_ext_shared_channel: workspace.channels.get(String(event.channel))?.isShared ?? false,
      }),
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
      if (!this.#transport.isDown) await sleep(delay, undefined, { signal }).catch(() => undefined);
      retry = { attempt: attempt + 1, reason: outcome.reason };
    }
    return false;
  }
}

function endsAccess({ type }: SlackEvent): boolean {
  return type === "app_uninstalled" || type === "tokens_revoked";
}
