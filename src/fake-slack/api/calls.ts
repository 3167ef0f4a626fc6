import type { Json } from "../state/model.ts";

export interface Call {
  /** A Web API method, or `response_url`, `upload`, `download` or `presigned_download`. */
  readonly method: string;
  /** Arguments that travel as JSON, such as `blocks` and `view`, are parsed. */
  readonly args: Json;
  /** The workspace that the call is for, if it names one. */
  readonly team?: string;
  readonly at: number;
  /** `ok`, an error code or `fault`; unset while the call is running. */
  outcome?: string;
}

interface LoggedRefusal {
  readonly method: string;
  readonly error: string;
  readonly detail: string;
}

export class Log {
  readonly calls: Call[] = [];
  /** What the app did that Slack would not accept. Injected faults are not among them. */
  readonly refusals: LoggedRefusal[] = [];

  callsTo(method: string): Call[] {
    return this.calls.filter((call) => call.method === method);
  }

  clear(): void {
    this.calls.length = 0;
    this.refusals.length = 0;
  }
}

export interface Fault {
  /** Waits this long first. By itself, it makes a slow call that succeeds. */
  delayMs?: number;
  /** Answers `ok: false` with this code. */
  error?: string;
  /** Answers with this HTTP status, such as 429 or 500. */
  status?: number;
  /** The `Retry-After` of a 429, in seconds. Default 1. */
  retryAfter?: number;
  /** Closes the connection without an answer, or never answers. */
  connection?: "drop" | "hang";
  /** The call takes effect first, and is delayed or fails afterwards. */
  afterEffect?: boolean;
}

type FaultRule = (call: Call) => Fault | undefined;

/** Makes calls fail or wait. Each method that adds a fault returns a function that removes it. */
export class Faults {
  readonly #rules = new Set<FaultRule>();

  when(rule: FaultRule): () => void {
    this.#rules.add(rule);
    return () => void this.#rules.delete(rule);
  }

  always(method: string, fault: Fault): () => void {
    return this.when((call) => (call.method === method ? fault : undefined));
  }

  once(method: string, fault: Fault): () => void {
    const end = this.when((call) => {
      if (call.method !== method) return undefined;
      end();
      return fault;
    });
    return end;
  }

  refuseTables(): () => void {
    return this.when(({ args }) =>
      JSON.stringify(args).includes('"type":"table"') ? { error: "invalid_blocks" } : undefined,
    );
  }

  clear(): void {
    this.#rules.clear();
  }

  /** The fault of the oldest rule that has one for this call. */
  pick(call: Call): Fault | undefined {
    for (const rule of this.#rules) {
      const fault = rule(call);
      if (fault) return fault;
    }
    return undefined;
  }
}
