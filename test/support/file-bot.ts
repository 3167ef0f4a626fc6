import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished } from "vitest";
import { permalink } from "../../src/slack/links.ts";
import { startTestBot, textOf } from "./test-bot.ts";

export { textOf };

export const GUESSES = "I went to the shop\nI want to the ship\nNothing like it\n";

export const textFile = (name = "guesses.txt", content = GUESSES, more = {}) => ({
  name,
  content,
  ...more,
});

/** More groups than a message holds. */
export const MANY = Array.from({ length: 300 }, (_, n) => `bug ${n}\nbag ${n}\n`).join("");

/** A test bot with helpers that share files and ask about them. */
export async function startFileBot(options) {
  const bot = await startTestBot(options);
  const { slack, channel, ada } = bot;

  /** A person's new private replies once all jobs are done, without the progress notes. */
  async function repliesTo(person, act) {
    const before = person.privateReplies().length;
    await act();
    await bot.settle();
    const words = person.privateReplies().slice(before).map(textOf);
    return words.filter((text) => !text.startsWith("Working on")).join("\n");
  }

  return Object.assign(bot, {
    repliesTo,
    mention: `<@${slack.botUserId}>`,
    share: (files = textFile(), { where = channel, by = ada, text = "", ...more } = {}) =>
      by.post(where, text, { files: [files].flat(), ...more }),
    /** Types a command, and returns all of its private replies. */
    type: (typed, person = ada, where = channel) =>
      repliesTo(person, async () => {
        const before = person.privateReplies().length;
        await person.command(where, typed);
        // A command is acknowledged before its job is queued, so one `settle` may come too early.
        const count = () => bot.settle().then(() => person.privateReplies().length);
        await expect.poll(count, { timeout: 40_000 }).toBeGreaterThan(before);
      }),
    answersTo: (message) =>
      slack.workspace
        .channel(message.channel)
        .replies(message.ts)
        .filter((reply) => reply.bot_id === slack.botId),
    linkTo: (message, thread = null) =>
      permalink("https://example.slack.com/", message.channel, { message: message.ts, thread }),
  });
}

/** A second origin on loopback, which records what it is sent. */
export async function serve(listener = (_, response) => response.end()) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push({ path: request.url, authorization: request.headers.authorization });
    listener(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, requests };
}

/** A download that hangs until it is released. */
export function heldDownload(content) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const held = {
    release,
    asked: 0,
    download: (_, response) => {
      held.asked += 1;
      released.then(() => response.end(content));
    },
  };
  return held;
}
