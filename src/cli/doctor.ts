import { parseArgs } from "node:util";
import { type Environment, loadEnvironment, readSetting, SettingError } from "../app/config.ts";
import { UsageError } from "./command.ts";
import { checkLive } from "./doctor/live.ts";
import { SETTING_CHECKS, withWorkspace } from "./doctor/settings.ts";
import { stopRequested } from "./signals.ts";

export const usage = `Usage: buzzbingo doctor [--live CHANNEL [--team ID]]

Checks the tokens, their scopes, the database and the other settings, and names each fix.
Without --live it changes nothing. The exit status is 1 if anything needs fixing.

  --live CHANNEL  also tries what the bot assumes about Slack, in a channel that it is in.
                  It posts one thread of samples there, and deletes it again.
                  CHANNEL is a name, an id or a link.
  --team ID       with Add to Slack: the workspace of that channel, if there are several`;

export async function run(args: string[]): Promise<number> {
  const options = { live: { type: "string" }, team: { type: "string" } } as const;
  const { live, team } = parseArgs({ args, options }).values;
  if (team && !live) throw new UsageError("--team goes with --live. See buzzbingo doctor --help.");
  const environment = loadEnvironment();
  const fixes = new Set<string>();
  const print = (verdict: "ok" | "FIX" | "skip", text: string): void => {
    if (!fixes.has(text)) console.log(`${verdict.padEnd(4)} ${text}`);
    if (verdict === "FIX") fixes.add(text);
  };
  const attempt = (check: (environment: Environment) => unknown): Promise<unknown> =>
    (async () => check(environment))().catch((error: unknown) => {
      if (!(error instanceof SettingError)) throw error;
      print("FIX", error.message);
    });

  for (const check of SETTING_CHECKS)
    await attempt(async () => print("ok", await check(environment)));
  if (live !== undefined) {
    console.log("");
    const stop = new AbortController();
    void stopRequested().then(() => stop.abort());
    await attempt(() =>
      withWorkspace(environment, team, async (slack) => {
        const disabled = readSetting(environment, "BUZZBINGO_DISABLE");
        for await (const line of checkLive(slack, live, disabled, stop.signal)) print(...line);
      }),
    );
    if (stop.signal.aborted) return 130;
  }
  console.log(
    fixes.size === 0
      ? "\nEverything is in order."
      : "\nFix the lines marked FIX, then run this again.",
  );
  return fixes.size === 0 ? 0 : 1;
}
