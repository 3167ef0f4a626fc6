import { expect, test } from "vitest";
import { PACKS } from "../../src/core/bingo/packs.ts";
import { displayPhrase } from "../../src/core/hearing/phrases.ts";
import { pick, seededRandom } from "../../src/core/random.ts";
import { DAY, HOUR, MINUTE } from "../../src/core/time.ts";
import { cardsIn, startTestBot, textOf } from "../support/test-bot.ts";

const OPENERS = ["Yesterday:", "Today:", "Also", "Still", "After lunch,"];
const PADDING = "we then had a bit more of that with the others and so on".split(" ");

/** Sixty words, in which a pack's terms turn up about as often as its estimates say. */
function update(random) {
  const terms = PACKS.cliches.filter(({ perMillion }) => random() < (60 * perMillion) / 1e6);
  const words = Array.from({ length: 60 - terms.length }, () => pick(PADDING, random));
  return `${pick(OPENERS, random)} ${words.join(" ")}. ${terms.map(({ phrases }) => displayPhrase(pick(phrases, random))).join(". ")}`;
}

// From a Monday to a Friday, with the clocks going forward on the last weekend.
test("a month of stand-ups runs by itself, with two posts a round", async () => {
  const bot = await startTestBot({ startAt: "2027-03-01T07:00:00Z" });
  const { slack, channel, ada, bob, cy } = bot;
  const [latecomer, leaver, traveller] = ["dee", "eli", "fay"].map((name) => slack.addUser(name));
  const team = [ada, bob, cy, latecomer, leaver, traveller];
  for (const person of [latecomer, leaver, traveller]) await person.join(channel);
  const random = seededRandom("march");

  await bot.run(ada, "/bingo schedule weekdays 09:30 Europe/Paris");
  const standUps = [];
  for (let day = 0; day < 33; day += 1) {
    const nineThirty = Date.parse("2027-03-01T08:30:00Z") + day * DAY - (day >= 27 ? HOUR : 0);
    if (day === 15) await bot.restart();
    await bot.pass(nineThirty - bot.clock());
    await bot.settle(100);
    await bot.prune();
    if (day % 7 > 4) continue;
    standUps.push(nineThirty);
    expect(await bot.ask(ada, "/bingo status")).toContain("A round is open");

    const joining = { 0: [ada, bob, cy, leaver, traveller], 8: [latecomer] }[day] ?? [];
    for (const person of joining) await bot.click(person, bot.posts().at(-1), "Deal me in");
    if (day % 7 === 0) await bob.openHome();
    if (day === 16) await bot.run(leaver, "/bingo leave");

    const isAway = day >= 7 && day < 21;
    let previous;
    for (const person of team.filter((one) => !(isAway && one === traveller))) {
      bot.moveClock(2 * MINUTE);
      const thread = random() < 0.2 ? previous : undefined;
      const message = await person.post(channel, update(random), { thread });
      const afterthought = random();
      if (afterthought < 0.2) await person.edit(message, update(random));
      else if (afterthought < 0.25) await person.delete(message);
      else if (!thread) previous = message;
    }
    await bot.settle();
  }
  await bot.run(ada, "/bingo end");
  await bot.settle();

  const posts = bot.posts();
  const openings = posts.filter((_, at) => at % 2 === 0);
  expect(posts).toHaveLength(2 * openings.length);
  for (const [at, opening] of openings.entries()) {
    expect(textOf(opening)).toMatch(/^Buzzword bingo.*This round is over/s);
    expect(textOf(posts[2 * at + 1])).toMatch(/Bingo!|Time is up|ended the round/);
    const lateBy = standUps.map((time) => opening.ts * 1_000 - time).filter((late) => late >= 0);
    expect(Math.min(...lateBy)).toBeLessThan(MINUTE);
  }

  const wins = bot.wins();
  expect(openings.length).toBeGreaterThanOrEqual(5);
  expect(wins.length).toBeGreaterThanOrEqual(openings.length / 2);
  const scores = await bot.ask(ada, "/bingo scores all");
  for (const { id } of team) {
    const won = wins.filter(({ text }) => text.includes(id)).length;
    expect(Number(new RegExp(`${id}>: (\\d+)`).exec(scores)?.[1] ?? 0)).toBe(won);
  }

  for (const person of team) expect(cardsIn(person.dm)).toHaveLength(1);
  expect(textOf(cardsIn(leaver.dm))).toContain("This round is over");
  expect(bot.logs.filter((line) => /"level":"(warn|error)"/.test(line))).toEqual([]);
});
