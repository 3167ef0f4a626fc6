import { startTestBot } from "./test-bot.ts";

/** Ada and Bob hold cards on `NINE`; Cy only talks. `rows` are those of Ada's card. */
export async function inRound(settings = {}, options = {}) {
  const bot = await startTestBot(options);
  await bot.useNine(settings);
  const { rows } = await bot.card(bot.ada);
  await bot.card(bot.bob);
  return Object.assign(bot, {
    rows,
    say: (text, how) => bot.cy.post(bot.channel, text, how),
    cancelled: async (player = bot.ada) => (await bot.card(player)).cancelled,
  });
}

/** A row of Ada's card and one of Bob's, neither of which is a line for the other. */
export async function rivalRows(bot) {
  const [adas, bobs] = [bot.rows, (await bot.card(bot.bob)).rows];
  const linesOf = (rows) => [...rows, ...rows.map((_, at) => rows.map((row) => row[at]))];
  const notIn = (rows) => (row) =>
    !linesOf(rows).some((line) => line.every((term) => row.includes(term)));
  return [adas.find(notIn(bobs)), bobs.find(notIn(adas))];
}
