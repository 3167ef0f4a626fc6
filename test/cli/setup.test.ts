import * as fs from "node:fs";
import { join } from "node:path";
import { parse } from "dotenv";
import { expect, test } from "vitest";
import { makeManifest } from "../../src/cli/manifest.ts";
import { oneLine, run } from "../support/cli.ts";
import { scratchFolder } from "../support/database.ts";
import { ROOT, read } from "../support/sources.ts";
import { startTestBot, textOf } from "../support/test-bot.ts";

/** A fake Slack, and a folder in which to run commands against it. */
async function newcomer(options) {
  const bot = await startTestBot({ start: false, allowRefusals: ["invalid_auth"], ...options });
  const { botToken, appToken, apiUrl } = bot.slack;
  const folder = scratchFolder();
  const env = { SLACK_API_URL: apiUrl };
  return Object.assign(bot, {
    botToken,
    appToken,
    folder,
    env,
    file: join(folder, ".env"),
    setup: (input = `${botToken}\n${appToken}\n`, more = {}) =>
      run(["setup"], { ...env, ...more }, folder, input),
  });
}

test("the README's link creates the app from today's manifest", () => {
  const [, link] = /^\[create-app\]: (\S+)$/m.exec(read("README.md"));
  expect(link, "copy the link from buzzbingo manifest").toBe(makeManifest({}).link);
  expect(link).not.toMatch(/['()]/);
});

test("the icon is a square of a size that Slack takes", () => {
  const png = fs.readFileSync(join(ROOT, "assets/icon.png"));
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([1024, 1024]);
});

test("two piped tokens lead to a won round", async () => {
  const bot = await newcomer();
  const { status, stdout, stderr } = await bot.setup();
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(stdout).toContain(makeManifest({}).link);
  expect(stdout).toContain("npx buzzbingo start");
  expect(stdout).toContain("Add a second person under Collaborators");
  for (const token of [bot.botToken, bot.appToken]) expect(stdout).not.toContain(token);
  expect(fs.statSync(bot.file).mode & 0o777).toBe(0o600);

  const saved = parse(fs.readFileSync(bot.file));
  expect(saved).toEqual({ SLACK_BOT_TOKEN: bot.botToken, SLACK_APP_TOKEN: bot.appToken });
  Object.assign(bot.environment, saved);
  await bot.startReplica();
  await bot.useNine();
  await bot.bob.post(bot.channel, (await bot.card(bot.ada)).rows[0].join(". "));
  await expect.poll(() => textOf(bot.channel.messages())).toContain("Bingo!");
});

test.each([
  ["spaces, blank lines and CRLF", "\r\n  BOT \r\n\r\n\tAPP"],
  ["quotes", `"BOT"\n“APP”\n`],
  ["the names of their variables", "SLACK_BOT_TOKEN=BOT\nexport SLACK_APP_TOKEN='APP'\n"],
])("tokens may come with %s", async (_, input) => {
  const { setup, file, botToken, appToken } = await newcomer();
  await setup(input.replace(/\bBOT\b/, botToken).replace(/\bAPP\b/, appToken));
  expect(fs.readFileSync(file, "utf8")).toBe(
    `SLACK_BOT_TOKEN=${botToken}\nSLACK_APP_TOKEN=${appToken}\n`,
  );
});

const withoutFiles = read("manifest.yml").replace(/ *- (files:read|file_deleted)\n/g, "");

test.each([
  ["the wrong order", "APP\nBOT\n", "SLACK_BOT_TOKEN comes first"],
  ["a person's token", "xoxp-1\nAPP\n", "SLACK_BOT_TOKEN is not a bot token: copy"],
  ["a rejected bot token", "xoxb-1\nAPP\n", "SLACK_BOT_TOKEN was rejected by Slack .*: copy"],
  ["the bot token twice", "BOT\nBOT\n", "SLACK_APP_TOKEN is not an app-level token: generate"],
  ["a rejected app token", "BOT\nxapp-1\n", "SLACK_APP_TOKEN was rejected by Slack .*: generate"],
  ["one token", "BOT\n", "the input ended before SLACK_APP_TOKEN"],
  ["a missing scope", "BOT\nAPP\n", ".* lacks files:read.*reinstall", { manifest: withoutFiles }],
  ["no network", "BOT\nAPP\n", ".*no usable answer.*network", {}, { connection: "drop" }],
])("%s gets its fix, and changes nothing", async (_, input, message, options, fault) => {
  const { setup, file, slack, botToken, appToken } = await newcomer(options);
  slack.faults.when(() => fault);
  fs.writeFileSync(file, "SLACK_BOT_TOKEN=xoxb-old\n");
  const result = await setup(input.replace(/BOT|APP/g, (x) => (x === "BOT" ? botToken : appToken)));
  expect(result).toMatchObject({ status: 1, stderr: oneLine(message) });
  expect(fs.readFileSync(file, "utf8")).toBe("SLACK_BOT_TOKEN=xoxb-old\n");
});

test("tokens of two apps are refused by setup, doctor and start", async () => {
  const { setup, slack, botToken, folder, environment } = await newcomer();
  const other = "xapp-1-A0OTHER-1-abc";
  slack.workspace.app.appToken = other;
  const message = "SLACK_APP_TOKEN belongs to the app A0OTHER, and the bot token to A0STANDIN";
  const refused = { status: 1, stderr: oneLine(message) };
  expect(await setup(`${botToken}\n${other}\n`)).toMatchObject(refused);
  expect(fs.readdirSync(folder)).toEqual([]);
  const mixed = { ...environment, SLACK_APP_TOKEN: other };
  expect(await run(["start"], mixed)).toMatchObject(refused);
  expect((await run(["doctor"], mixed)).stdout).toContain(`FIX  ${message}`);
});

test("an earlier app's tokens in .env do not keep those of a new app out", async () => {
  const { setup, file } = await newcomer();
  fs.writeFileSync(file, "SLACK_BOT_TOKEN=xoxb-old\nSLACK_APP_TOKEN=xapp-1-A0OTHER-1-abc\n");
  expect(await setup()).toMatchObject({ status: 0, stderr: "" });
});

test("a token in the shell that would win over .env is named", async () => {
  const { setup, appToken } = await newcomer();
  const shell = { SLACK_BOT_TOKEN: "xoxb-old", SLACK_APP_TOKEN: appToken };
  expect(await setup(undefined, shell)).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^\n.*unset SLACK_BOT_TOKEN\n$/),
  });
});

test("a token given as an argument is not printed", async () => {
  const { status, stderr } = await run(["setup", "xoxb-secret"]);
  expect(status).toBe(2);
  expect(stderr).not.toContain("secret");
});
