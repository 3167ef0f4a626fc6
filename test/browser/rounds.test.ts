import { expect, test } from "vitest";
import {
  become,
  box,
  button,
  cardPane,
  isInView,
  message,
  notice,
  PHONE,
  page,
  send,
  usePlayground,
} from "./page.ts";

usePlayground();

const claim = () => cardPane().getByRole("button", { name: "Bingo!" });

test("the pane shows the opener's card when a live round replaces an open one", async () => {
  await send("/bingo");
  await cardPane().locator("table").waitFor();
  await send("/bingo live");
  await button("End it and start the live round").click();
  await message("Live buzzword bingo").waitFor();
  await claim().waitFor();
});

test("a stand-up plays after a stopped talk", async () => {
  await button("Watch a talk").click();
  await claim().waitFor();
  await button("Stop playing").click();
  await button("Play a stand-up").click();
  await cardPane().locator("table").waitFor();
  await message("Morning team").waitFor();
  expect(await notice()).toBe("");
});

test("a skip shows the next round opening, and the pane has its card", async () => {
  for (const user of ["test-heron", "test-otter"]) {
    await become(user);
    await send("/bingo");
    await cardPane().locator("table").waitFor();
  }
  const status = await cardPane().getByText(/Ends/).textContent();
  // The second skip comes before the cards have been edited.
  for (const rounds of [1, 2]) {
    await button("Skip to the end").click();
    const results = message("Time is up").filter({ hasText: "next round" });
    await expect.poll(() => results.count()).toBe(rounds);
  }
  await expect.poll(() => isInView(button("My card").last())).toBe(true);
  await expect.poll(() => cardPane().getByText(/Ends/).textContent()).not.toBe(status);
});

test.each(["/bingo", "/bingo live"])("a phone shows how the card of %s stands", async (typed) => {
  await page.setViewportSize(PHONE);
  await send(typed);
  const status = cardPane().getByText(/squares from a line/);
  await status.waitFor();
  expect(await isInView(status)).toBe(true);
});

test("a live card's buttons stand in columns, on a phone too", async () => {
  await send("/bingo live");
  await claim().waitFor();
  for (const size of [{ width: 1280, height: 720 }, PHONE]) {
    await page.setViewportSize(size);
    for (const card of [cardPane(), message("Your card")]) {
      const lefts = await card
        .locator(".buttons button")
        .evaluateAll((all) => all.slice(0, 16).map((each) => each.getBoundingClientRect().left));
      expect(lefts).toEqual(lefts.map((_, square) => lefts[square % 4]));
    }
  }
});

test("in a command of several lines, Up moves the caret and Enter sends", async () => {
  await box().fill("/bingo words add\nalpha");
  await page.keyboard.press("ArrowUp");
  expect(await box().evaluate(({ selectionStart }) => selectionStart)).toBeLessThan(17);
  await page.keyboard.press("Enter");
  await message("alpha").waitFor();
});

test("a second Enter that was pressed before the answer showed is no error", async () => {
  let held: unknown[] | undefined;
  await page.routeWebSocket(/./, (socket) => {
    socket.connectToServer().onMessage((state) => (held ? held.push(state) : socket.send(state)));
  });
  await page.reload();
  await send("/buzz");
  await button("Another").focus();
  held = [];
  await page.keyboard.press("Enter");
  await expect.poll(() => held).not.toEqual([]);
  const [answer] = await Promise.all([
    page.waitForResponse("**/act?*"),
    page.keyboard.press("Enter"),
  ]);
  expect(await answer.text()).toBe("");
});
