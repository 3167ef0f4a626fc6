import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { BUILD } from "../support/build.ts";
import { scratchFolder } from "../support/database.ts";
import { startTestBot } from "../support/test-bot.ts";

/** A fake Slack, and a folder in which to run commands against it. */
async function newcomer() {
  const { slack } = await startTestBot({ start: false, allowRefusals: ["invalid_auth"] });
  const { botToken, appToken, apiUrl } = slack;
  return { slack, botToken, appToken, folder: scratchFolder(), env: { SLACK_API_URL: apiUrl } };
}

// Other systems' `script` takes other arguments.
describe.runIf(process.platform === "linux")("in a terminal", () => {
  function open({ env, folder }, command) {
    const line = `exec "${process.execPath}" "${BUILD}/cli/main.js" ${command}`;
    const child = spawn("script", ["-qec", line, "/dev/null"], {
      env: { ...env, PATH: process.env.PATH },
      cwd: folder,
    });
    onTestFinished(() => child.kill());
    const terminal = {
      screen: "",
      ended: once(child, "close").then(([status]) => status),
      async answer(prompt, keys) {
        await expect.poll(() => terminal.screen).toMatch(prompt);
        child.stdin.write(keys);
      },
    };
    child.stdout.on("data", (chunk) => {
      terminal.screen += chunk;
    });
    return terminal;
  }

  test("setup hides the tokens and asks again, and start speaks plainly", async () => {
    const bot = await newcomer();
    const setup = open(bot, "setup");
    await setup.answer(/Bot token/, "xoxb-wrong\r");
    await setup.answer(/rejected.*Bot token/s, `${bot.botToken}\r`);
    await setup.answer(/App token/, `${bot.appToken}\r`);
    expect(await setup.ended).toBe(0);
    expect(setup.screen).not.toMatch(/(xoxb|xapp)-\w/);

    const start = open(bot, "start");
    await start.answer(/Buzzbingo is connected to \w.*\/invite @buzzbingo/s, "\x03");
    expect(await start.ended).toBe(0);
    expect(start.screen).toContain("info: stopped");
  });

  test("Ctrl-C during the last check changes nothing", async () => {
    const bot = await newcomer();
    bot.slack.faults.always("apps.connections.open", { delayMs: 3_000 });
    const setup = open(bot, "setup");
    await setup.answer(/Bot token/, `${bot.botToken}\r`);
    await setup.answer(/App token/, `${bot.appToken}\r\x03`);
    expect(await setup.ended).toBe(130);
    expect(fs.readdirSync(bot.folder)).toEqual([]);
  });
});
