import { describe, expect, test } from "vitest";
import { DAY } from "../../src/core/time.ts";
import { ENGINES } from "../support/database.ts";
import { startWatchedBot } from "../support/failures.ts";
import { cardsIn, readCard, runTimer } from "../support/test-bot.ts";

describe.each(ENGINES)("two replicas on %s", (engine) => {
  async function twoReplicas(options = {}) {
    const bot = await startWatchedBot({ engine, ...options });
    return { bot, replicas: [bot.replica, await bot.startReplica()] };
  }

  test("share a round's traffic, lose no cancel and announce one win", async () => {
    const { bot } = await twoReplicas();
    const { ada, bob, slack } = bot;
    const [{ rows }] = await Promise.all([bot.card(ada), bot.card(bob)]);
    await bot.settle();
    const diagonal = rows.map((row, step) => row[step]).slice(1);
    await Promise.all(diagonal.map((term) => bot.say([term])));
    await bot.settle();
    for (const player of [ada, bob]) {
      const cards = cardsIn(player.dm).map(readCard);
      expect(cards).toMatchObject([{ cancelled: diagonal.toSorted() }]);
    }

    const events = [await bot.write(rows.flat()), await bot.write(rows.flat())];
    await Promise.all([...events, ...events].map((event) => slack.events.deliver(event)));
    await bot.settle();
    expect(bot.posts()).toHaveLength(2);
    const stored = (await bot.rows("wins")).map(({ player }) => player).sort();
    expect([...new Set(bot.wins()[0].text.match(/(?<=<@)\w+/g))].sort()).toEqual(stored);
  });

  test("open a scheduled round once, with one card for its regular", async () => {
    const { bot, replicas } = await twoReplicas({ startAt: "2030-01-07T10:00Z" });
    await bot.card(bot.ada);
    await bot.settle();
    for (const typed of ["end", "schedule daily 09:30 UTC"]) {
      await bot.run(bot.ada, `/bingo ${typed}`);
    }
    // A jump of the clock would end the lease on the result's post while it is being sent.
    await bot.settle();
    await Promise.all([bot.pass(DAY), ...replicas.map((replica) => runTimer(replica, "clock"))]);
    await bot.settle();
    expect(await bot.rows("rounds")).toHaveLength(2);
    expect(bot.posts()).toHaveLength(3);
    expect(bot.posts(bot.ada.dm)).toMatchObject([{ text: expect.stringContaining("from a line") }]);
  });
});
