import type { Context } from "../context.ts";
import type { Json } from "../model.ts";
import { refuse } from "../refusal.ts";
import type { Rate } from "./rate-limits.ts";

export interface Method {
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
