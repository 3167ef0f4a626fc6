import { expect, test, vi } from "vitest";
import { parse } from "yaml";
import { run as printManifest } from "../../src/cli/manifest.ts";
import { startTestBot, textOf } from "../support/test-bot.ts";

function manifestWith(environment) {
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  for (const [name, value] of Object.entries(environment)) vi.stubEnv(name, value);
  printManifest([]);
  const [[yaml]] = write.mock.calls;
  vi.unstubAllEnvs();
  write.mockRestore();
  return yaml;
}

async function turnOff(bot, names) {
  bot.environment.BUZZBINGO_DISABLE = names;
  await bot.restart();
}

test("with everything off the manifest asks for less, and bingo still works on it", async () => {
  const BUZZBINGO_DISABLE = "buzz,blooper,shakespeare,meetings,private-channels";
  const manifest = manifestWith({ BUZZBINGO_DISABLE });
  expect(manifest).not.toMatch(/\/buzz|blooper|shortcuts|group/i);
  expect(parse(manifest).features.slash_commands).toHaveLength(1);

  const bot = await startTestBot({ manifest, start: false, allowRefusals: ["missing_scope"] });
  await turnOff(bot, BUZZBINGO_DISABLE);
  await bot.useNine();
  await bot.cy.post(bot.channel, (await bot.card(bot.ada)).rows[0].join(". "));
  await expect.poll(bot.wins).toHaveLength(1);
  expect(bot.slack.log.refusals).toEqual([]);
  const secret = bot.slack.addChannel("secret", { private: true });
  expect(await bot.ask(bot.ada, "/bingo", secret)).toContain("Private channels are turned off");
});

test("the manifest has the redirect address of Add to Slack, unless there is a bot token", () => {
  const PUBLIC_URL = "https://bingo.example.com/";
  const redirects = (environment) => parse(manifestWith(environment)).oauth_config.redirect_urls;
  expect(redirects({ PUBLIC_URL, SLACK_BOT_TOKEN: "" })).toEqual([
    `${PUBLIC_URL}slack/oauth_redirect`,
  ]);
  expect(redirects({ PUBLIC_URL, SLACK_BOT_TOKEN: "xoxb-1" })).toBeUndefined();
});

test("an app that still has its old commands and scopes refuses what is off", async () => {
  const bot = await startTestBot();
  const { ada, cy, channel, slack } = bot;
  const secret = slack.addChannel("secret", { private: true });
  await bot.useNine({}, secret);
  const { rows } = await bot.card(ada, secret);
  await bot.run(ada, "/buzz define ours a, b | c, d");
  await bot.settle();

  await turnOff(bot, "shakespeare");
  expect(await bot.ask(ada, "/buzz shakespeare")).toContain("turned that lexicon off");
  expect(await bot.ask(ada, "/buzz lists")).not.toContain("shakespeare");
  const preview = await bot.run(ada, "/buzz");
  expect(JSON.stringify(preview)).not.toContain("shakespeare");

  await turnOff(bot, "buzz blooper meetings private-channels");
  for (const typed of ["/buzz", "/buzz help", "/buzz lists", "/blooper", "/bingo hear"])
    expect(await bot.ask(ada, typed)).toContain("turned that off");
  expect(await bot.ask(ada, "/bingo help")).not.toContain("/bingo hear");
  expect(textOf(await bot.click(ada, preview, "Send"))).toContain("turned that off");
  expect(await bot.ask(ada, "/bingo", secret)).toContain("Private channels are turned off");
  await cy.post(secret, rows[0].join(". "));
  await cy.post(channel, `<@${slack.botUserId}> blooper`, {
    files: [{ name: "a.txt", content: "a" }],
  });
  await bot.settle();
  expect([bot.wins(secret), slack.log.callsTo("download")]).toEqual([[], []]);

  await bot.click(ada, await bot.run(ada, "/bingo forget-me"), "Yes, forget me");
  expect(await bot.sql.selectFrom("lexicons").selectAll().execute()).toEqual([]);
});

test("a shortcut in a private channel says that those are off, and not to invite the bot", async () => {
  const bot = await startTestBot();
  await turnOff(bot, "private-channels");
  const secret = bot.slack.addChannel("secret", { private: true });
  const shared = await bot.ada.post(secret, "", { files: [{ name: "a.txt", content: "a" }] });
  const reply = await bot.replyTo(bot.ada, () => bot.ada.shortcut(shared, "Find bloopers"));
  expect(textOf(reply)).toContain("Private channels are turned off");
});

test("the help for a mention names /buzz only while that is on", async () => {
  const bot = await startTestBot();
  const mention = () => bot.ada.post(bot.channel, `<@${bot.slack.botUserId}> help`);
  expect(textOf(await bot.replyTo(bot.ada, mention))).toContain("/buzz help");
  await turnOff(bot, "buzz");
  expect(textOf(await bot.replyTo(bot.ada, mention))).not.toContain("/buzz help");
});
