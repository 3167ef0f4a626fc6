import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../../src/core/time.ts";
import { startTestBot, textOf } from "../../../support/test-bot.ts";

const openings = (bot) => bot.posts().filter((post) => textOf(post).startsWith("Buzzword bingo."));
const passUntil = async (bot, time) => {
  await bot.pass(Date.parse(time) - bot.clock());
  await bot.settle(100);
};

test("at the deadline a round without a cancelled square gets its recap, which names nobody", async () => {
  const bot = await startTestBot({ startAt: "2027-01-04T08:00:00Z" });
  await bot.useNine({ length: "2d", "own-words": "never" });
  await bot.card(bot.bob);
  await bot.bob.post(bot.channel, "synergy");
  await bot.pass(2 * DAY - MINUTE);
  expect(await bot.ask(bot.ada, "/bingo status")).toContain("1 minute left");
  await bot.pass(MINUTE);
  await bot.settle();
  expect(textOf(bot.posts()[1])).toBe(
    "Time is up, and nobody won this round.\nNo player was one square away.\nFirst heard: “synergy”\nPlay again",
  );
  expect(bot.wins()).toEqual([]);
});

test("a schedule keeps the caller's wall-clock time as the clocks go forward", async () => {
  const bot = await startTestBot({ startAt: "2027-03-26T12:00:00Z" });
  const parisian = bot.slack.addUser("dee", { tz: "Europe/Paris" });
  await bot.run(parisian, "/bingo set length 1d");
  expect(await bot.ask(parisian, "/bingo schedule weekdays 09:30")).toContain(
    "on weekdays at 09:30 (Europe/Paris) if none is open, and the regulars are dealt in. Next: 2027-03-29 07:30 UTC",
  );
  await passUntil(bot, "2027-03-29T07:29:00Z");
  expect(openings(bot)).toHaveLength(0);
  await passUntil(bot, "2027-03-29T07:30:00Z");
  expect(openings(bot)).toHaveLength(1);
});

test("one-day rounds skip no day as the clocks go forward, and are late only on the short one", async () => {
  const bot = await startTestBot({ startAt: "2027-03-27T06:00:00Z" });
  await bot.run(bot.ada, "/bingo set length 1d");
  await bot.run(bot.ada, "/bingo schedule daily 9:30am Europe/Paris");
  for (const time of ["27T08:30", "28T07:30", "28T08:30", "29T07:30", "29T08:30", "30T07:30"]) {
    await passUntil(bot, `2027-03-${time}:00Z`);
  }
  const times = openings(bot).map(({ ts }) => new Date(ts * 1_000).toISOString().slice(8, 16));
  expect(times).toEqual(["27T08:30", "28T08:30", "29T07:30", "30T07:30"]);
});

test("whoever set the schedule hears when a paused round blocks it", async () => {
  const bot = await startTestBot({ startAt: "2027-01-04T08:00:00Z" });
  await bot.run(bot.ada, "/bingo schedule every day 09:00 UTC");
  await bot.card(bot.bob);
  await bot.run(bot.bob, "/bingo pause");
  expect(textOf(await bot.replyTo(bot.ada, () => bot.pass(HOUR)))).toContain("still paused");
});

test("the regulars are dealt in: those who played, have not left and are not sitting out", async () => {
  const bot = await startTestBot({ startAt: "2027-01-04T08:00:00Z" });
  const { ada, bob, cy } = bot;
  for (const player of [ada, bob, cy]) await bot.card(player);
  await bot.run(ada, "/bingo end");
  expect(await bot.ask(bob, "/bingo leave")).toContain("no longer deal you in");
  await bot.run(cy, "/bingo ignore-me on");
  await bot.run(ada, "/bingo schedule mon,thu 09:00 UTC");
  await bot.pass(HOUR);
  expect(await bot.ask(bob, "/bingo status")).toMatch(new RegExp(`1 player,.*<@${ada.id}>`, "s"));

  await bot.pass(3 * DAY);
  await bot.settle();
  expect(openings(bot)).toHaveLength(2);
  expect(await bot.ask(ada, "/bingo schedule off")).toContain("is off");
  await bot.pass(7 * DAY);
  expect(await bot.ask(ada, "/bingo status")).toContain("No round is open");
});

test.each([
  ["2027-01-04T09:20:00Z", 1],
  ["2027-01-04T23:00:00Z", 0],
  ["2027-01-07T09:20:00Z", 1],
])("back up at %s, the bot makes up %i missed runs", async (time, rounds) => {
  const bot = await startTestBot({ startAt: "2027-01-04T08:00:00Z" });
  await bot.run(bot.ada, "/bingo schedule daily 09:00 UTC");
  await bot.restart(() => bot.moveClock(Date.parse(time) - bot.clock()));
  await bot.pass(0);
  await bot.restart();
  await bot.settle();
  expect(openings(bot)).toHaveLength(rounds);
});

test("five untouched rounds in a row rest the schedule, whatever is said, and its button wakes it", async () => {
  const bot = await startTestBot({ startAt: "2027-01-04T08:00:00Z" });
  await bot.run(bot.ada, "/bingo set length 1d");
  await bot.run(bot.ada, "/bingo schedule daily 09:00 UTC");
  await bot.pass(HOUR);
  for (let day = 1; day <= 10; day += 1) {
    if (day === 3) await bot.ada.openHome();
    await bot.ada.post(bot.channel, "Anyone here?");
    await bot.settle(500);
    await bot.pass(DAY);
  }
  expect(openings(bot)).toHaveLength(8);
  const result = bot.posts().at(-1);
  expect(textOf(result)).toMatch(/for 5 rounds, so it is resting.\nPlay on$/);
  expect(await bot.ask(bot.ada, "/bingo schedule")).toMatch(/daily at 09:00.*resting/);
  expect(textOf(await bot.click(bot.ada, result, "Play on"))).toContain("The next round opens");
  await bot.pass(DAY);
  await bot.settle();
  expect(openings(bot)).toHaveLength(9);
  expect(textOf(result)).not.toContain("resting");
});

test("a schedule opens no round for nobody, and goes on when someone plays", async () => {
  const bot = await startTestBot({ startAt: "2027-01-04T08:00:00Z" });
  for (const typed of ["set length 1h", "schedule daily 09:00 UTC", "leave"])
    await bot.run(bot.ada, `/bingo ${typed}`);
  await passUntil(bot, "2027-01-04T09:00:00Z");
  expect(bot.posts()).toEqual([]);
  await bot.card(bot.bob);
  await passUntil(bot, "2027-01-05T09:00:00Z");
  expect(openings(bot)).toHaveLength(2);
});

test.each([
  ["with an event", (_, act) => act()],
  ["during an outage", (bot, act) => bot.restart(() => bot.slack.outage(act))],
])(
  "a schedule outlasts the loss of its channel, and goes on after an invitation %s",
  async (_, when) => {
    const bot = await startTestBot({
      startAt: "2027-01-04T08:00:00Z",
      allowRefusals: ["not_in_channel"],
    });
    await bot.run(bot.ada, "/bingo schedule daily 09:00 UTC");
    await bot.settle();
    await bot.slack.events.hold(() => bot.slack.admin.removeBot(bot.channel));
    await passUntil(bot, "2027-01-04T09:00:00Z");
    await passUntil(bot, "2027-01-06T07:00:00Z");
    expect(bot.logs.filter((line) => line.includes("lost a channel"))).toHaveLength(1);
    await when(bot, () => bot.ada.inviteBot(bot.channel));
    await bot.settle();
    await passUntil(bot, "2027-01-06T09:00:00Z");
    expect(openings(bot)).toHaveLength(1);
    expect(await bot.ask(bot.ada, "/bingo status")).toContain("1 player");
  },
);

test("a new schedule names the old one, and its next time is one at which a round will open", async () => {
  const bot = await startTestBot({ startAt: "2027-01-04T08:00:00Z" });
  await bot.run(bot.ada, "/bingo schedule mon 10:00 São Paulo");
  await bot.run(bot.ada, "/bingo set length 3d");
  await bot.card(bot.ada);
  const reply = await bot.ask(bot.ada, "/bingo schedule daily 09:30 UTC");
  expect(reply).toContain("replaces the schedule on Mondays at 10:00 (America/Sao_Paulo)");
  expect(reply).toMatch(/Next: 2027-01-07 09:30 UTC, or earlier if/);
  expect(await bot.ask(bot.ada, "/bingo schedule daily 9am Boston")).toContain("such as New York");
  expect(await bot.ask(bot.ada, "/bingo schedule daily 9am until friday")).toContain(
    "dates cannot be given",
  );
  expect(await bot.ask(bot.ada, "/bingo schedule stop")).toContain("The schedule is off");
});

test("whoever set the schedule hears when the list is too short for it", async () => {
  const bot = await startTestBot({ startAt: "2027-01-04T08:00:00Z" });
  await bot.run(bot.ada, "/bingo schedule daily 09:00 UTC");
  await bot.run(bot.bob, "/bingo words set synergy");
  expect(textOf(await bot.replyTo(bot.ada, () => bot.pass(HOUR)))).toContain("needs 8 more terms");
  expect(bot.posts()).toEqual([]);
});

test("a schedule at night is pointed out, and a full stop does not hide `off`", async () => {
  const bot = await startTestBot();
  expect(await bot.ask(bot.ada, "/bingo schedule mon 2:30")).toContain("write 2:30pm");
  expect(await bot.ask(bot.ada, "/bingo schedule mon 2:30am")).not.toContain("at night");
  expect(await bot.ask(bot.ada, "/bingo schedule off.")).toContain("The schedule is off");
});

test("a schedule without a time takes 09:00, and says so", async () => {
  const bot = await startTestBot();
  expect(await bot.ask(bot.ada, "/bingo schedule every day")).toMatch(
    /daily at 09:00.*You gave no time/s,
  );
});

test("a schedule takes a city, and says that it cannot skip a week", async () => {
  const bot = await startTestBot();
  const set = (text) => bot.ask(bot.ada, `/bingo schedule ${text}`);
  expect(await set("weekdays 9am london")).toContain("(Europe/London)");
  expect(await set("mon 09:30 New York time")).toContain("(America/New_York)");
  expect(await set("daily 09:30 Kolkata")).toContain("(Asia/Kolkata)");
  for (const text of ["every other monday 9am", "biweekly fri", "every 2 weeks on friday"])
    expect(await set(text)).toContain("cannot do every other week");
});

test("the last result follows the schedule, and a finished card promises nothing", async () => {
  const bot = await startTestBot();
  const { ada } = bot;
  await bot.card(ada);
  await bot.settle();
  await bot.run(ada, "/bingo end");
  const resultAfter = async (typed) => {
    await bot.run(ada, typed);
    await bot.settle();
    return JSON.stringify(bot.posts()[1].blocks);
  };
  expect(await resultAfter("/bingo schedule daily 09:00 UTC")).toContain("The next round opens");
  expect(await resultAfter("/bingo schedule off")).toMatch(/^(?!.*next round).*Play again/);
  expect(bot.posts()[1].thread_ts).toBeUndefined();
  expect(ada.dm.timeline[0].text).not.toContain("/bingo");
});

test("a result that is drawn again keeps the line of a winner who has left", async () => {
  const bot = await startTestBot();
  await bot.useNine();
  const [line] = (await bot.card(bot.ada)).rows;
  await bot.cy.post(bot.channel, line.join(", "));
  await bot.settle();
  await bot.ada.leave(bot.channel);
  await bot.run(bot.bob, "/bingo schedule daily 09:00 UTC");
  await bot.settle();
  expect(bot.wins()[0].text).toMatch(new RegExp(`Row 1:\\n${line[0]}.*next round opens`, "s"));
});

test("a short round does not open in the evening after an outage", async () => {
  const bot = await startTestBot({ startAt: "2030-01-07T08:00Z" });
  await bot.run(bot.ada, "/bingo set length 30m");
  await bot.run(bot.ada, "/bingo schedule daily 09:30 UTC");
  await bot.pass(10 * 3_600_000);
  expect(await bot.ask(bot.ada, "/bingo status")).toContain("No round is open");
});
