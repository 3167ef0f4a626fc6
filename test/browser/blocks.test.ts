import { expect, onTestFinished, test } from "vitest";
import { startPlayground } from "../../src/playground/playground.ts";
import { manifestWith, plain, startBolt } from "../fake-slack/harness.ts";
import { launchChromium } from "./launch.ts";

test("a button with a confirmation reaches the app only once it is confirmed", async () => {
  const { url, slack, stop } = await startPlayground({
    manifest: manifestWith(),
    host: "127.0.0.1",
    port: 0,
    startApp: async () => ({ stop: async () => {} }),
  });
  onTestFinished(stop);
  const { app } = await startBolt(slack);
  const confirm = {
    title: plain("Sure?"),
    text: plain("It is final."),
    confirm: plain("Yes"),
    deny: plain("No"),
  };
  const elements = [{ type: "button", action_id: "erase", text: plain("Erase"), confirm }];
  let clicks = 0;
  app.command("/echo", ({ ack }) =>
    ack({ text: "Erase?", blocks: [{ type: "actions", elements }] }),
  );
  app.action("erase", async ({ ack, respond }) => {
    await ack();
    await respond(`Erased after ${++clicks} click.`);
  });

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(url);
  await page.getByRole("textbox").fill("/echo");
  await page.keyboard.press("Enter");
  for (const name of ["Erase", "No", "Erase", "Yes"]) {
    await page.getByRole("button", { name, exact: true }).click();
  }
  await expect.poll(() => page.locator("article").textContent()).toContain("Erased after 1 click.");
});
