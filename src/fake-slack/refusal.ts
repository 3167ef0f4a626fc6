import type { Json } from "./model.ts";

/** Slack's "no": thrown where the rule is, and turned into an answer and a log entry in one place. */
export class SlackRefusal extends Error {
  readonly code: string;
  readonly detail: string;
  /** Further fields of the answer, such as `needed` for a missing scope. */
  readonly fields: Json;

  constructor(code: string, detail = "", fields: Json = {}) {
    super(detail ? `${code}: ${detail}` : code);
    this.code = code;
    this.detail = detail;
    this.fields = fields;
  }
}

export function refuse(code: string, detail?: string, fields?: Json): never {
  throw new SlackRefusal(code, detail, fields);
}
