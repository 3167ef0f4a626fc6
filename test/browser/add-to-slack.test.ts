import { expect, onTestFinished, test } from "vitest";
import { readTables } from "../support/database.ts";
import { addToSlackSettings } from "../support/installed-bot.ts";
import { freePort } from "../support/ports.ts";
import { NINE, startTestBot } from "../support/test-bot.ts";
import { launchChromium } from "./launch.ts";

test("two workspaces install, play at once, and one uninstalls while the other plays on", async () => {
  const bot = await startTestBot({ start: false });
  const PORT = String(await freePort());
  const publicUrl = `http://127.0.0.1:${PORT}`;
  Object.assign(bot.environment, addToSlackSettings(bot.slack, publicUrl), { PORT });
  await bot.startReplica();
  const [acme, zeta] = ["Acme", "Zeta"].map((name) => {
    const team = bot.slack.addWorkspace(name, { installed: false, limitsHistory: true });
    const [ada, bob] = [team.addUser("ada"), team.addUser("bob")];
    return { name, team, ada, bob, channel: team.addChannel("standup") };
  });

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  async function answerConsent({ name }, button) {
    await page.getByRole("link", { name: "Add to Slack" }).click();
    await page.getByLabel("Workspace").selectOption({ label: name });
    await page.getByRole("button", { name: button }).click();
    await page.waitForURL(`${publicUrl}/**`);
    return page.getByRole("heading").textContent();
  }
  await page.goto(`${publicUrl}/slack/install`);
  expect(await answerConsent(acme, "Cancel")).toBe("Buzzbingo was not installed");
  await page.getByRole("link", { name: "Start again" }).click();
  expect(await answerConsent(acme, "Allow")).toBe("Buzzbingo is installed in Acme");
  await page.goto(`${publicUrl}/slack/install`);
  expect(await answerConsent(zeta, "Allow")).toBe("Buzzbingo is installed in Zeta");

  const cancelled = await Promise.all(
    [acme, zeta].map(async ({ ada, bob, channel }, index) => {
      await bot.run(ada, `/bingo words set ${NINE.join(", ")}`, channel);
      await bot.run(ada, "/bingo set size 3", channel);
      await bot.card(ada, channel);
      await bob.post(channel, NINE[index]);
      return (await bot.card(ada, channel)).cancelled;
    }),
  );
  expect(cancelled).toEqual([["synergy"], ["leverage"]]);
  await bot.settle();

  bot.allowRefusals.push("account_inactive");
  await acme.team.admin.uninstall();
  await zeta.bob.post(zeta.channel, NINE.join(". "));
  await bot.settle();
  expect(zeta.channel.timeline.at(-1).text).toContain("Bingo!");
  const { installations } = await readTables(bot.environment.DATABASE_URL);
  expect(installations.map(({ team }) => team)).toEqual([zeta.team.teamId]);
});
