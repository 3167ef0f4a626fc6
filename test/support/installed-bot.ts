import { expect, onTestFinished } from "vitest";
import { migratedDatabase } from "./database.ts";
import { NINE, startTestBot } from "./test-bot.ts";

/** Nothing listens here: `install` goes to the replica's own port, as a proxy in front of it would. */
const PUBLIC_URL = "http://127.0.0.1:9";

export function addToSlackSettings({ clientId, clientSecret }, publicUrl = PUBLIC_URL) {
  return {
    SLACK_BOT_TOKEN: "",
    SLACK_CLIENT_ID: clientId,
    SLACK_CLIENT_SECRET: clientSecret,
    PUBLIC_URL: publicUrl,
    ENCRYPTION_KEY: "5e".repeat(32),
    PORT: "0",
  };
}

/** A test bot that has no token, and that workspaces install. No secret may reach its log. */
export async function startInstalledBot(options = {}) {
  const databaseUrl = options.databaseUrl ?? (await migratedDatabase(options.engine));
  const bot = await startTestBot({ ...options, databaseUrl, start: false });
  const { slack, environment, logs } = bot;
  slack.oauth.rotatesTokens = options.rotatesTokens ?? false;
  const useAddToSlack = () => Object.assign(environment, addToSlackSettings(slack));
  if (!options.startsWithToken) useAddToSlack();
  await bot.startReplica();
  onTestFinished(() => {
    const secrets = new RegExp(`xox[be]|${slack.clientSecret}|5e5e5e5e`);
    expect(logs.filter((line) => secrets.test(line))).toEqual([]);
  });

  /** Goes through Slack's consent page. `change` may alter the way back. Returns the last page. */
  async function install(team, consent, change = () => {}) {
    const origin = `http://127.0.0.1:${bot.replica.port}`;
    const back = await team.consent(`${origin}/slack/install`, consent);
    await change(back);
    const { url, cookie } = back;
    const response = await fetch(url.replace(PUBLIC_URL, origin), { headers: { cookie } });
    return { status: response.status, text: await response.text() };
  }

  /** Installs the app in a new workspace, with two people and a 3×3 game on `NINE`. */
  async function addTeam(name, teamOptions) {
    const team = slack.addWorkspace(name, { installed: false, ...teamOptions });
    const [ada, bob] = ["ada", "bob"].map((person) => team.addUser(person));
    const channel = team.addChannel("standup", { id: teamOptions?.channelId });
    expect(await install(team)).toMatchObject({ status: 200 });
    await bot.run(ada, `/bingo words set ${NINE.join(", ")}`, channel);
    await bot.run(ada, "/bingo set size 3", channel);
    return Object.assign(team, {
      ada,
      bob,
      channel,
      card: () => bot.card(ada, channel),
      say: (words) => bob.post(channel, words.join(". ")),
      posts: () => channel.timeline.filter((post) => post.bot_id === team.botId),
      wins: () => team.posts().filter((post) => post.text.includes("Bingo!")),
    });
  }

  async function healthStatus() {
    return (await fetch(`http://127.0.0.1:${bot.replica.healthPort}/healthz`)).status;
  }
  return Object.assign(bot, { install, addTeam, useAddToSlack, healthStatus });
}
