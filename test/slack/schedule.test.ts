import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/core/time.ts";
import { openOffice, textOf } from "../support/office.ts";

const openings = (office) => office.posts().filter((post) => textOf(post).includes("Deal me in"));
const passUntil = async (office, time) => {
  await office.pass(Date.parse(time) - office.clock());
  await office.settle(100);
};

test("at the deadline the closest cards are named", async () => {
  const office = await openOffice();
  await office.useNine({ days: 2 });
  await office.card(office.ada);
  await office.card(office.bob);
  await office.bob.post(office.channel, "synergy");
  await office.pass(2 * DAY - MINUTE);
  expect(await office.ask(office.ada, "/bingo status")).toContain("1 minute left");
  await office.pass(MINUTE);
  await office.settle();
  expect(textOf(office.posts()[1])).toContain(
    `nobody won this round. Closest: <@${office.ada.id}>, 2 squares`,
  );
  expect(office.wins()).toEqual([]);
});

test("a schedule keeps the caller's wall-clock time as the clocks go forward", async () => {
  const office = await openOffice({ startAt: "2027-03-26T12:00:00Z" });
  const parisian = office.slack.addUser("dee", { tz: "Europe/Paris" });
  await office.run(parisian, "/bingo set days 1");
  expect(await office.ask(parisian, "/bingo schedule weekdays 09:30")).toContain(
    "on weekdays at 09:30 (Europe/Paris) if none is open, and the regulars are dealt in. Next: 2027-03-29 07:30 UTC",
  );
  await passUntil(office, "2027-03-29T07:29:00Z");
  expect(openings(office)).toHaveLength(0);
  await passUntil(office, "2027-03-29T07:30:00Z");
  expect(openings(office)).toHaveLength(1);
});

test("one-day rounds skip no day as the clocks go forward, and are late only on the short one", async () => {
  const office = await openOffice({ startAt: "2027-03-27T06:00:00Z" });
  await office.run(office.ada, "/bingo set days 1");
  await office.run(office.ada, "/bingo schedule daily 9:30am Europe/Paris");
  for (const time of ["27T08:30", "28T07:30", "28T08:30", "29T07:30", "29T08:30", "30T07:30"]) {
    await passUntil(office, `2027-03-${time}:00Z`);
  }
  const times = openings(office).map(({ ts }) => new Date(ts * 1_000).toISOString().slice(8, 16));
  expect(times).toEqual(["27T08:30", "28T08:30", "29T07:30", "30T07:30"]);
});

test("whoever set the schedule hears when a forgotten pause holds it up", async () => {
  const office = await openOffice({ startAt: "2027-01-04T08:00:00Z" });
  await office.run(office.ada, "/bingo schedule every day 09:00 UTC");
  await office.card(office.bob);
  await office.run(office.bob, "/bingo pause");
  expect(textOf(await office.replyTo(office.ada, () => office.pass(HOUR)))).toContain(
    "still paused",
  );
});

test("the regulars are dealt in: those who played, have not left and are not sitting out", async () => {
  const office = await openOffice({ startAt: "2027-01-04T08:00:00Z" });
  const { ada, bob, cy } = office;
  for (const player of [ada, bob, cy]) await office.card(player);
  await office.run(ada, "/bingo end");
  expect(await office.ask(bob, "/bingo leave")).toContain("no longer deal you in");
  await office.run(cy, "/bingo ignore-me on");
  await office.run(ada, "/bingo schedule mon,thu 09:00 UTC");
  await office.pass(HOUR);
  expect(await office.ask(bob, "/bingo status")).toMatch(
    new RegExp(`1 player,.*<@${ada.id}>`, "s"),
  );

  await office.pass(3 * DAY);
  await office.settle();
  expect(openings(office)).toHaveLength(2);
  expect(await office.ask(ada, "/bingo schedule off")).toContain("is off");
  await office.pass(7 * DAY);
  expect(await office.ask(ada, "/bingo status")).toContain("No round is open");
});

test.each([
  ["2027-01-04T09:20:00Z", 1],
  ["2027-01-04T23:00:00Z", 0],
  ["2027-01-07T09:20:00Z", 1],
])("back up at %s, the bot makes up %i missed runs", async (time, rounds) => {
  const office = await openOffice({ startAt: "2027-01-04T08:00:00Z" });
  await office.run(office.ada, "/bingo schedule daily 09:00 UTC");
  await office.restart(() => office.moveClock(Date.parse(time) - office.clock()));
  await office.pass(0);
  await office.restart();
  await office.settle();
  expect(openings(office)).toHaveLength(rounds);
});

test("five silent rounds in a row stop the schedule, and a word starts the count again", async () => {
  const office = await openOffice({ startAt: "2027-01-04T08:00:00Z" });
  await office.run(office.ada, "/bingo set days 1");
  await office.run(office.ada, "/bingo schedule daily 09:00 UTC");
  await office.pass(HOUR);
  for (let day = 1; day <= 12; day += 1) {
    if (day === 3) await office.cy.post(office.channel, "Anyone here?");
    await office.settle(100);
    await office.pass(DAY);
  }
  expect(openings(office)).toHaveLength(8);
  expect(textOf(office.posts().at(-1))).toContain("the schedule has stopped");
  expect(await office.ask(office.ada, "/bingo schedule")).toContain("No schedule");
});

test("a schedule stops once its opening shows that the bot was removed unawares", async () => {
  const office = await openOffice({
    startAt: "2027-01-04T08:00:00Z",
    allowRefusals: ["not_in_channel"],
  });
  await office.run(office.ada, "/bingo schedule daily 09:00 UTC");
  await office.slack.events.hold(() => office.slack.admin.removeBot(office.channel));
  await passUntil(office, "2027-01-04T09:00:00Z");
  expect(await office.ask(office.ada, "/bingo schedule")).toContain("No schedule");
  expect(await office.ask(office.ada, "/bingo status")).toContain("No round is open");
});

test("whoever set the schedule hears when the list is too short for it", async () => {
  const office = await openOffice({ startAt: "2027-01-04T08:00:00Z" });
  await office.run(office.ada, "/bingo schedule daily 09:00 UTC");
  await office.run(office.bob, "/bingo words set synergy");
  expect(textOf(await office.replyTo(office.ada, () => office.pass(HOUR)))).toContain(
    "needs 15 more terms",
  );
  expect(office.posts()).toEqual([]);
});
