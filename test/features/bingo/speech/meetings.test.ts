import { expect, test } from "vitest";
import { zip } from "../../../files/xlsx.ts";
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
  const bot = await inRound();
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
  const shared = await bot.bob.post(bot.channel, "", { files: [{ name: "sync.vtt", content }] });
  expect(await hear(bot)).toContain("No round is open");
  const cancelled = async (player) => (await bot.card(player)).cancelled;
  for (const player of [bot.ada, zoe]) await bot.card(player);
  await bot.run(bot.cy, "/bingo ignore-me on");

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

test("a file that is no transcript gets no offer, and changes nothing", async () => {
  const bot = await inRound();
  await bot.say("", { files: [{ name: "Sync - Transcript", mode: "external" }] });
  expect(await hear(bot)).toContain("I cannot open a Google Doc");
  await share(bot, "synergy\npivot", "words.txt");
  await bot.settle();
  expect(bot.cy.privateReplies()).toEqual([]);
  expect(await hear(bot)).toContain("words.txt: The file is not a transcript");
  expect(await hear(bot, "yesterday")).toContain("/bingo hear [link]");
  expect(await bot.cancelled()).toEqual([]);
});

test("with an opt-out in the channel, a file without speakers waits for a button", async () => {
  const bot = await startTestBot();
  await bot.useNine({ win: "call" });
  await bot.card(bot.ada);
  await bot.run(bot.bob, "/bingo ignore-me on");
  await share(bot, vtt(["00:01", "Some zanzibar synergy."]));
  const command = () => bot.ada.command(bot.channel, "/bingo hear");
  const question = await bot.replyTo(bot.ada, command, isAnswer);
  expect(textOf(question)).toContain("I cannot tell who speaks in it");
  expect(JSON.stringify(question.blocks)).not.toContain("zanzibar");
  expect((await bot.card(bot.ada)).cancelled).toEqual([]);

  await bot.restart();
  const reply = await answerTo(bot, bot.ada, () => bot.ada.click(question, "Hear it anyway"));
  expect(reply).toMatch(/Heard 1 turn.*I found no speakers/s);
  expect((await bot.card(bot.ada)).cancelled).toEqual(["synergy"]);
});

test("a Word transcript is offered and heard, and another document is not", async () => {
  const bot = await startTestBot();
  await bot.useNine({ win: "call" });
  for (const player of [bot.ada, bot.bob]) await bot.card(player);
  const docx = (...lines) => {
    const body = lines.map((line) => `<w:p><w:t>${line}</w:t></w:p>`).join("");
    return zip({ "word/document.xml": `<w:document>${body}</w:document>` });
  };
  await share(bot, docx("Plan", "Goal: synergy"), "plan.docx");
  const cue = (...lines) => ["0:1:4.70 --&gt; 0:1:6.0", ...lines];
  await share(bot, docx(...cue("ada", "A pivot."), ...cue("bob", "Synergy.")), "sync.docx");
  await bot.settle();
  expect(bot.cy.privateReplies().map(textOf)).toEqual([expect.stringContaining("sync.docx")]);
  expect(await hear(bot)).toContain("Heard 2 turns of sync.docx");
  expect((await bot.card(bot.ada)).cancelled).toEqual(["synergy"]);
});
