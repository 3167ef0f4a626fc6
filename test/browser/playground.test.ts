import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import {
  become,
  box,
  button,
  cardPane,
  choose,
  isInView,
  link,
  message,
  notice,
  PHONE,
  page,
  send,
  shareSample,
  thread,
  usePlayground,
} from "./page.ts";

usePlayground();

test("on a phone, the stand-up cancels squares in view, and its win leads to the messages", async () => {
  await page.setViewportSize(PHONE);
  await send("/bingo set size 3");
  await message("size").waitFor();
  await button("Play a stand-up").click();
  await cardPane().locator("s").first().waitFor({ timeout: 60_000 });
  await message("Bingo!").waitFor({ timeout: 90_000 });
  await button("Play a stand-up").waitFor();
  await expect.poll(() => isInView(message("Bingo!").locator(".byline"))).toBe(true);
  expect(await message("Bingo!").textContent()).not.toMatch(/:[a-z_]+:/);
  await message("Bingo!").locator(".blocks a").first().click();
  await expect.poll(() => page.locator("article.target").textContent()).toContain("test-");
});

test("on a phone, a talk's captions and card are in view, and a claim gets a witness", async () => {
  await page.setViewportSize(PHONE);
  await button("Watch a talk").click();
  const squares = cardPane().locator(".buttons").first().getByRole("button");
  const claim = cardPane().getByRole("button", { name: "Bingo!" });
  await claim.waitFor();
  for (const part of [page.locator(".caption"), squares.first(), claim])
    expect(await isInView(part)).toBe(true);
  for (const square of await squares.all()) await square.click();
  await cardPane().locator("button.primary", { hasText: "Bingo!" }).click();
  await message("test-otter takes first").waitFor();
  expect(await page.locator("article.private").count()).toBe(0);
  await button("Skip to the end").click();
  await message("The live round is over").waitFor();
  expect(await message("The live round is over").textContent()).toContain("test-otter takes first");
  await button("Watch a talk").waitFor();
});

test("a message cancels a square on the card, until it is edited or deleted", async () => {
  await send("/bingo words use corporate");
  await send("/bingo set reactions on");
  await message("reactions").waitFor();
  await send("/bingo");
  const term = `${await cardPane().locator("tr").nth(1).locator("td").first().textContent()}`;
  const struck = () => cardPane().locator("s").allTextContents();
  await send(`zzz ${term}`);
  await expect.poll(struck).toContain(term);
  await message("zzz")
    .getByRole("img", { name: /reaction/ })
    .waitFor();
  for (const [text, count] of [
    ["zzz", 0],
    [`zzz ${term}`, 1],
  ] as const) {
    await choose("Edit", message("zzz"));
    await page.getByRole("textbox", { name: "Edit message" }).fill(text);
    await page.keyboard.press("Enter");
    await expect
      .poll(async () => (await struck()).filter((each) => each === term))
      .toHaveLength(count);
  }
  await choose("Delete", message("zzz"));
  await expect.poll(struck).toEqual([]);
  await link("App Home").click();
  await expect.poll(() => page.getByRole("main").textContent()).toContain(term);
});

test("a phrase is private until it is sent", async () => {
  const phrase = message("systematized logistical projection");
  await send("/buzz 257");
  await expect.poll(() => phrase.textContent()).toContain("Only visible to you");
  await page.getByLabel("You are").selectOption("test-heron");
  await phrase.waitFor({ state: "detached" });
  await page.getByLabel("You are").selectOption("test-otter");
  await button("Send").click();
  await phrase.filter({ hasText: "@test-otter" }).waitFor();
  await page.getByLabel("You are").selectOption("test-heron");
  await expect.poll(() => phrase.locator(".mention:not(.own)").textContent()).toBe("@test-otter");
});

test("a sample file is analysed in its thread, and the link leads to the answer's top", async () => {
  await page.setViewportSize({ ...PHONE, height: 480 });
  await shareSample("sentences.txt");
  await send("/blooper");
  await message("Only visible to you").locator(".blocks a").last().click();
  await expect.poll(() => thread().textContent()).toContain("W_ sh_p _n Fr_d_y");
  await expect.poll(() => isInView(thread().locator(".target .byline"))).toBe(true);
});

test("the shortcut analyses an own file, and the whole result downloads", async () => {
  const lines = Array.from({ length: 300 }, (_, index) => `bug ${index}\nbag ${index}\n`);
  const file = { name: "many.txt", mimeType: "text/plain", buffer: Buffer.from(lines.join("")) };
  await page.locator("input[type=file]").setInputFiles(file);
  await button("Send message").click();
  await choose("Find bloopers", message("many.txt"));
  await link(/^\d+ repl/).click();
  const download = page.waitForEvent("download");
  await thread().locator(".file", { hasText: ".csv" }).click();
  expect(await readFile(await (await download).path(), "utf8")).toContain("bag 299");
});

test("a reply stays in its thread, which outlives its first message", async () => {
  await send("parent");
  await choose("Reply in thread", message("parent"));
  await thread().getByRole("textbox").fill("*child*");
  await page.keyboard.press("Enter");
  await thread().locator("b", { hasText: "child" }).waitFor();
  await choose("Delete", message("parent"));
  await expect.poll(() => message("was deleted").textContent()).toContain("1 reply");
  expect(await message("child").count()).toBe(0);
});

test("hints and the settings modal work by keyboard", async () => {
  await box().pressSequentially("/bingo setti");
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  expect(await box().inputValue()).toBe("/bingo settings ");
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").waitFor();
  await page.keyboard.press("ArrowDown");
  await button("Save").press("Enter");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await message("size").waitFor();
  await send("/bingo");
  await expect.poll(() => cardPane().locator("tr").last().locator("td").count()).toBe(3);
});

test("the bot deals in the other channel only once it is invited", async () => {
  await link("# random").click();
  await page.getByRole("region", { name: "#random" }).waitFor();
  await send("/bingo");
  await message("/invite").waitFor();
  await send("/invite @buzzbingo");
  await message("has joined").waitFor();
  await send("/bingo");
  await expect.poll(() => cardPane().textContent()).toContain("#random");
});

test("typed HTML stays text, and nothing overflows a phone", async () => {
  await page.setViewportSize(PHONE);
  const html = `<img src=x onerror=alert(1)> <a href="javascript:alert(1)">${"w".repeat(200)}</a>`;
  await send(html);
  await send("/bingo");
  await message("Your card").waitFor();
  expect(await message("onerror").locator(".text").textContent()).toBe(html);
  const overflows = await page
    .locator("html, nav, .scroller")
    .evaluateAll((all) => all.map((each) => each.scrollWidth - each.clientWidth));
  expect(overflows).toEqual([0, 0, 0]);
});

test("a skip brings the result of each solo round, and says why when it cannot", async () => {
  const skip = () => button("Skip to the end").click();
  await skip();
  await expect.poll(notice).toContain("in #stand-up. Type /bingo");
  await send("/bingo");
  await cardPane().locator("table").waitFor();
  await send("/bingo pause");
  await cardPane().getByText("is paused").waitFor();
  await skip();
  await expect.poll(notice).toContain("Type /bingo resume");
  await send("/bingo resume");
  for (const rounds of [1, 2]) {
    await become("test-otter");
    if (rounds > 1) await send("/bingo");
    await cardPane().getByText("Ends").waitFor();
    // This user has no card.
    await become("test-heron");
    await link("App Home").click();
    await skip();
    await expect.poll(() => message("Time is up").count()).toBe(rounds);
  }
  expect(await message("Time is up").last().locator("time").textContent()).toMatch(/ \d{4}\b/);
});
