// What idle workspaces cost: `npx tsx bench/workspaces/main.ts [count]`. It needs Linux and a build.
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { readManifest } from "../../src/app-manifest.ts";
import { FakeSlack } from "../../src/fake-slack/fake-slack.ts";
import { accessSettings, install } from "../chaos/workspaces.ts";

const count = Number(process.argv[2] ?? 1_000);
const folder = mkdtempSync(join(tmpdir(), "buzzbingo-workspaces-"));
const slack = await FakeSlack.start({ manifest: readManifest(), rateLimits: false });
const env = {
  ...accessSettings(slack, Number.POSITIVE_INFINITY),
  SLACK_API_URL: slack.apiUrl,
  SLACK_APP_TOKEN: slack.appToken,
  HOST: "127.0.0.1",
  PORT: "0",
};
const rows: Record<string, unknown> = {};

/** Starts the bot, lets `work` use it, and measures it once it has come to rest. */
async function measure(name: string, work?: (port: number) => Promise<void>): Promise<void> {
  const program = fileURLToPath(import.meta.resolve("./measured-bot.js"));
  const bot = fork(program, { cwd: folder, env, execArgv: ["--expose-gc"] });
  try {
    const [port] = await once(bot, "message");
    await work?.(port);
    // By then, every timeout of the last request has run out.
    await setTimeout(16_000);
    slack.log.clear();
    bot.send("measure");
    const [figures] = await once(bot, "message");
    rows[name] = { ...figures, "Slack calls": slack.log.calls.length };
  } finally {
    bot.kill();
    await once(bot, "exit");
  }
}

/** Each workspace installs the bot and sets a schedule, so that it has something stored. */
async function installMany(port: number, howMany: number): Promise<void> {
  const tomorrow = new Date(Date.now() + 20 * 3_600_000).toISOString().slice(11, 16);
  for (let at = 0; at < howMany; at += 1) {
    const team = slack.addWorkspace(`w${at}`, { installed: false });
    const person = team.addUser("ada");
    await install(team, port);
    await person.command(team.addChannel("standup"), `/bingo schedule daily ${tomorrow} UTC`);
    while (person.privateReplies().length === 0) await setTimeout(1);
  }
}

try {
  await measure("1 workspace, just used", (port) => installMany(port, 1));
  await measure(`${count}, all just used`, (port) => installMany(port, count - 1));
  await measure(`${count}, after a restart`);
  console.log("In ten idle seconds:");
  console.table(rows);
} finally {
  await slack.stop();
  rmSync(folder, { recursive: true, force: true });
}
