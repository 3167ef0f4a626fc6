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

const NAME_AND_VALUE = new RegExp(`^(${OPTION_NAME})=(.*)`, "is");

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
  const add = (typedName: string, value: string | undefined): void => {
    const name = typedName.toLowerCase();
    const isFlag = value === undefined && !takesValue(name);
    given.push([name, isFlag || typedValue(table[name], value ?? "")]);
  };
  for (const token of tokens) {
    if (token.kind === "option-terminator") continue;
    if (token.kind === "option") {
      // In `--like --json`, the value is missing.
      const isMissing =
        token.value === undefined || (!token.inlineValue && /^--/.test(token.value));
      add(token.name, isMissing ? undefined : token.value);
      continue;
    }
    const [, name, value] = (token.index < end && NAME_AND_VALUE.exec(token.value)) || [];
    if (name) add(name, value);
    else words.push(token.value);
  }
  const checked = checkOptions(given, table);
  return checked.ok ? { ...checked, words } : checked;
}
