// Makes playground.png: npm run build && npx tsx docs/screenshot.ts
import { fileURLToPath } from "node:url";
import { launchChromium, launchPlayground } from "../test/browser/launch.ts";

const browser = await launchChromium();
const playground = await launchPlayground();
try {
  const page = await browser.newPage({
    viewport: { width: 1100, height: 720 },
    deviceScaleFactor: 1.5,
  });
  await page.goto(playground.url);
  await page.getByRole("button", { name: "Play a stand-up" }).click();
  const win = page.locator("article", { hasText: "Bingo!" });
  const winner = await win.locator(".mention").first().textContent({ timeout: 90_000 });
  await page.getByLabel("You are").selectOption(String(winner).slice("@".length));
  await page.locator(".live-card", { hasText: "You won" }).waitFor();
  await page.screenshot({ path: fileURLToPath(new URL("playground.png", import.meta.url)) });
} finally {
  await browser.close();
  await playground.stop();
}
