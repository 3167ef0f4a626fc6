// Feeds every parser seeded bad input. docs/measurements.md says how to run it.
import { parseArgs } from "node:util";
import { Random } from "../chaos/random.ts";
import { findCrash, measureGrowth } from "./checks.ts";
import { mutation, repeatedPiece, show, specialRuns } from "./inputs.ts";
import { PARSERS, type Parser } from "./parsers.ts";

const { values: options, positionals: names } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: "string", default: "1" }, short: { type: "boolean", default: false } },
});
const { mutations, pieces } = options.short
  ? { mutations: 200, pieces: 20 }
  : { mutations: 2_000, pieces: 200 };
/** One cause is usually found many times, and each time is slow. */
const MAX_FAULTS = 3;

function fuzz({ samples, parse }: Parser, random: Random): { faults: string[]; slowest: number } {
  const faults: string[] = [];
  let slowest = 0;
  for (let n = 0; n < mutations && faults.length < MAX_FAULTS; n++) {
    const text = mutation(samples, random);
    const crash = findCrash(() => parse(text));
    if (crash) faults.push(`${crash}, on ${show(text)}`);
  }
  const patterns = [
    ...specialRuns(samples, random),
    ...Array.from({ length: pieces }, () => repeatedPiece(samples, random)),
  ];
  for (const pattern of patterns) {
    if (faults.length >= MAX_FAULTS) break;
    let growth: ReturnType<typeof measureGrowth> = { ms: 0 };
    const crash = findCrash(() => {
      if (options.short) parse(pattern.text(500));
      else growth = measureGrowth(parse, pattern);
    });
    const fault = crash ?? growth.fault;
    if (fault) faults.push(`${fault}, on ${pattern.description}`);
    slowest = Math.max(slowest, growth.ms);
  }
  return { faults, slowest };
}

const unknown = names.find((name) => !Object.hasOwn(PARSERS, name));
if (unknown) {
  console.error(`No parser is named ${unknown}. Choose from: ${Object.keys(PARSERS).join(" ")}`);
  process.exit(2);
}
for (const [name, parser] of Object.entries(PARSERS)) {
  if (names.length > 0 && !names.includes(name)) continue;
  // Each parser has its own stream, so that a fault comes back when its parser runs alone.
  const { faults, slowest } = fuzz(parser, new Random(`${options.seed} ${name}`));
  const timing = options.short ? "" : `, slowest ${slowest.toFixed(0)} ms`;
  console.log(`${name.padEnd(16)}${faults.length > 0 ? "FAILED" : "ok"}${timing}`);
  for (const fault of faults) console.log(`  ${fault}`);
  if (faults.length > 0) process.exitCode = 1;
}
