import { expect, test } from "vitest";
import { xlsx } from "../../files/xlsx.ts";
import { startFileBot, textFile, textOf } from "../../support/file-bot.ts";

const LOOSER = "Ignore case and punctuation";
const SLOGANS = "cat\ncut\nbag cut\nBig cat!\nBig cat!\nbig cat\n";

const say = (bot, text, options) =>
  bot.repliesTo(bot.ada, () => bot.ada.post(bot.channel, `${bot.mention} ${text}`, options));
const press = (bot, label, message = bot.ada.privateReplies().at(-1), person = bot.ada) =>
  bot.repliesTo(person, () => bot.click(person, message, label));

test("one sentence gets its pattern in private, in a DM too", async () => {
  const bot = await startFileBot();
  await bot.share();
  for (const [typed, expected] of [
    ["Wonder Woman", "W_nd_r W_m_n"],
    ["slipstack", "sl_pst_ck"],
    ["Ignore all cats", "_gn_r_ _ll c_ts"],
    ["ignore all cats", "_gn_r_ _ll c_ts"],
    ["column 5 is mine", "c_l_mn 5 _s m_n_"],
    ["this one", "th_s _n_"],
    ["ignore=case AC Melon", "_c m_l_n"],
    ["Go to <http://a.io|a.io>", "G_ t_ _.__"],
  ]) {
    expect((await bot.type(`/blooper ${typed}`)).split("\n")[0]).toBe(expected);
  }
  expect(await bot.ask(bot.ada, "/blooper AC Melon", bot.ada.dm)).toMatch(/^_C M_l_n\n/);
  expect(await bot.type("/blooper colum=Final guess")).toContain("Did you mean column?");
  expect(bot.slack.log.callsTo("chat.postMessage")).toEqual([]);
});

test("a mention's words are never taken for a request to answer a file in public", async () => {
  const bot = await startFileBot();
  const shared = await bot.share();
  expect(await say(bot, "blooper hot dog\nhat dig")).toContain("×2\nhot dog\nhat dig");
  expect(await say(bot, "blooper: Wonder Woman")).toMatch(/^W_nd_r W_m_n\n/);
  expect(bot.answersTo(shared)).toEqual([]);
  expect(await press(bot, "Read the newest file")).toContain("guesses.txt has 1 group");
});

test("an option in another form is not passed over when a file is read", async () => {
  const bot = await startFileBot();
  const shared = await bot.share();
  const link = bot.linkTo(shared);
  expect(await bot.type(`/blooper ${link} length: 5`)).toContain("Write it like length=2");
  expect(await say(bot, `blooper ${link}\nsort=longest`)).toContain("on the first line");
  expect(await bot.type("/blooper length: 5")).toContain("An option looks like length=2");
  expect(bot.answersTo(shared)).toEqual([]);
});

test("a mention in pasted lines shows as its name", async () => {
  const bot = await startFileBot();
  const pasted = `<@${bot.bob.id}> ran in <#C12|general>\n<@${bot.bob.id}|bob> run in #general`;
  const group = "×2\n@bob ran in #general\n@bob run in #general";
  expect(await bot.type(`/blooper ${pasted}`)).toContain(group);
  expect(await say(bot, `blooper ${pasted}`)).toContain(group);
  expect(await bot.type("/blooper <!here> <!subteam^S1|@ops>")).toMatch(/^@h_r_ @_ps\n/);
});

test("addresses in a paste are text", async () => {
  const bot = await startFileBot();
  const link = bot.linkTo(await bot.share());
  for (const [pasted, group] of [
    ["see https://a.io/cat?sort=x\nsaw it\nsea https://a.io/cut?sort=x", "see https://a.io/cat"],
    ["<https://a.io/cat>\n<https://a.io/cut>", "https://a.io/cat\nhttps://a.io/cut"],
    [`cat\n${link}\ncut`, "cat\ncut"],
  ]) {
    expect(await bot.type(`/blooper ${pasted}`)).toContain(`×2\n${group}`);
    expect(await say(bot, `blooper ${pasted}`)).toContain(`×2\n${group}`);
  }
  expect(await bot.type(`/blooper ${link}\nthanks\nAda`)).toContain("guesses.txt has");
});

test("the button for looser groups adds one answer, whoever presses it and however often", async () => {
  const bot = await startFileBot();
  const shared = await bot.share(textFile("s.txt", SLOGANS));
  await bot.type("/blooper");
  const [first] = bot.answersTo(shared);
  expect(textOf(first)).toContain("finds more: 2 groups, with 5 different lines");
  await bot.restart();
  await Promise.all([bot.bob, bot.cy].map((person) => person.click(first, LOOSER)));
  await expect.poll(() => bot.answersTo(shared).length).toBe(2);
  expect(await press(bot, LOOSER, first)).toContain("pressed already");
  const [, second, ...more] = bot.answersTo(shared);
  expect(more).toEqual([]);
  expect(textOf(second)).toContain("Big cat!  ×3\nbag cut\nBig cat!");
  expect(JSON.stringify(second)).not.toContain(LOOSER);
});

test("nothing looser is offered where it finds no more, and a paste shows both readings", async () => {
  const bot = await startFileBot();
  const shared = await bot.share();
  await bot.type("/blooper");
  expect(JSON.stringify(bot.answersTo(shared))).not.toContain(LOOSER);
  expect(await bot.type(`/blooper ${SLOGANS}`)).toMatch(
    /^Pasted lines: .*b_g c_t {2}×2.*Ignoring case and punctuation: .*Big cat! {2}×3/s,
  );
});

test("a sheet and then a column are chosen by button, and the options stay", async () => {
  const bot = await startFileBot();
  const rows = [
    ["First guess", "Final guess"],
    ["owl", "Big cat"],
    ["ox", "bag cut"],
  ];
  const shared = await bot.share(textFile("b.xlsx", xlsx({ Cover: [["Hi"]], "Season 4": rows })));
  expect(await bot.type("/blooper ignore=case")).toContain("b.xlsx has several sheets");
  expect(await press(bot, "Season 4")).toContain("several columns");
  expect(bot.answersTo(shared)).toEqual([]);
  await bot.restart();
  expect(await press(bot, "Final guess")).toContain("has 1 group");
  expect(textOf(bot.answersTo(shared)[0])).toContain("2 lines, 1 pattern");
});

test("a name of several words needs no quotes, and a mention's is not stored", async () => {
  const bot = await startFileBot();
  const shared = await bot.share(textFile("t.csv", "Final,Final guess\nowl,cat\nox,cut\n"));
  expect(await bot.type("/blooper column=Final guess")).toContain("has 1 group");
  expect(await say(bot, "blooper column=Final guess")).toContain("has 1 group");
  expect(await bot.type(`/blooper column=Final ${bot.linkTo(shared)}`)).toContain("no groups");
  expect(await say(bot, "blooper sort=longest column=secret plan")).toContain(
    "no column “secret plan”",
  );
  const values = JSON.stringify(bot.ada.privateReplies().at(-1).blocks.slice(1));
  expect(values).not.toContain("secret");
  expect(await press(bot, "Final guess")).toContain("has 1 group");
  expect(await bot.type("/bingo words import column=Final guess add")).toContain(
    "Added cat and cut",
  );
});
