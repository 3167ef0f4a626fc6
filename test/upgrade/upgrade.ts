import { expect } from "vitest";
import { describeFile } from "../../src/fake-slack/state/files.ts";
import { ENGINE, runSql } from "../support/database.ts";
import { addToSlackSettings } from "../support/installed-bot.ts";
import { captureRequest } from "../support/requests.ts";
import { read } from "../support/sources.ts";
import { startTestBot, textOf } from "../support/test-bot.ts";

const FIXTURE_ID = /\b[TUABCD]0[A-Z]+\b/g;
const FIXTURE_ORIGIN = "http://fake-slack.invalid";
const STORED_RESPONSE_URL = /"user":"(\w+)","channel":"(\w+)","responseUrl":"([^"]+)"/g;

/** A catch-up's job belongs to its round's state, so it always stays. */
const DELETE_JOBS = "delete from outbox where kind not like 'catch-up%';";

/**
 * Starts today's bot on the database that a release left, in a fake Slack that holds the same
 * people, channels and messages. The waiting jobs take time, so they are kept only where a test asks.
 */
export async function upgrade(release, { keepJobs = false, whileDown } = {}) {
  const bot = await startTestBot({ start: false, startAt: release.startAt });
  const { slack } = bot;
  const withIds = addCast(bot, release);
  const readFixture = (name) => withIds(read(`test/upgrade/${release.folder}/${name}`));

  bot.shared = {};
  for (const line of readFixture(release.messages).trim().split("\n"))
    restoreMessage(bot, JSON.parse(line));

  if (release.installedToken) {
    slack.workspace.botToken = release.installedToken;
    slack.oauth.addWorkspace(slack.oauth.contexts.get(slack.teamId));
    Object.assign(bot.environment, addToSlackSettings(slack));
  }

  let dump = readFixture(`${ENGINE}.sql`);
  for (const [, user, channel, url] of dump.matchAll(STORED_RESPONSE_URL)) {
    const person = bot[slack.workspace.account(user).name];
    dump = dump.replace(url, await responseUrl(bot, person, channel));
  }
  await runSql(bot.environment.DATABASE_URL, keepJobs ? dump : `${dump}\n${DELETE_JOBS}`);
  await whileDown?.(bot);
  await bot.startReplica();
  return bot;
}

/** Adds the release's people, apps and channels. Returns a function that gives a fixture their ids. */
function addCast(bot, { people, apps = [], channels }) {
  const { slack } = bot;
  const ids = { T0BUZZ: slack.teamId, U0BUZZ: slack.botUserId, B0BUZZ: slack.botId };
  const note = (name, byPrefix) => {
    for (const [prefix, id] of Object.entries(byPrefix))
      ids[`${prefix}0${name.toUpperCase()}`] = id;
  };
  for (const name of ["ada", "bob", "cy", ...people]) {
    // A forgotten person is stored as a digest of their id, so that id cannot be mapped.
    bot[name] ??= slack.addUser(name, { id: `U0${name.toUpperCase()}` });
    note(name, { U: bot[name].id, D: bot[name].dm.id });
  }
  bot.apps = {};
  for (const name of apps) {
    bot.apps[name] = slack.addApp(name);
    const { id, app_id, user_id } = bot.apps[name].bot;
    note(name, { B: id, A: app_id, U: user_id });
  }
  bot.channels = { standup: bot.channel };
  for (const name of ["standup", ...channels]) {
    bot.channels[name] ??= slack.addChannel(name);
    note(name, { C: bot.channels[name].id });
  }
  return (text) =>
    text
      .replace(FIXTURE_ID, (id) => ids[id] ?? id)
      .replaceAll(FIXTURE_ORIGIN, slack.workspace.app.origin);
}

/** Puts a message back without an event. With `to`, only that person sees it. */
function restoreMessage({ slack: { workspace }, shared }, { to, modal, file, ...fields }) {
  const message = { type: "message", ...fields };
  if (file) {
    const stored = {
      ...file,
      user: message.user,
      created: Math.floor(message.ts),
      content: Buffer.from(file.content),
      shares: new Set([message]),
    };
    workspace.files.set(file.id, stored);
    shared[file.name] = Object.assign(message, {
      subtype: "file_share",
      files: [describeFile(workspace, stored)],
    });
  }
  if (modal) workspace.account(to).modal = modal;
  else if (to) workspace.account(to).ephemerals.push(message);
  else workspace.channel(message.channel).add(message);
}

/** A `response_url` that the running fake Slack accepts. */
export async function responseUrl(bot, person, channelId) {
  const channel = bot.slack.workspace.channel(channelId);
  const { payload } = await captureRequest(bot, () => person.command(channel, "/bingo"));
  return payload.response_url;
}

/** Each card is a channel, a player, the rows, and the cancelled terms. */
export async function expectCards(bot, cards) {
  for (const [channel, player, rows, cancelled] of cards) {
    const card = await bot.card(bot[player], bot.channels[channel]);
    const shown = card.rows.map((row) => row.join(", ")).join(" | ");
    expect([shown, card.cancelled], `${player} in #${channel}`).toEqual([rows, cancelled]);
  }
}

export const winsOf = (bot, channel) => bot.wins(channel).map(textOf);
export const winBy = (person) => expect.stringContaining(`<@${person.id}>`);
export const notesFor = (person, channel) => person.privateReplies(channel).map(textOf).join("\n");
