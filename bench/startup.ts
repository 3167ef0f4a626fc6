// How long `buzzbingo buzz` takes to answer, beside a Node that does nothing.
// Usage: npm run build && npx tsx bench/startup.ts [path to main.js]
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

const RUNS = 41;
const TARGET_RATIO = 2;
const BASELINE = ["-e", "0"];
const REQUESTS = [["257"], [], ["corporate", "--count", "10", "--seed", "monday"]];

const main = process.argv[2] ?? fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
if (!existsSync(main)) {
  console.error(`${main} is missing. Run npm run build first.`);
  process.exit(1);
}

function timeNode(args: string[]): number {
  const start = performance.now();
  // No environment: NODE_EXTRA_CA_CERTS and the like slow every start, which flatters the ratio.
  const { status, stderr } = spawnSync(process.execPath, args, { env: {} });
  if (status !== 0) throw new Error(`node ${args.join(" ")} failed: ${stderr}`);
  return performance.now() - start;
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

console.log(`Node ${process.version}, medians of ${RUNS} runs, target under ${TARGET_RATIO}×`);
for (const request of REQUESTS) {
  // Taking turns spreads any noise over both sides.
  const pairs = Array.from({ length: RUNS }, () => ({
    bare: timeNode(BASELINE),
    buzz: timeNode([main, "buzz", ...request]),
  }));
  const bare = median(pairs.map((pair) => pair.bare));
  const buzz = median(pairs.map((pair) => pair.buzz));
  console.log(
    `${["buzz", ...request].join(" ").padEnd(42)}${buzz.toFixed(1)} ms   ` +
      `node -e 0: ${bare.toFixed(1)} ms   ${(buzz / bare).toFixed(2)}×`,
  );
  if (buzz / bare >= TARGET_RATIO) process.exitCode = 1;
}
