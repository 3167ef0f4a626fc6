import { expect, test } from "vitest";
import {
  become,
  box,
  button,
  cardPane,
  message,
  page,
  send,
  shareSample,
  usePlayground,
} from "./page.ts";

usePlayground();

test("a clip, a stand-up app and talk while the bot is offline each cancel a square", async () => {
  await send("/bingo words set alpha, bravo, charlie, delta, echo, foxtrot, golf, hotel, india");
  await message("9 terms").waitFor();
  await send("/bingo");
  await cardPane().locator("table").waitFor();
  // These three are in no line together.
  const cells = await cardPane().locator("tr:not(:first-child) td").allTextContents();
  const [first, second, third] = [cells[0], cells[1], cells[3]];
  const struck = () => cardPane().locator("s").allTextContents();
  const sendAs = async (voice: string, text: string) => {
    await box().fill(text);
    await button("Send as…").click();
    await button(voice).click();
  };

  await sendAs("An audio clip", first);
  await sendAs("A stand-up app's update", second);
  await button("Hear Test Stand-up App").click();
  await message("from its next post").waitFor();
  await sendAs("A stand-up app's update", second);
  await expect.poll(struck).toEqual([first, second]);

  await page.getByLabel("Bot online").click();
  await page.getByRole("checkbox", { checked: false }).waitFor();
  await send(`${third}, unheard`);
  await message(`${third}, unheard`).waitFor();
  expect(await struck()).toHaveLength(2);
  await page.getByLabel("Bot online").click();
  await expect.poll(struck).toEqual([first, second, third]);
});

test("the sample meeting wins a round, and its speakers are the test users", async () => {
  await send("/bingo");
  await cardPane().locator("table").waitFor();
  await become("test-heron");
  await shareSample("meeting.vtt");
  await button("Hear this meeting").click();
  await expect.poll(() => message("Bingo!").textContent()).toContain("meeting.vtt");
  expect(await message("Test Guest").textContent()).not.toContain("Test Heron");
});
