import type { Browser, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, beforeEach, expect } from "vitest";
import { launchChromium, launchPlayground } from "./launch.ts";

export const PHONE = { width: 360, height: 640 };
export const TIME_ZONE = "Pacific/Chatham";

/** The running test's page. */
export let page: Page;

/** Gives each test a new playground, and fails it if the page throws or loads from elsewhere. */
export function usePlayground(): void {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());
  beforeEach(async () => {
    const [{ url, stop }, context] = await Promise.all([
      launchPlayground(),
      browser.newContext({
        timezoneId: TIME_ZONE,
        permissions: ["clipboard-read", "clipboard-write"],
      }),
    ]);
    const problems: string[] = [];
    context.setDefaultTimeout(15_000);
    page = await context.newPage();
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("request", (request) => request.url().startsWith(url) || problems.push(request.url()));
    page.on(
      "console",
      (log) => log.text().includes("Content Security") && problems.push(log.text()),
    );
    await page.goto(url);
    await box().waitFor();
    return async () => {
      await context.close();
      await stop();
      expect(problems).toEqual([]);
    };
  });
}

export const box = () => page.getByRole("textbox", { name: /^Message/ });
export const button = (name: string) => page.getByRole("button", { name, exact: true });
export const link = (name: string | RegExp) => page.getByRole("link", { name });
export const message = (hasText: string | RegExp) => page.locator(".channel article", { hasText });
export const thread = () => page.getByRole("complementary", { name: "Thread" });
export const cardPane = () => page.getByRole("complementary", { name: "Your card" });
export const notice = () => page.getByRole("status").textContent();

export async function send(text: string) {
  await box().fill(text);
  await box().press("Enter");
  await expect.poll(() => box().inputValue()).toBe("");
}

export async function become(user: string) {
  await page.getByLabel("You are").selectOption(user);
  await expect.poll(() => page.getByLabel("You are").inputValue()).toBe(user);
}

export async function choose(item: string, on: Locator) {
  await on.getByRole("button", { name: "Message actions" }).click();
  await button(item).click();
}

export async function shareSample(name: string) {
  await button("Share a file").click();
  await button(name).click();
  await button("Send message").click();
  await message(name).first().waitFor();
}

/** Whether all of it is on the screen, with nothing on top of it. */
export function isInView(locator: Locator) {
  return locator.evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const corners = [
      [left + 4, top + 4],
      [right - 4, bottom - 4],
    ];
    return corners.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
  });
}
