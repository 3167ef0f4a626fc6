// Checks that the dealer is fair to silent players. Run with: npx tsx bench/dealer.ts
import { NO_COUNTS } from "../src/core/bingo/counts.ts";
import { createDealer } from "../src/core/bingo/dealer.ts";
import { PACKS } from "../src/core/bingo/packs.ts";
import { DEFAULT_SETTINGS } from "../src/core/bingo/rules.ts";
import type { Hit } from "../src/core/hearing/matcher.ts";
import { type Random, seededRandom } from "../src/core/random.ts";
import { playRound } from "../src/core/replay/play-round.ts";
import { summarize } from "../src/core/replay/summary.ts";
import type { Post } from "../src/core/replay/talk.ts";

const ROUNDS = 600;
const POSTS = 200;
const WORDS_PER_POST = 12;
const DAYS = 5;
/** The 99.9th percentile of chi-squared for eight seats. */
const MAX_CHI_SQUARED = 24.3;

const terms = PACKS.cliches;
const counts = { ...NO_COUNTS, pace: { words: POSTS * WORDS_PER_POST, days: DAYS } };

/** A round's talk, at the rates that the pack estimates. */
function madeUpTalk(random: Random): Post[] {
  const hits = Array.from({ length: POSTS }, (): Hit[] => []);
  terms.forEach(({ perMillion = 0 }, term) => {
    const firstWord = (-Math.log(1 - random()) * 1e6) / perMillion;
    hits[Math.floor(firstWord / WORDS_PER_POST)]?.push({ term, phrase: 0, position: term });
  });
  return hits.map((inPost) => ({ speaker: "U1", words: WORDS_PER_POST, hits: inPost }));
}

function check(
  name: string,
  figure: number,
  { over = -1, under = Number.POSITIVE_INFINITY },
): void {
  const holds = figure > over && figure < under;
  const bound = over < 0 ? `under ${under}` : `over ${over}`;
  console.log(`  ${name}: ${figure.toFixed(2)} (${holds ? "" : "FAILED, "}must be ${bound})`);
  if (!holds) process.exitCode = 1;
}

/** Checks that rounds are won and seldom shared. Returns each seat's wins, and their mean. */
function play(
  seats: number,
  seedOf: (round: number) => string,
): { wins: readonly number[]; fair: number } {
  const random = seededRandom("talk");
  const players = Array.from({ length: seats }, (_, seat) => `silent ${seat}`);
  const rules = { ...DEFAULT_SETTINGS, size: 3, forecast: { players: seats, days: DAYS } };
  const outcomes = Array.from({ length: ROUNDS }, (_, round) => {
    const dealer = createDealer({ terms, counts, rules, seed: seedOf(round) });
    return playRound(dealer, rules, players, madeUpTalk(random));
  });
  const { winsBySeat: wins, won, shared } = summarize(outcomes, seats, 1);
  check("Share of rounds with a line", won / ROUNDS, { over: 0.9 });
  check("Share of wins that were shared", shared / won, { under: 0.1 });
  return { wins, fair: wins.reduce((sum, count) => sum + count) / seats };
}

console.log(`Eight seats, ${ROUNDS} deals`);
const eight = play(8, String);
const squares = eight.wins.reduce((sum, count) => sum + (count - eight.fair) ** 2, 0);
check("Chi-squared of the wins by seat", squares / eight.fair, { under: MAX_CHI_SQUARED });

// The cards of one deal are not exactly equal, which is why they go to the seats at random.
for (const seed of ["seed", "a", "b", "c", "d"]) {
  console.log(`The six cards of deal "${seed}", ${ROUNDS} rounds`);
  const { wins, fair } = play(6, () => seed);
  check("The worst card's wins, against the mean", Math.min(...wins) / fair, { over: 0.5 });
  check("The best card's wins, against the mean", Math.max(...wins) / fair, { under: 1.6 });
}
