import { expect, test } from "vitest";
import { PACKS } from "../../../../src/core/bingo/packs.ts";
import { DAY, HOUR } from "../../../../src/core/time.ts";
import { startTestBot, textOf } from "../../../support/test-bot.ts";

const GERMAN = [
  "Gestern habe ich die Rechnungen für den Einkauf geprüft und zwei Fehler im Bericht gefunden. Heute spreche ich mit der Buchhaltung über die offenen Posten und schreibe danach das Protokoll.",
  "Das Meeting mit dem Kunden lief super, aber die Deadline im Q3 bleibt knapp. Wir warten noch auf das Feedback der Rechtsabteilung, bevor das Update an alle Standorte geht.",
  "Kurz zur Info: Der neue Server läuft seit Montag stabil. Ich kümmere mich zeitnah um die Sicherung und hole danach die Kollegen aus dem Vertrieb ins Boot, damit alle Bescheid wissen.",
];
const ENGLISH = [
  "Yesterday I checked the invoices and am almost done with the report. Today I will circle back with accounts about the open items, and hopefully write up the minutes after that.",
  "The call with the customer went well, but I am still waiting on the legal team before the update goes to every office. Meanwhile I will look into the two errors from last week.",
  "The new server has been stable since Monday. I will wrap up the backups this morning and then talk to the people in sales, so that everybody knows what changes for them.",
];

async function afterTalk(updates, times) {
  const bot = await startTestBot({ startAt: "2027-01-04T08:00:00Z" });
  for (let time = 0; time < times; time++) {
    for (const text of updates) await bot.cy.post(bot.channel, text);
  }
  return bot;
}

const warnings = (person) =>
  person.dm.timeline.map(textOf).filter((text) => text.includes("hardly ever say"));

async function forecastOf(bot) {
  const rounds = await bot.sql.selectFrom("rounds").select("rules").orderBy("id").execute();
  return JSON.parse(rounds.at(-1).rules).forecast;
}

test("whoever set the schedule is told once that German talk will fill no line", async () => {
  const bot = await afterTalk(GERMAN, 10);
  await bot.run(bot.ada, "/bingo set length 45m");
  await bot.run(bot.ada, "/bingo schedule daily 09:00 UTC");
  for (const wait of [HOUR, DAY, DAY]) {
    await bot.pass(wait);
    await bot.settle(100);
  }
  expect(warnings(bot.ada)).toEqual([expect.stringContaining("German clichés")]);
  expect(bot.posts().map(textOf).join()).not.toContain("hardly ever say");
});

test("the note's button switches to the pack that history says, and restarts the round once", async () => {
  const bot = await afterTalk(GERMAN, 10);
  await bot.card(bot.ada);
  await bot.card(bot.bob);
  await bot.settle();
  const note = bot.ada.dm.timeline.find((one) => textOf(one).includes("hardly ever say"));
  const { blocks } = structuredClone(note);
  await bot.ada.click(note, "bingo_use_pack");
  await expect.poll(() => textOf(note)).toContain("You restarted the round");
  const german = PACKS.de.map(({ text }) => text);
  expect(german).toEqual(expect.arrayContaining((await bot.card(bot.bob)).terms));
  await bot.run(bot.bob, "/bingo words add Synergie");
  note.blocks = blocks;
  expect(textOf(await bot.click(bot.ada, note, "bingo_use_pack"))).toContain("Nothing changed");
});

test("where no pack fits, the note explains the star, and asks nobody to replace their own list", async () => {
  const bot = await afterTalk(
    ["Wczoraj sprawdziłem faktury i znalazłem dwa błędy w raporcie. ".repeat(10)],
    12,
  );
  await bot.useNine();
  await bot.card(bot.ada);
  await bot.settle();
  expect(warnings(bot.ada)).toEqual([expect.stringContaining("end it in a star")]);
  expect(warnings(bot.ada).join()).not.toMatch(/replace|words set|Use /);
});

test.each([
  ["English talk", ENGLISH, 10],
  ["too little talk", GERMAN, 1],
  ["no talk", [], 0],
])("nobody is warned after %s", async (_, updates, times) => {
  const bot = await afterTalk(updates, times);
  await bot.card(bot.ada);
  await bot.settle();
  expect(warnings(bot.ada)).toEqual([]);
});

test("a first round is dealt for four, whoever spoke, and the next for those who played", async () => {
  const bot = await afterTalk(ENGLISH, 1);
  for (const person of [bot.ada, bot.bob]) await person.post(bot.channel, "Good morning");
  await bot.card(bot.ada);
  await bot.card(bot.bob);
  expect(await forecastOf(bot)).toEqual({ players: 4, days: 5 });
  await bot.run(bot.ada, "/bingo end");
  await bot.run(bot.ada, "/bingo set length 8h");
  await bot.card(bot.ada);
  expect(await forecastOf(bot)).toEqual({ players: 2, days: 1 });
});

test("every card holds a term that was added to the team's own list", async () => {
  const bot = await startTestBot();
  const own = Array.from({ length: 60 }, (_, index) => `topic${index}x`);
  await bot.run(bot.ada, `/bingo words set ${own.join(", ")}`);
  await bot.run(bot.ada, "/bingo words add flux capacitor");
  await bot.restart();
  for (const person of [bot.ada, bot.bob, bot.cy]) {
    expect((await bot.card(person)).terms).toContain("flux capacitor");
  }
});

test("every card holds one or two of the terms that people added", async () => {
  const bot = await startTestBot();
  const added = ["flux capacitor", "Project Phoenix", "ask Finance"];
  await bot.run(bot.ada, `/bingo words add ${added.join(", ")}`);
  for (const person of [bot.ada, bot.bob, bot.cy]) {
    const { terms } = await bot.card(person);
    expect(terms).toHaveLength(9);
    expect([1, 2]).toContain(terms.filter((term) => added.includes(term)).length);
  }
});
