import type { Json } from "./model.ts";

export interface Call {
  /** A Web API method, or `response_url`, `download` or `upload`. */
  readonly method: string;
  /** Arguments that travel as JSON, such as `blocks` and `view`, are parsed. */
  readonly args: Json;
  readonly at: number;
  /** `ok`, an error code or `fault`; unset while the call is under way. */
  outcome?: string;
}

export interface LoggedRefusal {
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
