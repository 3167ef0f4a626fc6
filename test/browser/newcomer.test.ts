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
  TIME_ZONE,
  thread,
  usePlayground,
} from "./page.ts";

usePlayground();

const focused = () => page.locator(":focus").getAttribute("aria-label");
const press = (key: string) => page.keyboard.press(key);

test("the user, a draft and an edit outlast a change of tab or user, and a reload", async () => {
  await become("test-heron");
  await send("first");
  await choose("Edit", message("first"));
  const editor = page.getByRole("textbox", { name: "Edit message" });
  await editor.fill("second");
  await box().fill("a draft");
  await become("test-otter");
  expect([await box().inputValue(), await editor.count()]).toEqual(["", 0]);
  await become("test-heron");
  await link("App DM").click();
  await expect.poll(() => box().inputValue()).toBe("");
  await link("# stand-up").click();
  await page.reload();
  expect([await box().inputValue(), await editor.inputValue()]).toEqual(["a draft", "second"]);
  await box().press("Enter");
  expect(await message("a draft").textContent()).toContain("test-heron");
});

test("an attached file outlasts a reload and a refusal, until it is sent", async () => {
  await button("Share a file").click();
  await button("sentences.txt").click();
  await button("Remove sentences.txt").waitFor();
  await page.reload();
  await box().fill("/blooper");
  await press("Enter");
  await expect.poll(notice).toContain("cannot carry a file");
  await button("Remove sentences.txt").waitFor();
  await send("here it is");
  await message("here it is").getByRole("link", { name: "sentences.txt" }).waitFor();
  expect(await button("Remove sentences.txt").count()).toBe(0);
});

test("a failed upload is reported, even if a message was waiting for it", async () => {
  const held = [];
  await page.route("**/upload?*", (route) => held.push(route));
  await button("Share a file").click();
  await button("words.txt").click();
  await send("our words");
  await expect.poll(() => held).toHaveLength(1);
  await held[0].abort();
  await message("our words").waitFor();
  expect(await notice()).toContain("words.txt was not uploaded");
});

test("a large file is sent once, and the next command finds it", async () => {
  const buffer = Buffer.from(`bug\nbag\n${" ".repeat(11 * 2 ** 20)}`);
  const held = [];
  await page.route("**/upload?*", (route) => held.push(route));
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "big.txt", mimeType: "text/plain", buffer });
  await press("Enter");
  await press("Enter");
  await page.keyboard.type("/blooper\n");
  await expect.poll(() => held).toHaveLength(1);
  await held[0].continue();
  await page.locator("article.private", { hasText: "big.txt" }).first().waitFor();
  expect(await page.locator("article:not(.private)").count()).toBe(1);
});

test("a file that is too large is refused with the limit", async () => {
  await page.locator("input[type=file]").evaluate((input) => {
    const chosen = new DataTransfer();
    chosen.items.add(new File([new Uint8Array(65 * 2 ** 20)], "huge.txt"));
    input.files = chosen.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  });
  await expect
    .poll(notice)
    .toContain("huge.txt was not uploaded. The playground takes up to 64 MiB");
});

test("each channel shows its own card, which follows its player into a later round", async () => {
  await send("/bingo");
  await cardPane().locator("table").waitFor();
  await link("# random").click();
  await cardPane().locator(".note").waitFor();
  await send("/invite @buzzbingo");
  await send("/bingo");
  await expect.poll(() => cardPane().textContent()).toContain("#random");
  await link("# stand-up").click();
  await expect.poll(() => cardPane().textContent()).toContain("#stand-up");
  await send("/bingo end");
  await message("@test-otter ended the round").waitFor();
  await become("test-heron");
  await send("/bingo");
  await cardPane().locator("table").waitFor();
  await become("test-otter");
  await cardPane().getByText("This round is over").waitFor();
  await send("/bingo");
  await cardPane().getByText("from a line").waitFor();
});

test("seven tabs all work", async () => {
  let last = page;
  for (let count = 1; count < 7; count++) {
    last = await page.context().newPage();
    await last.goto(page.url());
    await last.getByRole("textbox").waitFor();
  }
  await send("to all tabs");
  await expect.poll(() => last.getByRole("log").textContent()).toContain("to all tabs");
});

test("the stand-up stops, and says why, when the round is paused or ended", async () => {
  await send("/bingo");
  await cardPane().locator("table").waitFor();
  await send("/bingo pause");
  await message(/paused/i)
    .first()
    .waitFor();
  await button("Play a stand-up").click();
  await expect.poll(notice).toContain("paused");
  await send("/bingo resume");
  await message(/resumed|listening|again/i)
    .last()
    .waitFor();
  await button("Play a stand-up").click();
  await message("test-heron").first().waitFor();
  await send("/bingo end");
  await expect.poll(notice).toContain("The round ended");
  await button("Play a stand-up").waitFor();
});

test("on a phone, a private reply shows in the open thread", async () => {
  await page.setViewportSize(PHONE);
  await shareSample("feedback.csv");
  await choose("Reply in thread", message("feedback.csv"));
  await choose("Find bloopers", thread().locator("article"));
  await expect.poll(() => thread().locator(".private").last().textContent()).toContain("column");
});

test("the keyboard starts in the composer, and Escape closes one thing and goes back", async () => {
  await page.keyboard.type("hello\n");
  await message("hello").waitFor();
  await press("Shift+Tab");
  for (const item of [undefined, "Reply in thread", "Edit"]) {
    await press("Enter");
    await button("Copy link").waitFor();
    if (item) {
      await button(item).press("Enter");
      await expect.poll(focused).toMatch(/^(Reply|Edit message)$/);
    }
    await press("Escape");
    await expect.poll(focused).toBe("Message actions");
    expect([await page.getByRole("textbox").count(), await button("Copy link").count()]).toEqual([
      1, 0,
    ]);
  }
  await page.keyboard.type("/bingo settings\n");
  await page.getByRole("dialog").waitFor();
  await button("Save").press("Enter");
  await expect.poll(focused).toBe("Message #stand-up");
});

test("a hint types its example or a placeholder, and Enter finishes only a command's name", async () => {
  for (const [typed, name, more, result] of [
    ["/blooper ", "column=NAME", "note", "/blooper column=note"],
    ["/buzz ", "<lexicon>", "standup", "/buzz standup"],
    ["/buzz ", "257", "post", "/buzz 257 post"],
    ["/bingo cancel one", "cancel", ", two", "/bingo cancel one, two"],
  ]) {
    await box().fill(typed);
    await page.getByRole("option", { name }).click();
    await page.keyboard.type(more);
    expect(await box().inputValue()).toBe(result);
  }
  await send("/buzz list");
  await page.locator("article.private").waitFor();
  await box().fill("/bu");
  await press("Enter");
  expect(await box().inputValue()).toBe("/buzz ");
});

test("a long message has its menu in view, and its link opens at its top", async () => {
  await page.setViewportSize(PHONE);
  await send(`long\n${"line\n".repeat(80)}end`);
  await message("long").getByRole("button", { name: "Message actions" }).click();
  expect(await isInView(button("Delete"))).toBe(true);
  await button("Copy link").click();
  const url = await page.evaluate(() => navigator.clipboard.readText());
  await page.goto(url);
  const top = page.locator("article.target .byline");
  await expect.poll(() => isInView(top)).toBe(true);
  await send(url);
  for (let visit = 0; visit < 2; visit++) {
    await link(url).click();
    await expect.poll(() => isInView(top)).toBe(true);
  }
});

test("the page keeps following when several messages arrive at once", async () => {
  await page.setViewportSize(PHONE);
  let holds = false;
  await page.routeWebSocket(/./, (socket) => {
    socket.connectToServer().onMessage((state) => {
      if (!holds || String(state).includes("third")) socket.send(state);
    });
  });
  await page.reload();
  await send(`first\n${"line\n".repeat(80)}end`);
  await expect.poll(() => isInView(message("first").locator(".byline"))).toBe(true);
  holds = true;
  const other = await page.context().newPage();
  await other.goto(page.url());
  const otherBox = other.getByRole("textbox", { name: /^Message/ });
  for (const text of ["second", "third"]) {
    await otherBox.fill(text);
    await otherBox.press("Enter");
    await other.locator("article", { hasText: text }).waitFor();
  }
  await other.close();
  await expect.poll(() => isInView(message("third"))).toBe(true);
});

test("a double click has one quiet effect", async () => {
  await send("/bingo");
  await cardPane().locator("table").waitFor();
  await send("/bingo settings");
  await page.getByRole("dialog").getByRole("combobox").first().selectOption("3");
  await button("Save").dblclick();
  await button("Restart round").dblclick();
  const openings = page.locator(".channel article:not(.private)");
  await openings.nth(1).waitFor();
  await become("test-heron");
  await button("Deal me in").last().dblclick();
  await cardPane().locator("table").waitFor();
  await send("/buzz 257");
  await message("systematized").waitFor();
  expect(await page.locator("article.private table").count()).toBe(1);
  expect([await openings.count(), await notice()]).toEqual([2, ""]);
});

test("a schedule is set in the browser's time zone", async () => {
  await send("/bingo schedule weekdays 09:30");
  await expect.poll(() => page.getByRole("log").textContent()).toContain(TIME_ZONE);
});

test("the bot reads the link of a file on the page", async () => {
  await shareSample("sentences.txt");
  await shareSample("words.txt");
  await send(`/blooper ${await link(/^sentences.txt/).evaluate(({ href }) => href)}`);
  await message("sentences.txt")
    .getByRole("link", { name: /^\d+ repl/ })
    .click();
  await expect.poll(() => thread().textContent()).toContain("W_ sh_p _n Fr_d_y");
});

test("each quick press of Another gives another phrase", async () => {
  await send("/buzz");
  for (const clickCount of [1, 2, 3, 4]) {
    const before = await button("Another").getAttribute("value");
    await button("Another").hover();
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await expect.poll(() => button("Another").getAttribute("value")).not.toBe(before);
  }
  expect([await page.locator("article").count(), await notice()]).toEqual([1, ""]);
});

test("the DM's tab is marked until its user has opened it", async () => {
  const mark = link("App DM").getByRole("img", { name: "unread" });
  expect(await mark.count()).toBe(0);
  await send("/bingo");
  await mark.waitFor();
  await become("test-heron");
  await send("/bingo");
  await mark.click();
  await message("Your card").waitFor();
  await link("# stand-up").click();
  await page.reload();
  await cardPane().locator("table").waitFor();
  expect(await mark.count()).toBe(0);
  await become("test-otter");
  await mark.waitFor();
});

test("a phone on its side has room for the chat, beside the card", async () => {
  await send("/bingo");
  await cardPane().locator("table").waitFor();
  for (const size of [
    { width: 640, height: 360 },
    { width: 844, height: 390 },
  ]) {
    await page.setViewportSize(size);
    expect((await page.locator(".scroller").boundingBox()).height).toBeGreaterThan(size.height / 2);
    for (const part of [
      cardPane().locator("td").first(),
      button("Send message"),
      button("Skip to the end"),
    ]) {
      expect(await isInView(part)).toBe(true);
    }
  }
});
