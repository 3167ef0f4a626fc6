// Plays live rounds on the transcripts of real talks. See docs/measurements.md.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { MAX_PLACES, SMALL_ROOM } from "../src/core/bingo/claims.ts";
import { createDealer } from "../src/core/bingo/dealer.ts";
import { linesOf } from "../src/core/bingo/lines.ts";
import { planTalk } from "../src/core/bingo/live-deal.ts";
import { PACKS } from "../src/core/bingo/packs.ts";
import { DEFAULT_SETTINGS } from "../src/core/bingo/rules.ts";
import { createMatcher } from "../src/core/hearing/matcher.ts";
import { seededRandom } from "../src/core/random.ts";
import { readCaptions } from "../src/files/captions.ts";
import { quantile } from "./bot/rig.ts";

/** The chance that a player notices one mention of a word on their card. */
const NOTICED = 0.8;
/** Players, and the members of their channel. */
const ROOMS = [
  [8, 8],
  [8, 100],
  [100, 100],
] as const;
const NEVER = Number.POSITIVE_INFINITY;

const { values, positionals: paths } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: "string", default: "100" } },
});
if (paths.length === 0) throw new Error("name one or more transcripts, such as talk.vtt");
const terms = PACKS.corporate;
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
  const plan = (members: number): ReturnType<typeof planTalk> =>
    planTalk(DEFAULT_SETTINGS, terms, { length: `${minutes}m`, members });

  /** When each player has a line, as a share of the talk, earliest first. */
  const play = (players: number, members: number, seed: string): number[] => {
    const { rules, counts } = plan(members);
    const lines = linesOf(rules.size, false);
    const dealer = createDealer({ terms, counts, rules, seed });
    const random = seededRandom(`ears ${seed}`);
    const times = Array.from({ length: players }, (_, seat) => {
      const ticks = dealer
        .deal(seat)
        .map((term) => mentions[term]?.find(() => random() < NOTICED) ?? NEVER);
      return Math.min(
        ...lines.map(({ squares }) => Math.max(...squares.map((at) => ticks[at] ?? NEVER))),
      );
    });
    return times.sort((a, b) => a - b);
  };
  const seeds = Array.from({ length: Number(values.rounds) }, (_, round) => `${round}`);
  const said = mentions.filter(({ length }) => length > 0).length;
  console.log(`${basename(path)}: ${minutes} minutes, ${said} of ${terms.length} terms said`);
  for (const [players, members] of ROOMS) {
    const rounds = seeds.map((seed) => play(players, members, seed));
    const describe = (place: number): string => {
      const times = rounds.map((round) => round[place - 1] ?? NEVER);
      const before = (end: number): string =>
        percent(times.filter((time) => time < end).length / times.length);
      return `place ${place} in ${before(NEVER)} of rounds (${before(1 / 3)} in the first third), median at ${percent(quantile(times, 0.5))}`;
    };
    const { size } = plan(members).rules;
    const places = players > SMALL_ROOM ? [1, MAX_PLACES] : [1];
    console.log(
      `  ${players} of ${members} members, ${size}×${size}: ${places.map(describe).join("; ")}`,
    );
  }
}
