import { monthOf } from "../../../core/time.ts";
import type { Db } from "../../../db/database.ts";
import { type Blocks, paragraph } from "../../../slack/blocks.ts";
import { bold, emoji, t, user } from "../../../slack/text.ts";
import { count, listed, number } from "../../../slack/wording.ts";
import { loadTopOfMonth } from "../store/talk.ts";
import { loadScores } from "../store/wins.ts";

const PHRASES_OF_THE_MONTH = 3;

export function monthName(time: number): string {
  return new Date(time).toLocaleString("en", { month: "long", timeZone: "UTC" });
}

/** The champion and the clichés of the month before this time. It never says who spoke. */
export async function lastMonthBlocks(db: Db, channelId: number, time: number): Promise<Blocks> {
  const month = monthOf(time, -1);
  const scores = await loadScores(db, channelId, month, monthOf(time));
  const [best] = scores;
  const champions = scores.filter((one) => one.wins === best?.wins && one.closest === best.closest);
  const phrases = (await loadTopOfMonth(db, channelId, month, PHRASES_OF_THE_MONTH)).map(
    ({ phrase, times }) => `“${phrase}” ×${number(times)}`,
  );
  const [name, isShared] = [monthName(month), champions.length > 1];
  const names = listed(champions.map(({ player }) => user(player)));
  const won = [
    ...(best?.wins ? [count(best.wins, "full line")] : []),
    ...(best?.closest ? [count(best.closest, "closest card")] : []),
  ];
  return [
    best &&
      paragraph(
        t`${emoji("trophy")} ${bold(`${name}'s ${isShared ? "champions" : "champion"}:`)} ${names}, with ${listed(won)}${isShared && " each"}.`,
      ),
    phrases.length > 0 && paragraph(t`${bold(`Most heard in ${name}:`)} ${phrases.join(", ")}`),
  ];
}
