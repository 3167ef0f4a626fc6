import { ENGINE, runSql } from "../support/database.ts";
import { captureRequest } from "../support/requests.ts";
import { read } from "../support/sources.ts";
import { startTestBot } from "../support/test-bot.ts";

const CHANNELS =
  "open paused call won doubt scheduled short settings solo files imports new parked".split(" ");

const FIXTURE_ID = /\b[TUBCDF]0[A-Z]+\b/g;
const STORED_RESPONSE_URL = /"user":"(\w+)","channel":"(\w+)","responseUrl":"([^"]+)"/g;

/**
 * Starts today's bot on the database in `format-1/`, in a fake Slack that holds the same people,
 * channels and messages. The waiting jobs take time, so they are kept only where a test asks.
 */
export async function upgradeFormat1({ keepJobs = false } = {}) {
  const bot = await startTestBot({ start: false, startAt: "2030-01-07T09:00:05Z" });
  const { slack, ada, bob, cy } = bot;
  const people = { ada, bob, cy, dee: slack.addUser("dee"), eve: slack.addUser("eve") };
  const channels = { standup: bot.channel };
  for (const name of CHANNELS) channels[name] = slack.addChannel(name);

  const ids = { T0BUZZ: slack.teamId, U0BUZZ: slack.botUserId, B0BUZZ: slack.botId };
  for (const [name, { id }] of Object.entries(channels)) ids[`C0${name.toUpperCase()}`] = id;
  for (const [name, person] of Object.entries(people)) {
    ids[`U0${name.toUpperCase()}`] = person.id;
    ids[`D0${name.toUpperCase()}`] = person.dm.id;
  }
  const withIds = (text) => text.replace(FIXTURE_ID, (id) => ids[id] ?? id);
  const personWithId = (user) => Object.values(people).find(({ id }) => id === user);

  const shared = {};
  for (const line of withIds(read("test/upgrade/format-1/messages.jsonl")).trim().split("\n")) {
    const { file, ...message } = JSON.parse(line);
    const channel = slack.workspace.channel(message.channel);
    if (file) {
      const { id, name, content } = file;
      const options = { files: [{ name, content }], at: Math.round(message.ts * 1_000) };
      shared[name] = await personWithId(message.user).post(channel, "", options);
      ids[id] = shared[name].files[0].id;
    } else {
      channel.add({ type: "message", ...message });
    }
  }

  let dump = withIds(read(`test/upgrade/format-1/${ENGINE}.sql`));
  for (const [, user, channel, url] of dump.matchAll(STORED_RESPONSE_URL)) {
    dump = dump.replace(url, await responseUrl(bot, personWithId(user), channel));
  }
  await runSql(bot.environment.DATABASE_URL, keepJobs ? dump : `${dump}\ndelete from outbox;`);
  await bot.startReplica();
  return Object.assign(bot, people, { channels, shared });
}

/** A `response_url` that the running fake Slack accepts. */
export async function responseUrl(bot, person, channelId) {
  const channel = bot.slack.workspace.channel(channelId);
  const { payload } = await captureRequest(bot, () => person.command(channel, "/bingo"));
  return payload.response_url;
}
