import { parseArgs } from "node:util";
import {
  checkOptions,
  OPTION_NAME,
  type OptionRefusal,
  type OptionTable,
  typedValue,
  type Values,
} from "../core/options.ts";
import type { Success } from "../core/result.ts";

/** Reads the options that a command shares with Slack. `name=value` works as well as `--name value`. */
export function parseArguments<Table extends OptionTable>(
  typed: readonly string[],
  table: Table,
): Success<{ options: Values<Table>; words: string[] }> | OptionRefusal {
  const takesValue = (name: string): boolean => name in table && table[name]?.type !== "flag";
  const { tokens } = parseArgs({
    args: [...typed],
    options: Object.fromEntries(
      Object.keys(table).map((name) => [name, { type: takesValue(name) ? "string" : "boolean" }]),
    ),
    // Our own checks word the refusals.
    strict: false,
    tokens: true,
  });
  const end = tokens.find(({ kind }) => kind === "option-terminator")?.index ?? typed.length;
  const given: [string, unknown][] = [];
  const words: string[] = [];
  for (const token of tokens) {
    if (token.kind === "option-terminator") continue;
    const [, key, value] =
      token.kind === "option"
        ? [token.rawName, token.name, token.value]
        : (token.index < end && new RegExp(`^(${OPTION_NAME})=(.*)`, "is").exec(token.value)) || [];
    const name = key?.toLowerCase();
    if (name === undefined) words.push(token.value ?? "");
    else if (value !== undefined) given.push([name, typedValue(table[name], value)]);
    else given.push([name, takesValue(name) ? "" : true]);
  }
  const checked = checkOptions(given, table);
  return checked.ok ? { ...checked, words } : checked;
}
