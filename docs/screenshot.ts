// Makes playground.png: npm run build && npx tsx docs/screenshot.ts
// It needs an emoji font. The cards are random, so each run gives another win.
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
  await win.waitFor({ timeout: 90_000 });
  // The pane takes a moment to show the next round's card.
  await page.waitForTimeout(5_000);
  await win.evaluate((each) => each.scrollIntoView({ block: "center" }));
  // The message boxes at the bottom are left out.
  const clip = { x: 0, y: 0, width: 1150, height: 730 };
  await page.screenshot({ clip, path: fileURLToPath(new URL("playground.png", import.meta.url)) });
} finally {
  await browser.close();
  await playground.stop();
}
