import type { Events } from "../delivery/events.ts";
import type { Transport } from "../delivery/transport.ts";
import type { Json } from "../state/model.ts";
import { refuse } from "../state/model.ts";
import type { Workspace } from "../state/workspace.ts";
import type { ResponseUrls, Triggers } from "./callbacks.ts";
import type { Log } from "./calls.ts";
import type { Messages } from "./messages.ts";
import type { Rate, RateLimits } from "./rate-limits.ts";

/** The parts of one workspace, as the API and the driver share them. */
export interface Context {
  readonly workspace: Workspace;
  readonly messages: Messages;
  readonly events: Events;
  readonly transport: Transport;
  readonly responseUrls: ResponseUrls;
  readonly triggers: Triggers;
  readonly rateLimits: RateLimits;
  readonly log: Log;
}

interface Method {
  /** Unset where there is none, or where it depends on the kind of channel. */
  readonly scope?: string;
  readonly rate: Rate;
  /** The fields of the answer, beside `ok`. */
  run(context: Context, args: Json): Json;
}

export type Methods = Readonly<Record<string, Method>>;

export function required(args: Json, name: string): string {
  return optional(args, name) ?? refuse("invalid_arguments", `missing required field: ${name}`);
}

export function optional(args: Json, name: string): string | undefined {
  return args[name] === undefined || args[name] === "" ? undefined : String(args[name]);
}

export function flag(args: Json, name: string): boolean {
  return ["true", "1"].includes(String(args[name]));
}

/** One page of a list. The last page's cursor is empty. */
export function pageOf<Item>(
  all: readonly Item[],
  args: Json,
): { items: Item[]; response_metadata: Json } {
  const start = readCursor(args, "offset") ?? 0;
  const end = start + Math.min(Number(args.limit) || 100, 1000);
  const next_cursor = end < all.length ? btoa(`offset:${end}`) : "";
  return { items: all.slice(start, end), response_metadata: { next_cursor } };
}

export function readCursor(args: Json, kind: string): number | undefined {
  const cursor = optional(args, "cursor");
  if (cursor === undefined) return undefined;
  const [given, value] = Buffer.from(cursor, "base64").toString().split(":");
  return given === kind ? Number(value) : refuse("invalid_cursor");
}
