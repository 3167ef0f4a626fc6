// Run by .ci/check-tarball and .ci/check-image, on a copy without the development dependencies.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../support/database.ts";
import { freePort } from "../support/ports.ts";
import { read } from "../support/sources.ts";
import { startTestBot, textOf } from "../support/test-bot.ts";

/** Resolves to the first thing that the command prints. */
async function launch(command, env) {
  const child = spawn(process.env.BUZZBINGO_BIN, [command], {
    cwd: scratchFolder(),
    env: { PATH: process.env.PATH, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(child, "exit");
  onTestFinished(() => child.kill() && exit);
  return String(await Promise.race([once(child.stdout, "data"), exit]));
}

test("start plays a round and analyses a file", async () => {
  const bot = await startTestBot({ start: false });
  const { ada, bob, channel } = bot;
  expect(await launch("start", bot.environment)).toContain("Buzzbingo is running");
  expect((await bot.card(bob)).terms).toHaveLength(9);
  const team = bot.slack.addChannel("team");
  await bot.useNine({}, team);
  const [line] = (await bot.card(ada, team)).rows;
  await bob.post(team, line.join(". "));
  await expect.poll(() => textOf(team.messages())).toContain("Bingo!");
  const share = await ada.post(channel, "", {
    files: [{ name: "a.txt", content: "AC Milan\nAC Melon\n" }],
  });
  await bot.run(ada, "/blooper");
  await expect.poll(() => textOf(channel.replies(share.ts))).toContain("_C M_l_n");
});

test("the image's health check passes only while the bot runs", async () => {
  const { environment } = await startTestBot({ start: false });
  const env = { ...environment, PATH: process.env.PATH, HEALTH_PORT: await freePort() };
  const [, command] = /^HEALTHCHECK .*? CMD (.+)/m.exec(read("Dockerfile"));
  const check = () => spawnSync(command, { shell: true, env }).status;
  expect(check()).toBe(1);
  await launch("start", env);
  expect(check()).toBe(0);
});

test("playground serves its page", async () => {
  const [url] = /http\S+/.exec(await launch("playground", { PORT: "0" }));
  for (const path of ["/", "/main.js", "/style.css"]) {
    expect((await fetch(new URL(path, url))).status).toBe(200);
  }
});
