import fc from "fast-check";
import { expect, test } from "vitest";
import { note } from "../../src/slack/blocks.ts";
import { cardsIn, readCard, startTestBot } from "../support/test-bot.ts";

test("a message's text fits chat.update, and is cut between whole characters", () => {
  const piece = fc.array(fc.constantFrom("a", "я", "ก", "🐝", "&", "<"), { minLength: 1 });
  fc.assert(
    fc.property(piece, fc.integer({ min: 1, max: 2_000 }), (letters, times) => {
      const { text } = note(letters.join("").repeat(times)).payload;
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(4_000);
      expect(text).toMatch(/^(?:[aяก🐝]|&amp;|&lt;)+…?$/u);
    }),
  );
});

test.each([
  ["Russian", "высокоэффективное межведомственное взаимодействие"],
  ["Thai", "การทำงานร่วมกันอย่างมีประสิทธิภาพ"],
])("a large card in %s keeps updating", async (_, phrase) => {
  const bot = await startTestBot();
  const terms = Array.from({ length: 49 }, (_, at) => `${phrase} ${at + 10}`);
  await bot.run(bot.ada, `/bingo words set ${terms.join(", ")}`);
  await bot.run(bot.ada, "/bingo set size 7");
  const [term] = (await bot.card(bot.ada)).terms;
  await bot.settle();
  await bot.bob.post(bot.channel, term);
  await bot.settle();
  expect(readCard(cardsIn(bot.ada.dm).at(-1)).cancelled).toContain(term);
});
