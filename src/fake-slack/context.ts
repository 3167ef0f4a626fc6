import type { RateLimits } from "./api/rate-limits.ts";
import type { ResponseUrls } from "./api/response-urls.ts";
import type { Triggers } from "./api/triggers.ts";
import type { Events } from "./delivery/events.ts";
import type { Transport } from "./delivery/transport.ts";
import type { Faults } from "./faults.ts";
import type { Log } from "./log.ts";
import type { Messages } from "./messages.ts";
import type { Workspace } from "./workspace.ts";

/** The parts of one fake Slack, as its API and its driver share them. */
export interface Context {
  readonly workspace: Workspace;
  readonly messages: Messages;
  readonly events: Events;
  readonly transport: Transport;
  readonly responseUrls: ResponseUrls;
  readonly triggers: Triggers;
  readonly rateLimits?: RateLimits;
  readonly faults: Faults;
  readonly log: Log;
}
