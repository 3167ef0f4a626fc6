// Slack's CLI runs each hook through a shell, in the project's folder. It is not run here itself.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { BUILD } from "../support/build.ts";
import { scratchFolder } from "../support/database.ts";
import { read } from "../support/sources.ts";
import { startTestBot } from "../support/test-bot.ts";

const { hooks, config } = JSON.parse(read(".slack/hooks.json"));

/** A built checkout. Its name has a space, because the CLI puts it on a command line. */
function project() {
  const folder = join(scratchFolder(), "my bot");
  mkdirSync(folder);
  symlinkSync(BUILD, join(folder, "dist"));
  return folder;
}

function callHook(script, cwd, env = {}) {
  const PATH = `${dirname(process.execPath)}:${process.env.PATH}`;
  const child = spawn(script, { shell: true, detached: true, cwd, env: { PATH, ...env } });
  // As Ctrl-C does, it signals the shell and the bot alike.
  const interrupt = () =>
    child.exitCode === null && child.signalCode === null && process.kill(-child.pid, "SIGINT");
  onTestFinished(interrupt);
  return { child, interrupt, ended: once(child, "close") };
}

test("get-manifest prints manifest.yml as JSON, and nothing else", async () => {
  const folder = project();
  const { child, ended } = callHook(`${hooks["get-manifest"]} --source="${folder}"`, folder);
  expect(JSON.parse(await text(child.stdout))).toEqual(parse(read("manifest.yml")));
  expect(await ended).toEqual([0, null]);
});

test("start connects with the CLI's tokens, and stops on Ctrl-C", async () => {
  // Without this, the CLI would hold the socket itself, and call the hook once for each event.
  expect(config["sdk-managed-connection-enabled"]).toBe(true);
  const { slack, ada, ask } = await startTestBot({ start: false });
  const folder = project();
  writeFileSync(join(folder, ".env"), read(".env.example"));
  const { child, interrupt, ended } = callHook(hooks.start, folder, {
    SLACK_API_URL: slack.apiUrl,
    SLACK_BOT_TOKEN: slack.botToken,
    SLACK_APP_TOKEN: slack.appToken,
    SLACK_CLI_XOXB: slack.botToken,
    SLACK_CLI_XAPP: slack.appToken,
  });
  let log = "";
  child.stdout.on("data", (chunk) => {
    log += chunk;
  });
  await expect.poll(() => log).toContain("Buzzbingo is running");
  expect(await ask(ada, "/buzz 257")).toContain("systematized logistical projection");
  interrupt();
  await ended;
  expect(log).toContain('"msg":"stopped"');
});
