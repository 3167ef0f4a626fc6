// Makes playground.png: npm run build && npx tsx docs/screenshot.ts
// The cards are random, so each run gives another win.
import { fileURLToPath } from "node:url";
import { launchChromium, launchPlayground } from "../test/browser/launch.ts";

const browser = await launchChromium();
const playground = await launchPlayground();
try {
  const page = await browser.newPage({
    viewport: { width: 1150, height: 830 },
    deviceScaleFactor: 1.5,
  });
  await page.goto(playground.url);
  await page.getByRole("button", { name: "Play a stand-up" }).click();
  const win = page.locator(".channel article", { hasText: "Bingo!" });
  await win.getByRole("link", { name: "replied to a thread" }).click({ timeout: 90_000 });
  // The talk goes on the left, and the result that quotes it on the right.
  for (const [pane, hasText] of [
    [".channel", "Morning team! Let's"],
    [".thread", "Bingo!"],
  ]) {
    await page.locator(`${pane} article`, { hasText }).evaluate((each) => each.scrollIntoView());
  }
  // The message boxes at the bottom are left out.
  const clip = { x: 0, y: 0, width: 1150, height: 730 };
  await page.screenshot({ clip, path: fileURLToPath(new URL("playground.png", import.meta.url)) });
} finally {
  await browser.close();
  await playground.stop();
}
