import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { FEATURES, startBot } from "../app/app.ts";
import { loadEnvironment, readConfig, readSetting } from "../app/config.ts";
import { readManifest } from "../app/manifest.ts";
import { listenError } from "../app/startup-errors.ts";
import { startPlayground } from "../playground/playground.ts";
import { listCommands, usagesOf } from "../runtime/commands.ts";
import { createLog } from "../slack/log.ts";
import { stopRequested } from "./signals.ts";

export const usage = `Usage: buzzbingo playground

Runs the bot against a local fake Slack, and serves a chat page on HOST (127.0.0.1) and
PORT (3000). It needs no token, ignores the Slack and database settings, and keeps nothing.`;

export async function run(args: string[]): Promise<number> {
  parseArgs({ args });
  const environment = { LOG_LEVEL: "warn", ...loadEnvironment() };
  const log = createLog(readSetting(environment, "LOG_LEVEL"));
  const port = readSetting(environment, "PORT");
  const folder = mkdtempSync(join(tmpdir(), "buzzbingo-playground-"));
  try {
    const { url, stop } = await startPlayground({
      manifest: readManifest(),
      host: readSetting(environment, "HOST") ?? "127.0.0.1",
      port,
      hints: listCommands(FEATURES).flatMap((command) => usagesOf(command)),
      startApp(slack) {
        const config = readConfig({
          SLACK_BOT_TOKEN: slack.botToken,
          SLACK_APP_TOKEN: slack.appToken,
          SLACK_API_URL: slack.apiUrl,
          DATABASE_URL: `sqlite:${join(folder, "playground.db")}`,
        });
        // With a clock of its own, the bot would notice a skip only at its next call to Slack.
        return startBot(config, log, slack.workspace.app.now);
      },
    }).catch((error: unknown) => {
      throw error instanceof Error && "syscall" in error ? listenError("PORT", port, error) : error;
    });
    const signal = stopRequested();
    console.log(
      `The playground runs the bot against a fake Slack. Ctrl-C stops it, and nothing is kept.\nTo use it in Slack, run npx buzzbingo setup.\nOpen ${url}`,
    );
    await signal;
    await stop();
    return 0;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
