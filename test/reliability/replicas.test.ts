import { describe, expect, test } from "vitest";
import { runDueChannels } from "../../src/app/upkeep.ts";
import { DAY } from "../../src/core/time.ts";
import { ENGINES } from "../support/database.ts";
import { readCard } from "../support/office.ts";
import { troubledOffice } from "./trouble.ts";

describe.each(ENGINES)("two replicas on %s", (engine) => {
  async function twoReplicas(options = {}) {
    const office = await troubledOffice({ engine, ...options });
    return { office, replicas: [office.replica, await office.startReplica()] };
  }

  test("share a round's traffic, lose no cancel and announce one win", async () => {
    const { office } = await twoReplicas();
    const { ada, bob, slack } = office;
    const [{ rows }] = await Promise.all([office.card(ada), office.card(bob)]);
    await office.settle();
    const diagonal = rows.map((row, step) => row[step]).slice(1);
    await Promise.all(diagonal.map((term) => office.say([term])));
    await office.settle();
    for (const player of [ada, bob]) {
      const cards = office.posts(player.dm).map(readCard);
      expect(cards).toMatchObject([{ cancelled: diagonal.toSorted() }]);
    }

    const events = [await office.write(rows.flat()), await office.write(rows.flat())];
    await Promise.all([...events, ...events].map((event) => slack.events.deliver(event)));
    await office.settle();
    expect(office.posts()).toHaveLength(2);
    expect(await office.rows("wins")).toHaveLength(2);
  });

  test("open a scheduled round once, with one card for its regular", async () => {
    const { office, replicas } = await twoReplicas({ startAt: "2030-01-07T10:00Z" });
    await office.card(office.ada);
    await office.settle();
    for (const typed of ["end", "schedule daily 09:30 UTC"]) {
      await office.run(office.ada, `/bingo ${typed}`);
    }
    await Promise.all([office.pass(DAY), ...replicas.map(({ bot }) => runDueChannels(bot.game))]);
    await office.settle();
    expect(await office.rows("rounds")).toHaveLength(2);
    expect(office.posts()).toHaveLength(3);
    expect(office.posts(office.ada.dm)).toHaveLength(2);
  });
});
