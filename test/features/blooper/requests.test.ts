import { describe, expect, test } from "vitest";
import { xlsx } from "../../files/xlsx.ts";
import { GUESSES, MANY, startFileBot, textFile, textOf } from "../../support/file-bot.ts";

test.each(["socket", "http"])(
  "/blooper answers in the file's thread, over %s",
  async (transport) => {
    const bot = await startFileBot({ transport });
    const shared = await bot.share();
    expect(await bot.type("/blooper", bot.bob)).toContain("guesses.txt has 1 group");

    const [answer, ...others] = bot.answersTo(shared);
    expect(others).toEqual([]);
    expect(answer.text).toContain(
      "guesses.txt: 3 lines, 2 patterns, 1 group\n_ w_nt t_ th_ sh_p  ×2\nI went to the shop\nI want to the ship",
    );
    expect(answer.text).not.toContain("Nothing like it");
    expect(bot.posts()).toEqual([]);
    expect(JSON.stringify(bot.bob.privateReplies().at(-1))).toContain(
      `/p${answer.ts.replace(".", "")}?thread_ts=${shared.ts}`,
    );
  },
);

test("options choose the groups and the column, and no groups is a plain answer", async () => {
  const bot = await startFileBot({ threads: true });
  const shared = await bot.share(textFile("t.csv", "guess,answer\nbig,cat\nbug,dog\n"));
  await bot.type("/blooper column=guess");
  await bot.type("/blooper --column 2 occurrences=1");
  await bot.type("/blooper column=guess length=4");
  const [guesses, answers, none] = bot.answersTo(shared).map(textOf);
  expect(guesses).toContain("(column “guess”): 2 lines, 1 pattern, 1 group");
  expect(answers).toMatch(/c_t.*d_g/s);
  expect(none).toMatch(/No groups.*at least 4 characters/);
});

test("a workbook is read, loosely if asked, and the answer names its sheet", async () => {
  const bot = await startFileBot();
  const book = xlsx({ Old: [["owl"]], New: [["Big cat!"], ["bag cut"], ["bag cut"], ["ox"]] });
  const shared = await bot.share(textFile("book.xlsx", book));
  await bot.type("/blooper sheet=old");
  await bot.type("/blooper sheet=new ignore=case, punctuation sort=longest");
  await bot.type("/blooper sheet=2 like=bog cot");
  const [first, loose, like] = bot.answersTo(shared).map(textOf);
  expect(first).toContain("book.xlsx (sheet “Old”, column 1): 1 line, 1 pattern");
  expect(loose).toMatch(
    /1 group, 1 exact duplicate.*Big cat!.*bag cut {2}\(2 times\).*ignoring case/s,
  );
  expect(like).toMatch(/b_g c_t {2}×1.*the same as “bog cot”/s);
});

test("a file that is not UTF-8 is refused with both fixes, and nothing is posted", async () => {
  const bot = await startFileBot();
  const old = await bot.share(textFile("old.txt", Buffer.from("se\x96or\nsa\x96or", "latin1")));
  expect(await bot.type("/blooper")).toContain("Save it as UTF-8, or add encoding=windows-1252");
  expect(bot.answersTo(old)).toEqual([]);
  await bot.type("/blooper encoding=macintosh");
  expect(textOf(bot.answersTo(old)[0])).toMatch(/1 group\ns_ñ_r/);
});

test("a workbook's hidden rows and columns reach no answer, question, CSV or list", async () => {
  const bot = await startFileBot();
  const row = (hidden, ...texts) =>
    `<row hidden="${hidden}">${texts.map((text) => `<c t="str"><v>${text}</v></c>`).join("")}</row>`;
  const rows = MANY.trim()
    .split("\n")
    .map((line) => row(0, "secret", line, "ok"));
  const top =
    row(0, "Secret", "Idea", "Note") + row(1, "x", "secret", "x") + row(1, "x", "sacrat", "x");
  const sheet = `<col min="1" max="1" hidden="1"/>${top}${rows.join("")}`;
  const shared = await bot.share(textFile("book.xlsx", xlsx({ Plan: sheet })));
  const said = "Left out: 2 hidden rows and 1 hidden column.";
  expect(await bot.type("/blooper")).toContain("several columns");
  await bot.type("/blooper column=Idea");
  expect(await bot.type("/bingo words import column=all")).toContain(said);
  const [answer, { files }] = bot.answersTo(shared);
  expect(textOf(answer)).toContain(said);
  const csv = String(bot.slack.workspace.files.get(files[0].id).content);
  expect(csv).toContain("bag 299");
  expect(JSON.stringify([answer, csv, bot.ada.privateReplies()])).not.toMatch(/s.cr.t/i);
});

test("pasted lines need no file, and are answered in private", async () => {
  const bot = await startFileBot();
  const { ada, bob, channel, mention } = bot;
  await bot.share();
  const answer =
    /^Pasted lines: 2 lines, 1 pattern, 1 group\nb[_i]g c[_a]t {2}×2\nbig cat\nbag cut/i;
  expect(await bot.type("/blooper big cat\nbag cut")).toMatch(answer);
  expect(await bot.type("/blooper ignore=case\n```Big cat\nbag cut```")).toMatch(answer);
  const pasted = await bob.post(channel, "big cat\n\nbag cut");
  const shortcut = () => bot.replyTo(ada, () => ada.shortcut(pasted, "Find bloopers"));
  expect(await bot.repliesTo(ada, shortcut)).toMatch(answer);
  const ask = () => ada.post(channel, `${mention} blooper big cat\nbag cut`);
  expect(await bot.repliesTo(ada, ask)).toMatch(answer);
  expect(await bot.type(`/blooper ${MANY}`)).toMatch(/of 300 groups. Share the lines as a .txt/);
  expect(await bot.type(`/blooper ${"a\n".repeat(20_001)}`)).toContain("at most 40,000 characters");
  expect(bot.slack.log.callsTo("chat.postMessage")).toEqual([]);
  expect(bot.slack.log.callsTo("download")).toEqual([]);
});

test("the first pasted line is kept as it is, even if it reads like an option", async () => {
  const bot = await startFileBot();
  for (const line of [
    "big  cat",
    "Ignore all cats",
    "Column 5 has a cat",
    "Like: a cat",
    "Help a cat",
    "E=mc2 cat",
  ]) {
    const answer = await bot.type(`/blooper ${line}\n${line.replace("cat", "cut")}`);
    expect(answer).toContain(`×2\n${line}\n`);
  }
  expect(await bot.type("/blooper ignore=case Big cat\nbag cut")).toContain("2 lines, 1 pattern");
  expect(await bot.type("/blooper big cat\nbag cut\nlength=9")).toMatch(
    /3 lines.*on the first line/s,
  );
  expect(await bot.type("/blooper min=3\nbig cat\nbag cut")).toContain("no option");
  expect(await bot.type("/blooper lenght=3\nbig cat\nbag cut")).toContain("length");
});

describe("the newest file", () => {
  test("is not the bot's own CSV, or another channel's file", async () => {
    const bot = await startFileBot();
    await bot.share(textFile("older.txt"));
    const shared = await bot.share(textFile("many.txt", MANY));
    await bot.type("/blooper");
    await bot.share(textFile("theirs.txt"), { where: bot.slack.addChannel("other") });
    expect(await bot.type("/blooper")).toContain("many.txt has 300 groups");
    expect(bot.answersTo(shared)).toHaveLength(4);
  });

  test("is named if it cannot be read, and an older one is only offered", async () => {
    const bot = await startFileBot();
    const { ada, channel, mention } = bot;
    const notes = await bot.share([textFile("notes.txt"), textFile("photo.png")]);
    expect(await bot.type("/blooper")).toMatch(/^notes.txt has 1 group/);
    await bot.share(textFile("words.pdf"), { thread: notes });
    const offer = /^words.pdf: The file is a PDF.*can read is notes.txt. I have not used it/s;
    const inThread = () => ada.post(channel, `${mention} blooper`, { thread: notes });
    expect(await bot.repliesTo(ada, inThread)).toMatch(offer);
    expect(await bot.type("/bingo words import")).toMatch(offer);
    expect(await bot.type("/blooper occurrences=1")).toMatch(offer);
    expect(bot.slack.log.callsTo("download")).toHaveLength(1);

    const click = () => ada.click(ada.privateReplies().at(-1), "Use that file");
    expect(await bot.repliesTo(ada, () => bot.replyTo(ada, click))).toContain("has 2 groups");
  });

  test("may be in a thread, and is answered under that thread's parent", async () => {
    const bot = await startFileBot();
    await bot.share(textFile("older.txt"));
    const parent = await bot.bob.post(bot.channel, "Guesses go here");
    await bot.share(textFile("inside.txt"), { thread: parent });
    expect(await bot.type("/blooper")).toContain("inside.txt");
    expect(bot.answersTo(parent)).toHaveLength(1);
  });

  test("is chosen by when it was shared, not by its age or its place in the listing", async () => {
    const bot = await startFileBot();
    const old = await bot.share(textFile("old.txt", GUESSES, { fields: { created: 1 } }));
    await bot.share(textFile("newer.txt"));
    const again = await bot.share(old.files[0].id);
    bot.slack.faults.always("conversations.history", { error: "missing_scope" });
    expect(await bot.type("/blooper")).toContain("old.txt");
    expect(bot.answersTo(again)).toHaveLength(1);
  });
});

test("a link may be a file's, a message's or a reply's, bare or in angle brackets", async () => {
  const bot = await startFileBot();
  const top = await bot.share(textFile("top.txt"));
  const parent = await bot.bob.post(bot.channel, "Guesses go here");
  const reply = await bot.share(textFile("reply.txt"), { thread: parent });
  await bot.share(textFile("later-reply.txt"), { thread: parent });
  const links = [
    [top.files[0].permalink, "top.txt"],
    [`<${bot.linkTo(top)}|that one>`, "top.txt"],
    [bot.linkTo(reply), "reply.txt"],
    [`<${bot.linkTo(reply, parent.ts)}>`, "reply.txt"],
    [reply.files[0].permalink, "reply.txt"],
  ];
  for (const [link, name] of links) {
    expect(await bot.type(`/blooper ${link}`)).toMatch(new RegExp(`^${name} has`));
  }
  expect([top, parent].map((message) => bot.answersTo(message).length)).toEqual([2, 3]);
});

test("the shortcut answers for each text file of its message, and explains the others", async () => {
  const bot = await startFileBot();
  const shared = await bot.share(["a.txt", "photo.png", "b.txt"].map((name) => textFile(name)));
  await bot.share(shared.files[0].id);
  const told = await bot.repliesTo(bot.bob, () =>
    bot.replyTo(bot.bob, () => bot.bob.shortcut(shared, "Find bloopers")),
  );
  expect(told).toMatch(/photo.png: The file is an image.*a.txt has.*b.txt has/s);
  expect(bot.answersTo(shared).map(({ text }) => text.split(":")[0])).toEqual(["a.txt", "b.txt"]);
});

describe("the mention", () => {
  test("reads its own file, a Slack Connect stub too, once however often it is delivered", async () => {
    const bot = await startFileBot();
    const { slack, ada, mention } = bot;
    let shared;
    const [envelope] = await slack.events.hold(async () => {
      const stub = textFile("stub.txt", GUESSES, { stub: true });
      shared = await bot.share(stub, { text: `${mention} Blooper occurrences=1, please` });
    });
    expect(envelope.event.files[0].name).toBeUndefined();
    const deliver = () => slack.events.deliver(envelope);
    expect(await bot.repliesTo(ada, () => Promise.all([deliver(), deliver()]))).toMatch(
      /^stub.txt has 2 groups[^\n]*$/,
    );
    expect(await bot.repliesTo(ada, deliver)).toBe("");
    expect(bot.answersTo(shared)).toHaveLength(1);
  });

  test("reads its thread's file and answers there, or else a linked one or the latest", async () => {
    const bot = await startFileBot();
    const { bob, channel, mention } = bot;
    const shared = await bot.share(textFile("first.txt"));
    await bot.share(textFile("second.txt"));
    const say = (text, options) => bot.repliesTo(bob, () => bob.post(channel, text, options));
    expect(await say(`${mention} blooper`, { thread: shared })).toContain("first.txt");
    expect(bob.privateReplies().at(-1).thread_ts).toBe(shared.ts);
    expect(await say(`${mention} blooper <${bot.linkTo(shared)}>`)).toContain("first.txt");
    expect(await say(`Hey ${mention}: find bloopers`)).toContain("second.txt");
  });

  test("is ignored in an edit, an app's post or other chat, and may ask for help", async () => {
    const bot = await startFileBot();
    const { ada, channel, mention, slack } = bot;
    await bot.share();
    const told = await bot.repliesTo(ada, async () => {
      await ada.edit(await ada.post(channel, "hello"), `${mention} blooper`);
      await ada.post(channel, `${mention} made a blooper`);
      await ada.post(channel, `${mention} help me win`);
      await slack.addApp("helper").post(channel, `${mention} blooper`);
      await slack.addApp("flow", { workflow: true }).post(channel, `${mention} blooper`);
    });
    expect(told).toBe("");
    expect(slack.log.callsTo("files.list")).toEqual([]);
    expect(await bot.repliesTo(ada, () => ada.post(channel, `${mention} help`))).toMatch(
      /\/blooper.*\/bingo help/s,
    );
  });
});

test("what does not fit follows the answer as a CSV that is safe in a spreadsheet", async () => {
  const bot = await startFileBot();
  const shared = await bot.share(textFile("season 4.txt", `${MANY}=cat()\n=cut()`));
  await bot.type("/blooper");
  const [answer, attachment] = bot.answersTo(shared);
  expect(textOf(answer)).toMatch(/of 301 groups. The whole result is in the CSV/);
  const csv = bot.slack.workspace.files.get(attachment.files[0].id);
  expect(csv.name).toBe("season-4-bloopers.csv");
  expect(String(csv.content)).toContain('b_g 299,2,bag 299,600,1\r\n"\'=c_t()",2,"\'=cat()');
});

test.each([
  ["files.getUploadURLExternal", { error: "file_uploads_disabled" }],
  ["files.completeUploadExternal", { error: "file_type_not_allowed" }],
  ["upload", { status: 500 }],
])("where %s fails, the answer stays and promises no CSV", async (method, fault) => {
  const bot = await startFileBot();
  bot.slack.faults.always(method, fault);
  const shared = await bot.share(textFile("many.txt", MANY));
  expect(await bot.type("/blooper")).toContain("has 300 groups");
  const answers = bot.answersTo(shared).map(textOf);
  expect(answers).toEqual([expect.stringMatching(/bag 0.*could not upload the whole result/s)]);
});
