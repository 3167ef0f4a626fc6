import { expect, test, vi } from "vitest";
import { startBot } from "../../src/app/app.ts";
import { readConfig } from "../../src/app/config.ts";
import { DAY, MINUTE, SECOND } from "../../src/core/time.ts";
import { createLog } from "../../src/slack/log.ts";
import { SlackClock } from "../../src/slack/slack-clock.ts";
import { startTestBot } from "../support/test-bot.ts";

const NOON = Date.parse("2030-01-07T12:00:00Z");

async function clockAfter(answer, host) {
  vi.spyOn(globalThis, "fetch").mockImplementation(async () => new Response("", answer));
  const clock = new SlackClock(host, createLog("silent"));
  await clock.fetch("http://127.0.0.1:9/");
  return clock;
}

const AT_NOON = { headers: { date: new Date(NOON).toUTCString() } };

test.each([
  ["a second ahead", AT_NOON, SECOND, 0],
  ["two minutes ahead", AT_NOON, 2 * MINUTE, 2],
  ["an hour behind", AT_NOON, -60 * MINUTE, -60],
  ["ahead of an error page", { ...AT_NOON, status: 502 }, DAY, 0],
  ["ahead of an answer without a time", {}, DAY, 0],
])("a host that is %s", async (_, answer, ahead, minutes) => {
  const clock = await clockAfter(answer, () => NOON + ahead);
  expect(clock.skew / MINUTE).toBeCloseTo(minutes, 1);
});

test("when the host's clock is put right, ours does not jump", async () => {
  let host = NOON + 365 * DAY;
  const clock = await clockAfter(AT_NOON, () => host);
  host = NOON;
  expect(Math.abs(clock.now() - NOON)).toBeLessThan(MINUTE);
  await clock.fetch("http://127.0.0.1:9/");
  expect([clock.now(), clock.skew]).toEqual([NOON, 0]);
});

test("a host's clock that is set back straight after an answer is not believed", async () => {
  let host = NOON;
  const clock = await clockAfter(AT_NOON, () => host);
  host = NOON - DAY;
  expect(Math.abs(clock.now() - NOON)).toBeLessThan(MINUTE);
});

test("with a clock two minutes fast a new round hears, and /healthz and the log say so", async () => {
  const bot = await startTestBot({ start: false });
  const log = createLog("warn", { write: (line) => bot.logs.push(line) });
  const fast = await startBot(readConfig(bot.environment), log, () => bot.clock() + 2 * MINUTE);
  try {
    await bot.useNine();
    await bot.cy.post(bot.channel, (await bot.card(bot.ada)).rows[0].join(". "));
    await expect.poll(bot.wins).toHaveLength(1);
    const response = await fetch(`http://127.0.0.1:${fast.healthPort}/healthz`);
    expect(response.status).toBe(503);
    expect((await response.json()).clockSkewSeconds).toBeCloseTo(120, -1);
    expect(bot.logs).toEqual([expect.stringContaining("clock differs from Slack's")]);
  } finally {
    await fast.stop();
  }
});
