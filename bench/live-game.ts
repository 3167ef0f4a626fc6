// Plays live rounds on the transcripts of real talks. See docs/measurements.md.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { PLACES } from "../src/core/bingo/claims.ts";
import { createDealer } from "../src/core/bingo/dealer.ts";
import { linesOf } from "../src/core/bingo/lines.ts";
import { planTalk } from "../src/core/bingo/live-deal.ts";
import { PACKS } from "../src/core/bingo/packs.ts";
import { DEFAULT_SETTINGS } from "../src/core/bingo/rules.ts";
import { createMatcher } from "../src/core/hearing/matcher.ts";
import { seededRandom } from "../src/core/random.ts";
import { readCaptions } from "../src/files/captions.ts";
import { quantile } from "./bot/rig.ts";

/** The chance that a player notices one remark that is on their card. */
const NOTICED = 0.8;
const AUDIENCES = [8, 60];
const NEVER = Number.POSITIVE_INFINITY;

const { values, positionals: paths } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: "string", default: "100" } },
});
if (paths.length === 0) throw new Error("name one or more transcripts, such as talk.vtt");
const terms = PACKS.talk;
const matcher = createMatcher(terms);

function percent(share: number): string {
  return share === NEVER ? "never" : `${Math.round(100 * share)}%`;
}

for (const path of paths) {
  const cues = readCaptions(readFileSync(path, "utf8"));
  const seconds = cues.at(-1)?.seconds ?? 0;
  const mentions = terms.map((): number[] => []);
  for (const cue of cues)
    for (const { term } of matcher.hear(cue.text).hits) mentions[term]?.push(cue.seconds / seconds);
  const minutes = Math.ceil(seconds / 60);
  const { rules, counts } = planTalk(DEFAULT_SETTINGS, terms, `${minutes}m`);
  const lines = linesOf(rules.size, false);

  /** Each player's ticks, and when they have a line, as a share of the talk. The earliest comes first. */
  const play = (players: number, seed: string): { ticks: number; lineAt: number }[] => {
    const dealer = createDealer({ terms, counts, rules, seed });
    const random = seededRandom(`ears ${seed}`);
    const cards = Array.from({ length: players }, (_, seat) => {
      const times = dealer
        .deal(seat)
        .map((term) => mentions[term]?.find(() => random() < NOTICED) ?? NEVER);
      const ends = lines.map(({ squares }) => Math.max(...squares.map((at) => times[at] ?? NEVER)));
      return { ticks: times.filter((time) => time < NEVER).length, lineAt: Math.min(...ends) };
    });
    return cards.sort((a, b) => a.lineAt - b.lineAt);
  };
  const seeds = Array.from({ length: Number(values.rounds) }, (_, round) => `${round}`);
  const said = mentions.filter(({ length }) => length > 0).length;
  console.log(
    `${basename(path)}: ${minutes} minutes, ${rules.size}×${rules.size}, ${said} of ${terms.length} squares said`,
  );
  for (const players of AUDIENCES) {
    const rounds = seeds.map((seed) => play(players, seed));
    const describe = (place: number): string => {
      const times = rounds.map((round) => round[place - 1]?.lineAt ?? NEVER);
      const taken = times.filter((time) => time < NEVER).length / times.length;
      return `place ${place} in ${percent(taken)} of rounds, median at ${percent(quantile(times, 0.5))}`;
    };
    const ticks = quantile(
      rounds.flat().map((card) => card.ticks),
      0.5,
    );
    console.log(
      `  ${players} players: ${[1, PLACES].map(describe).join("; ")}; median ticks ${ticks}`,
    );
  }
}
