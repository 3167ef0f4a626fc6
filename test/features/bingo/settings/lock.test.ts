import { expect, test } from "vitest";
import { startTestBot, textOf } from "../../../support/test-bot.ts";

const LOCKED = "Bingo is locked in this channel";

test("the lock holds for every way in, even one that was opened before it", async () => {
  const bot = await startTestBot();
  const { ada, bob, channel, slack } = bot;
  await bot.useNine();
  const { terms } = await bot.card(bob);
  await bot.run(ada, "/bingo schedule daily 09:30 UTC");
  const withRestart = await bot.run(bob, "/bingo set win call");
  await bob.command(channel, "/bingo settings");
  await slack.addApp("Geekbot").postUpdate(channel, "Cy", { Today: terms[0] });
  await bob.post(channel, "", { files: [{ name: "list.txt", content: "alpha\nbeta\n" }] });
  await bot.run(ada, "/bingo set lock on");
  await bot.settle();
  const offer = bob.privateReplies().find((reply) => textOf(reply).includes("Geekbot"));
  const stored = () =>
    Promise.all(
      ["channels", "word_lists", "rounds"].map((name) =>
        bot.sql.selectFrom(name).selectAll().execute(),
      ),
    );
  const before = await stored();

  const commands = [
    ...["set lock off", "set size 4", "schedule daily 10:00 UTC", "schedule off", "end"],
    ...["pause", "resume", "live"],
    ...["words add a1", "words family a: b1, c1", "words remove pivot", "words set a1, b1"],
    ...["words use tech", "words undo", "words import"],
  ];
  for (const act of [
    ...commands.map((typed) => () => bob.command(channel, `/bingo ${typed}`)),
    () => bob.submit({ size: "5", lock: "off" }),
    () => bob.click(withRestart, "Restart round"),
    () => bob.click(offer, "Hear Geekbot"),
  ]) {
    const reply = await bot.replyTo(bob, act, (one) => textOf(one).includes(LOCKED));
    expect(JSON.stringify(reply.blocks)).toContain(ada.id);
  }
  expect(await stored()).toEqual(before);
  for (const typed of ["", "status", "words", "set", "schedule"])
    expect(await bot.ask(bob, `/bingo ${typed}`)).not.toContain(LOCKED);
});

test("whoever locked it and admins may change it, and only admins once the first is forgotten", async () => {
  const bot = await startTestBot();
  const { ada, bob, channel, slack } = bot;
  const admin = slack.addUser("dee", { isAdmin: true });
  await admin.join(channel);
  const maySet = async (person, setting = "length 3d") =>
    (await bot.ask(person, `/bingo set ${setting}`)).includes("Saved");
  await maySet(ada, "lock on");
  expect(await maySet(admin, "lock on")).toBe(true);
  expect([await maySet(ada), await maySet(bob)]).toEqual([true, false]);

  await bot.click(ada, await bot.run(ada, "/bingo forget-me"), "Yes, forget me");
  expect([await maySet(ada), await maySet(admin, "lock off"), await maySet(bob)]).toEqual([
    false,
    true,
    true,
  ]);
  expect(await bot.sql.selectFrom("channels").select("locked_by").execute()).toEqual([
    { locked_by: null },
  ]);
});
