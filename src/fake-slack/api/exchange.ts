import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { App } from "../state/app.ts";
import type { Json } from "../state/model.ts";
import { SlackRefusal } from "../state/model.ts";
import type { Call, Faults, Log } from "./calls.ts";

export type Answer = (response: ServerResponse) => void;

/** A request from the app: what it asks, what it does, and how a refusal of it looks. */
export interface Exchange {
  readonly method: string;
  readonly args: Json;
  readonly team?: string;
  perform(): Answer;
  refused(refusal: SlackRefusal): Answer;
}

/** Logs a request, applies any injected fault, and runs it. */
export async function handle(
  { app, faults, log }: { app: App; faults: Faults; log: Log },
  exchange: Exchange,
): Promise<Answer> {
  const { method, args, team } = exchange;
  const call: Call = { method, args, team, at: app.now() };
  log.calls.push(call);
  const fault = faults.pick(call) ?? {};
  const early = fault.afterEffect ? perform(log, exchange, call) : undefined;
  if (fault.delayMs) await sleep(fault.delayMs, undefined, { ref: false });
  if (!fault.connection && !fault.status && !fault.error) {
    return early ?? perform(log, exchange, call);
  }
  call.outcome = "fault";
  if (fault.error) return exchange.refused(new SlackRefusal(fault.error));
  if (fault.status === 429) return tooManyRequests(fault.retryAfter ?? 1);
  if (fault.status) return plain(fault.status, "Injected fault");
  return (response) => {
    if (fault.connection === "drop") response.destroy();
  };
}

function perform(log: Log, exchange: Exchange, call: Call): Answer {
  try {
    call.outcome = "ok";
    return exchange.perform();
  } catch (error) {
    if (!(error instanceof SlackRefusal)) throw error;
    call.outcome = error.code;
    log.refusals.push({ method: call.method, error: error.code, detail: error.detail });
    if (error.code === "ratelimited") return tooManyRequests(Number(error.fields.retry_after));
    return exchange.refused(error);
  }
}

export function plain(status: number, body: string | Buffer, headers: object = {}): Answer {
  return (response) => {
    response
      .writeHead(status, { "content-type": "text/plain; charset=utf-8", ...headers })
      .end(body);
  };
}

export function json(body: Json, headers: object = {}, status = 200): Answer {
  const type = { "content-type": "application/json; charset=utf-8" };
  return plain(status, JSON.stringify(body), { ...type, ...headers });
}

function tooManyRequests(seconds: number): Answer {
  return json({ ok: false, error: "ratelimited" }, { "retry-after": seconds }, 429);
}
