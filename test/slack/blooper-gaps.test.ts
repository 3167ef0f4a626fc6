import { describe, expect, test } from "vitest";
import { SMALL_FILE_BYTES } from "../../src/slack/files/readers.ts";
import { GUESSES, heldDownload, MANY, openFileOffice, textFile } from "./blooper-office.ts";

// What Slack may leave out, fill in late or refuse.

const NO_SHARES = { shares: {}, channels: [] };
const ELSEWHERE = { shares: { private: { C9: [{ ts: "1.000001" }] } }, channels: [] };

describe("a file's shares", () => {
  test.each([
    ["not yet filled in", NO_SHARES],
    ["left out", { shares: undefined }],
    ["cut short", { ...ELSEWHERE, has_more_shares: true }],
    ["skipped", { ...ELSEWHERE, skipped_shares: true }],
  ])("may be %s, and then the message that carries it decides", async (_, fields) => {
    const office = await openFileOffice();
    const { ada, mention } = office;
    const file = textFile("new.txt", GUESSES, { fields });
    const parent = await ada.post(office.channel, "Guesses go here");
    await office.share(file, { text: `${mention} blooper`, thread: parent });
    await office.settle();
    expect(office.answersTo(parent)).toHaveLength(1);

    const shared = await office.share(file);
    for (const link of ["", shared.files[0].permalink, office.linkTo(shared)]) {
      expect(await office.type(`/blooper ${link}`)).toContain("new.txt has 1 group");
    }
    expect(office.answersTo(shared)).toHaveLength(3);
  });

  test("let no other channel's file through by being unknown", async () => {
    const office = await openFileOffice();
    const where = office.slack.addChannel("board", { private: true });
    const fields = { ...NO_SHARES, groups: [] };
    const { files } = await office.share(textFile("layoffs.txt", GUESSES, { fields }), { where });
    await office.share();
    expect(await office.type(`/blooper ${files[0].permalink}`)).toMatch(/^That file is not shared/);
    expect(office.slack.log.callsTo("download")).toEqual([]);
  });

  test("are not overruled by a message where they are whole and name only other places", async () => {
    const office = await openFileOffice();
    const shared = await office.share(textFile("layoffs.txt", GUESSES, { fields: ELSEWHERE }));
    const told = await office.type(`/blooper ${office.linkTo(shared)}`);
    expect(told).toMatch(/^That file is not shared/);
  });
});

test("an answer whose message was deleted meanwhile goes to the file's other thread", async () => {
  const office = await openFileOffice({ allowRefusals: ["thread_not_found"] });
  const { ada, bob } = office;
  const held = heldDownload(GUESSES);
  const fields = { size: SMALL_FILE_BYTES + 1 };
  await office.share(textFile("a.txt", GUESSES, { fields, download: held.download }));
  await office.run(ada, "/blooper");
  await expect.poll(() => held.asked).toBe(1);
  const first = await office.share(textFile("b.txt", GUESSES, { fields }));
  const again = await office.share(first.files[0].id);
  await office.run(bob, "/blooper");
  await ada.delete(again);
  await office.told(bob, held.release);
  expect(office.posts()).toEqual([]);
  expect(office.answersTo(first)).toHaveLength(1);
});

test("where the listing is refused, a recent file is still found", async () => {
  const office = await openFileOffice();
  office.slack.faults.always("files.list", { error: "access_denied" });
  expect(await office.type("/blooper")).toContain("access_denied");
  await office.share();
  expect(await office.type("/blooper")).toContain("guesses.txt has 1 group");
});

test("where the response_url fails, the link comes another way and the job runs once", async () => {
  const office = await openFileOffice();
  await office.share();
  office.slack.faults.always("response_url", { status: 500 });
  expect(await office.type("/blooper")).toMatch(/^guesses.txt has 1 group[^\n]*$/);
  expect(office.slack.log.callsTo("download")).toHaveLength(1);
});

test("an answer that cannot be edited is not reported as given up", async () => {
  const office = await openFileOffice();
  await office.share(textFile("many.txt", MANY));
  office.slack.faults.once("files.completeUploadExternal", { status: 500 });
  office.slack.faults.always("chat.update", { error: "edit_window_closed" });
  expect(await office.type("/blooper")).toContain("many.txt has 300 groups");
});

test.each(["blooper occurrences=1.", "*blooper* occurrences: 1?", "`blooper occurrences=1`"])(
  "a mention may be styled or end a sentence: %s",
  async (words) => {
    const office = await openFileOffice();
    const text = `${office.mention} ${words}`;
    const told = await office.told(office.ada, () => office.share(textFile(), { text }));
    expect(told).toContain("guesses.txt has 2 groups");
  },
);
