import { expect, test } from "vitest";
import { transaction } from "../../../../src/db/database.ts";
import { meetings } from "../../../../src/features/bingo/index.ts";
import { enqueue } from "../../../../src/jobs/job.ts";
import { docx } from "../../../files/xlsx.ts";
import { inRound, rivalRows } from "../../../support/in-round.ts";
import { startTestBot, textOf } from "../../../support/test-bot.ts";

/** Each cue is `[time, line]`. */
const vtt = (...cues) =>
  ["WEBVTT", ...cues.map(([time, line]) => `${time}.000 --> ${time}.900\n${line}`)].join("\n\n");
const share = (bot, content, name = "sync.vtt") =>
  bot.cy.post(bot.channel, "", { files: [{ name, content }] });
const isOffer = (reply) => textOf(reply).includes("looks like a transcript");
const isAnswer = (reply) => !isOffer(reply) && !textOf(reply).startsWith("Working on");
const answerTo = async (bot, person, act) => textOf(await bot.replyTo(person, act, isAnswer));
const hear = (bot, args = "") =>
  answerTo(bot, bot.ada, () => bot.ada.command(bot.channel, `/bingo hear ${args}`));

test("the first line completed wins at its time, is scored, and names the file", async () => {
  const bot = await inRound({}, { threads: true });
  const [[first, second, third], bobs] = await rivalRows(bot);
  const shared = await share(
    bot,
    vtt(
      ["00:10", `Speaker 1: ${first}, and ${second}.`],
      ["14:32", `Speaker 1: Also ${third}.`],
      ["14:40", `Speaker 1: Then ${bobs.join(", ")}.`],
      ["15:00", "cy: Thanks."],
    ),
  );
  await bot.settle();
  expect(bot.slack.log.callsTo("download")).toEqual([]);
  const offers = bot.cy.privateReplies().filter(isOffer);
  expect(offers).toHaveLength(1);
  const reply = await answerTo(bot, bot.cy, () => bot.cy.click(offers[0], "Hear this meeting"));
  expect(reply).toMatch(/Heard 2 turns of sync.vtt.*won the round/);
  expect(reply).toContain("members: “Speaker 1”.");
  await bot.settle();
  const [win] = bot.wins();
  expect(win.text).toContain(`Bingo! at 14:32 in sync.vtt: <@${bot.ada.id}> wins.`);
  expect(textOf(win)).toContain(`First heard: “${first}”, “${second}”, “${third}”`);
  expect(JSON.stringify(win.blocks)).toContain(`p${shared.ts.replace(".", "")}","text":"14:32"`);
  expect(await bot.ask(bot.ada, "/bingo scores")).toContain("1 win");
});

test("own words and opt-outs hold, a file counts once, and deleting it takes its squares back", async () => {
  const bot = await startTestBot();
  await bot.useNine({ win: "call" });
  const zoe = bot.slack.addUser("zq", { realName: "Zoë Quill" });
  await zoe.join(bot.channel);
  const content = vtt(
    ["00:01", "<v Quill, Zoe>Our zanzibar deep</v>"],
    ["00:02", "<v Quill, Zoe>dive, and synergy.</v>"],
    ["00:03", "<v cy>A pivot.</v>"],
    ["00:04", "<v bob>Synergy.</v>"],
  );
  expect(await hear(bot)).toContain("No round is open");
  const cancelled = async (player) => (await bot.card(player)).cancelled;
  for (const player of [bot.ada, zoe]) await bot.card(player);
  await bot.run(bot.cy, "/bingo ignore-me on");
  const shared = await bot.bob.post(bot.channel, "", { files: [{ name: "sync.vtt", content }] });

  const reply = await answerTo(bot, bot.ada, () => bot.ada.shortcut(shared, "Hear this meeting"));
  expect(reply).toMatch(/Heard 2 turns.*Left out: 1 turn/s);
  expect(await hear(bot, shared.files[0].permalink)).toContain("counts once");
  bot.moveClock(10);
  expect(await cancelled(bot.bob)).toEqual([]);
  await bot.restart();
  expect(await cancelled(bot.ada)).toEqual(["deep dive", "synergy"]);
  expect(await cancelled(zoe)).toEqual(["synergy"]);
  expect(bot.logs.join()).not.toMatch(/zanzibar|Quill/);

  await bot.slack.admin.deleteFile(shared.files[0].id);
  expect(await cancelled(bot.ada)).toEqual([]);
});

async function withCards() {
  const bot = await startTestBot();
  await bot.useNine({ win: "call" });
  for (const player of [bot.ada, bot.cy]) await bot.card(player);
  return bot;
}

const cancelledOf = async (bot, player = bot.ada) => (await bot.card(player)).cancelled;

test("a file that cannot be heard changes nothing", async () => {
  const bot = await inRound();
  await bot.say("", { files: [{ name: "Sync - Transcript", mode: "external" }] });
  expect(await hear(bot)).toContain("I cannot open a Google Doc");
  await share(bot, "synergy", "plan.xlsx");
  expect(await hear(bot)).toContain("Share captions (.vtt or .srt), or a document");
  await share(bot, Buffer.from("synergy, caf\xe9", "latin1"), "memo.txt");
  expect(await hear(bot)).toContain("add encoding=windows-1252");
  expect(await hear(bot, "yesterday")).toContain("/bingo hear [link]");
  expect(await bot.cancelled()).toEqual([]);
  expect(await hear(bot, "encoding=windows-1252")).toContain("with 1 term");
});

test("a document is not opened unasked, and is heard whole with no speakers", async () => {
  const bot = await withCards();
  await share(bot, "ada: A pivot.\n31:00 - ada\nA roadmap.", "call.txt");
  expect(await hear(bot)).toMatch(/Heard all of call.txt, with 2 terms.*with no speakers/s);
  await share(bot, docx(["<w:t>Goal</w:t><w:cr/><w:t>synergy</w:t>"]), "memo.docx");
  await bot.settle();
  expect([
    bot.cy.privateReplies().filter(isOffer),
    bot.slack.log.callsTo("download").length,
  ]).toEqual([[], 1]);
  expect(await hear(bot)).toContain("Heard all of memo.docx");
  expect(await cancelledOf(bot)).toEqual(["pivot", "roadmap", "synergy"]);
});

test("an offer that an older release queued for a document is dropped", async () => {
  const bot = await withCards();
  const { files } = await share(bot, "ada: synergy\ncy: pivot\nada: so", "call.txt");
  const { db } = await bot.workspace();
  const payload = { channel: bot.channel.id, user: bot.bob.id, file: files[0].id };
  await transaction(db, (tx) => enqueue(tx, meetings.jobs[0], [payload]));
  await bot.settle();
  expect(bot.slack.log.callsTo("files.info")).toHaveLength(1);
  expect([bot.bob.privateReplies(), bot.slack.log.callsTo("download")]).toEqual([[], []]);
});

test("with a member opted out, only another member's full name is heard, and no document", async () => {
  const bot = await withCards();
  const [robert, zoe] = ["Robert Smith", "Zoë Quill"].map((realName, at) =>
    bot.slack.addUser(`user${at}`, { realName }),
  );
  for (const person of [robert, zoe]) await person.join(bot.channel);
  await bot.run(robert, "/bingo ignore-me on");
  await share(bot, "Zoë Quill: synergy", "memo.txt");
  expect(await hear(bot)).toMatch(
    /heard nothing of memo.txt. Someone in this channel has opted out/,
  );
  const lines = [
    "Bob Smith: synergy",
    "rsmith: pivot",
    "iPhone: blocker",
    "Zoe Quill: roadmap",
    "leverage",
  ];
  await share(bot, vtt(...lines.map((line, at) => [`00:0${at}`, line])));
  expect(await hear(bot)).toMatch(/Heard 1 turn.*Left out: 4 turns/s);
  expect(await cancelledOf(bot)).toEqual(["roadmap"]);
});

test("a file counts only if it was shared during the round", async () => {
  const bot = await startTestBot();
  await bot.useNine({ win: "call" });
  const old = await share(bot, vtt(["00:01", "Zed: synergy"]));
  bot.moveClock(10);
  await bot.card(bot.ada);
  for (const link of ["", old.files[0].permalink])
    expect(await hear(bot, link)).toContain("sync.vtt was shared before this round opened");
  expect(await cancelledOf(bot)).toEqual([]);
});

test("two speakers may say one term at the same place in their turns", async () => {
  const bot = await withCards();
  await share(
    bot,
    vtt(["00:01", "ada: Let's pivot"], ["00:02", "cy: Yes, pivot"], ["00:03", "ada: So"]),
  );
  expect(await hear(bot)).toContain("Heard 3 turns");
  await bot.restart();
  for (const player of [bot.ada, bot.cy]) expect(await cancelledOf(bot, player)).toEqual(["pivot"]);
});

test.each([
  ["shared it", "ada", "cy"],
  ["asked for it", "cy", "ada"],
])("a win with a file is not scored for whoever %s", async (_, sharer, asker) => {
  const bot = await inRound();
  const [row] = await rivalRows(bot);
  await bot[sharer].post(bot.channel, "", {
    files: [{ name: "memo.txt", content: row.join(", ") }],
  });
  await answerTo(bot, bot[asker], () => bot[asker].command(bot.channel, "/bingo hear"));
  await bot.settle();
  expect(textOf(bot.wins())).toMatch(new RegExp(`${bot.ada.id}> wins.*Not counted`, "s"));
  expect(await bot.ask(bot.cy, "/bingo scores")).toContain("No wins");
});
