import fc from "fast-check";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { FEATURES } from "../../src/app/app.ts";
import { listCommands, usagesOf } from "../../src/runtime/commands.ts";
import { NINE, startTestBot, textOf } from "../support/test-bot.ts";

const MISTAKES = [
  ["/bingo staus", "Did you mean /bingo status?"],
  ["/bingo xyzzy", "Type /bingo help"],
  ["/bingo constructor", "does not know “constructor”"],
  ["/bingo end now", "/bingo end takes no more words"],
  ["/bingo test hello", "Did you mean /bingo words test?"],
  ["/bingo cancel", "/bingo cancel a, b"],
  ["/bingo words ad x", "Did you mean /bingo words add?"],
  ["/bingo words add", "/bingo words add a, b"],
  ["/bingo words set ,;,", "found no terms"],
  ["/bingo words add ???", "no word that I could hear: “???”"],
  [`/bingo words add ${"x".repeat(61)}`, "limit of 60 characters"],
  ["/bingo words remove kumquat", "Not on the list: kumquat"],
  ["/bingo words use corprate", "Did you mean /bingo words use corporate?"],
  ["/bingo words use", "standup, corporate, tech, broughton"],
  ["/bingo set szie 5", "Did you mean /bingo set size?"],
  ["/bingo set size 8", "It takes 3 to 7"],
  ["/bingo set size 3.5", "It takes 3 to 7"],
  ["/bingo set days 0", "/bingo set length 3d"],
  ["/bingo set own-words", "solo, always or never"],
  ["/bingo scores year", "week, month or all"],
  ["/bingo ignore-me maybe", "on or off"],
  ["/bingo resume", "No round is open"],
  ["/bingo schedule 9:30", "needs its days too"],
  ["/bingo schedule daily at 9", "such as 9am"],
  ["/bingo schedule weekdays 25:00", "is not a time"],
  ["/bingo schedule someday 09:00", "is not a day"],
  ["/bingo schedule daily 09:00 Mars/Olympus", "is not a time zone"],
  ["/buzz 25", "three"],
  ["/buzz count=11", "10"],
  ["/buzz corprate", "Did you mean corporate?"],
  ["/buzz shakespeare @bob", "never aimed"],
  ["/buzz delete corporate", "built in"],
];

test("each mistake gets a reply with the fix, and changes nothing", async () => {
  const bot = await startTestBot();
  const look = async () => [
    await bot.ask(bot.bob, "/bingo words"),
    await bot.ask(bot.bob, "/bingo set"),
    await bot.ask(bot.bob, "/bingo schedule"),
  ];
  const before = await look();
  for (const [typed, cure] of MISTAKES)
    expect.soft(await bot.ask(bot.ada, typed), typed).toContain(cure);
  expect(await look()).toEqual(before);
  expect(bot.posts()).toEqual([]);
});

test.each(listCommands(FEATURES))("$name help lists every use", async (command) => {
  const bot = await startTestBot();
  const help = await bot.ask(
    bot.ada,
    `${command.name} HELP${command.name === "/bingo" ? " all" : ""}`,
  );
  for (const { usage } of usagesOf(command)) expect(help).toContain(usage);
});

test("whatever is typed gets an answer that Slack accepts, and never the failure note", async () => {
  const bot = await startTestBot({ rateLimits: false });
  const starts = listCommands(FEATURES).flatMap(({ name, subcommands }) =>
    subcommands.filter((row) => row.args ?? row.examples).map((row) => `${name} ${row.name}`),
  );
  const bits = fc.constantFrom(
    ",",
    " ",
    "=",
    "|",
    '"',
    "\n",
    "\0",
    "<",
    "&amp;",
    "%",
    "'",
    "9",
    "size",
    "__proto__",
  );
  const text = fc.string({ unit: fc.oneof(bits, fc.string({ unit: "binary", maxLength: 3 })) });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...starts), text, async (start, rest) => {
      expect(await bot.ask(bot.slack.addUser("anyone"), `${start} ${rest}`)).not.toContain(
        "went wrong",
      );
    }),
    { numRuns: 150 },
  );
});

test("a failure inside a handler tells the user so", async () => {
  const bot = await startTestBot();
  await sql`drop table lexicons`.execute(bot.sql);
  expect(await bot.ask(bot.ada, "/buzz lists")).toContain("something went wrong");
  // Other commands go on without knowing that the bot is a member. Opening a round does not.
  bot.slack.faults.when(({ method }) =>
    method === "conversations.info" ? { status: 500 } : undefined,
  );
  expect(await bot.ask(bot.ada, "/bingo")).toContain("something went wrong");
  expect(bot.logs.join("")).toContain("a request failed");
  bot.slack.faults.clear();
  bot.slack.faults.once("conversations.info", { status: 429, retryAfter: 120 });
  expect(await bot.ask(bot.ada, "/bingo")).toContain("try again in about 2 minutes");
});

test("people's text never pings, links or formats", async () => {
  const bot = await startTestBot();
  const { ada, bob, slack } = bot;
  const hostile = [
    "<!channel> a",
    "@here b",
    "<@U0STANDIN> c",
    "*bold* _d_",
    "<https://example.com|e> f",
    "g'); drop--",
  ];
  await bot.run(ada, `/bingo words set ${[...hostile, ...NINE.slice(0, 2)]}`);
  await bot.run(ada, "/bingo set size 3");
  await bot.run(ada, "/bingo words");
  await bot.run(ada, "/bingo <!everyone>");
  await ada.openHome();
  const { terms, rows } = await bot.card(ada);
  expect(terms).toEqual(expect.arrayContaining(hostile.slice(0, 5)));
  await bot.settle();
  await bot.run(ada, `/bingo cancel ${rows[0]}`);
  await bot.run(bob, "/buzz define loud <!channel> | *hey* @everyone");
  await bob.command(bot.channel, "/buzz loud post");
  await expect.poll(() => bot.posts().map(textOf).join()).toContain("<!channel> *hey* @everyone");
  await bot.settle();

  expect(bot.wins()).toHaveLength(1);
  for (const { args, method } of slack.log.calls) {
    expect(args.text ?? "").not.toMatch(/<!|<https|<@U0STANDIN/);
    expect(JSON.stringify(args)).not.toMatch(
      /"type":"(mrkdwn|markdown|broadcast)"|"url":"https:..example/,
    );
    if (args.text && method !== "chat.update") expect(String(args.mrkdwn)).toBe("false");
  }
});
