import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { holdCommits, MARKER, startWatchedBot } from "../support/failures.ts";

describe.each(["socket", "http"])("over %s", (transport) => {
  async function roundUnderWay() {
    const bot = await startWatchedBot({ transport });
    const { rows } = await bot.card(bot.ada);
    await bot.settle();
    return { bot, line: rows[0] };
  }

  test("a message is acknowledged only after its commit", async () => {
    const { bot, line } = await roundUnderWay();
    const event = await bot.write([line[0]]);
    const commits = holdCommits(bot.replica);
    const offer = bot.offer(event);
    await commits.reached();
    expect(await Promise.race([offer, setTimeout(200, "no answer")])).toBe("no answer");
    commits.release();
    expect(await offer).toBe(true);
    expect(await bot.rows("sightings")).toHaveLength(1);
  });

  test("a win whose commit fails is not acknowledged, and happens once on the retries", async () => {
    const { bot, line } = await roundUnderWay();
    const event = await bot.write(line);
    const commits = holdCommits(bot.replica);
    bot.slack.transport.ackTimeoutMs = 500;
    bot.slack.faults.once("conversations.history", { status: 429, retryAfter: 30 });
    const offer = bot.offer(event);
    await commits.reached();
    commits.release(new Error(`cannot store "${MARKER}"`));
    expect(await offer).toBe(false);
    expect(await bot.rows("wins")).toEqual([]);
    expect(bot.logged("a listener failed")).toHaveLength(1);

    await Promise.all([1, 2, 3].map(() => bot.slack.events.deliver(event)));
    await bot.settle();
    expect(bot.wins()).toHaveLength(1);
    expect(await bot.rows("sightings")).toHaveLength(3);
  });

  test("stopping finishes the current message, announces its win and takes no other", async () => {
    const { bot, line } = await roundUnderWay();
    const [event, late] = [await bot.write(line), await bot.write(line)];
    const commits = holdCommits(bot.replica);
    const offer = bot.offer(event);
    await commits.reached();
    const stopped = bot.replica.stop();
    bot.slack.transport.ackTimeoutMs = 200;
    expect(await bot.offer(late)).toBe(false);
    commits.release();
    expect(await offer).toBe(true);
    await stopped;
    expect(bot.wins()).toHaveLength(1);
    expect(bot.logged('"level":"warn"')).toEqual([]);
  });
});
