import { expect, onTestFinished, test } from "vitest";
import { startPlayground } from "../../src/playground/playground.ts";
import { manifestWith, startBolt } from "../fake-slack/harness.ts";
import { launchChromium } from "./launch.ts";
import { PHONE } from "./page.ts";

/** A page on a playground whose app is an empty Bolt app. */
async function start() {
  const { url, slack, stop } = await startPlayground({
    manifest: manifestWith(),
    host: "127.0.0.1",
    port: 0,
    startApp: async () => ({ stop: async () => {} }),
  });
  onTestFinished(stop);
  const { app } = await startBolt(slack);
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: PHONE });
  await page.goto(url);
  return { app, page };
}

test("a square's phrase has a line of its own, and cards of 3×3 to 5×5 fit a phone", async () => {
  const { app, page } = await start();
  const square = (name: string, phrase: string) => {
    const elements = [
      { type: "text", text: name },
      { type: "text", text: `\n“${phrase}”`, style: { italic: true } },
    ];
    return { type: "rich_text", elements: [{ type: "rich_text_section", elements }] };
  };
  const squares = [
    square("Go", "ok"),
    square("Someone else's move", "waiting on legal"),
    square("Groundhog Day", "operationalizing"),
  ];
  app.command("/echo", async ({ ack, respond, command }) => {
    const places = [...Array(Number(command.text)).keys()];
    const rows = places.map((row) => places.map(() => squares[row % squares.length]));
    await ack();
    await respond({ text: "Card", blocks: [{ type: "table", rows }] });
  });
  for (const [index, size] of [3, 4, 5].entries()) {
    await page.getByRole("textbox").fill(`/echo ${size}`);
    await page.keyboard.press("Enter");
    const table = page.locator(".table").nth(index);
    expect(await table.locator("td").first().innerText()).toBe("Go\n“ok”");
    const overflows = await table
      .or(page.locator("html, .scroller"))
      .or(table.locator("td"))
      .evaluateAll((all) => all.map((each) => each.scrollWidth - each.clientWidth));
    expect(Math.max(...overflows)).toBe(0);
  }
});
