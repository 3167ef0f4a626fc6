import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { launch } from "../support/cli.ts";
import { scratchFolder } from "../support/database.ts";
import { startTestBot } from "../support/test-bot.ts";

test("start reads .env, runs, and exits cleanly on SIGTERM", async () => {
  const bot = await startTestBot({ start: false });
  const folder = scratchFolder();
  const { DATABASE_URL: _, ...settings } = bot.environment;
  writeFileSync(
    join(folder, ".env"),
    Object.entries(settings)
      .map((pair) => pair.join("="))
      .join("\n"),
  );
  const { child, output, ended } = launch(
    ["start", "--or-playground"],
    { SLACK_API_URL: bot.slack.apiUrl },
    folder,
  );
  await expect.poll(() => output.stdout).toContain("Buzzbingo is running");
  expect(await bot.ask(bot.ada, "/buzz 257")).toContain("systematized logistical projection");
  child.kill("SIGTERM");
  expect(await ended).toMatchObject({ status: 0, stderr: "" });
  expect(existsSync(join(folder, "data/buzzbingo.db"))).toBe(true);
});

test("with no Slack setting, start prints the playground's one URL, and keeps nothing", async () => {
  const folder = scratchFolder();
  const { child, output, ended } = launch(["start", "--or-playground"], { PORT: "0" }, folder);
  await expect.poll(() => output.stdout).toContain("http");
  expect(output.stdout.match(/http\S+/g)).toEqual([
    expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+/),
  ]);
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ status: 0, stderr: "" });
  expect(existsSync(join(folder, "data"))).toBe(false);
});
