// bloopers(path, { occurrences: 2 }) beside the obvious Python, as whole processes.
// Usage: npm run build && npx tsx bench/bloopers.ts [--runs 5] [--only REGEXP] [--library dist/index.js]
// Needs python3, and GNU time for the processor time and the peak memory.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import seedrandom from "seedrandom";

interface Shape {
  readonly name: string;
  /** The share of lines that are the line before with other vowels. */
  readonly bloopers: number;
  /** The share of lines with characters beyond Latin-1, which double the size of V8's strings. */
  readonly foreign?: number;
  readonly lineEnd?: string;
  readonly ignore?: "all";
}

interface Measure {
  readonly seconds: number;
  readonly megabytes: number;
  /** The number of groups and of sentences in them. */
  readonly answer: string;
}

const LINES = 1_000_000;
const MOSTLY_DIFFERENT: Shape = { name: "mostly different", bloopers: 0.01 };
const SHAPES: readonly Shape[] = [
  MOSTLY_DIFFERENT,
  { name: "10% not ASCII", bloopers: 0.01, foreign: 0.1 },
  { name: "CRLF", bloopers: 0.01, lineEnd: "\r\n" },
  { name: "many groups", bloopers: 0.2 },
  { name: "mostly in groups", bloopers: 0.5 },
  { name: "ignore=all", bloopers: 0.01, ignore: "all" },
  { name: "ignore=all, 10% not ASCII", bloopers: 0.01, foreign: 0.1, ignore: "all" },
];

const { values } = parseArgs({
  options: {
    runs: { type: "string", default: "5" },
    only: { type: "string" },
    library: { type: "string", default: "dist/index.js" },
  },
});

const PYTHON = ["python3", fileURLToPath(new URL("bloopers.py", import.meta.url))];
const NODE = [
  process.execPath,
  "--input-type=module",
  "--eval",
  `import { bloopers } from ${JSON.stringify(pathToFileURL(values.library))};
   const found = bloopers(process.argv[1], { occurrences: 2, ignore: process.argv[2] || undefined });
   let sentences = 0;
   for (const group of found.values()) sentences += group.size;
   console.log(found.size + " " + sentences);`,
];

function makeText({ bloopers, foreign = 0, lineEnd = "\n" }: Shape, lines: number): string {
  const random = seedrandom("bloopers");
  const pick = (from: ArrayLike<string>): string => from[Math.floor(random() * from.length)] ?? "";
  const syllable = (): string => pick("bcdfghjklmnprstvwz") + pick("aeiou");
  const words = Array.from({ length: 20_000 }, () =>
    Array.from({ length: 2 + Math.floor(random() * 4) }, syllable).join(""),
  );
  let line = "";
  const nextLine = (): string => {
    if (line && random() < bloopers) return line.replace(/[aeiou]/g, () => pick("aeiou"));
    const last = random() < foreign ? pick(["café", "it’s", "привет", "東京", "🎡"]) : pick(words);
    line = `${pick(words)} ${pick(words)} ${last}`;
    return line;
  };
  return Array.from({ length: lines }, nextLine).join(lineEnd) + lineEnd;
}

function measure(command: readonly string[], path: string, ignore = ""): Measure {
  const run = spawnSync("time", ["-f", "%U %S %M", ...command, path, ignore], { encoding: "utf8" });
  if (run.status !== 0) throw run.error ?? new Error(run.stderr);
  const [user = 0, system = 0, kilobytes = 0] = run.stderr.split(" ").map(Number);
  return { seconds: user + system, megabytes: kilobytes / 1024, answer: run.stdout.trim() };
}

function median(runs: readonly Measure[], figure: "seconds" | "megabytes"): number {
  return runs.map((run) => run[figure]).sort((a, b) => a - b)[runs.length >> 1] ?? Number.NaN;
}

function compare(shape: Shape, path: string): Record<string, string | number> {
  writeFileSync(path, makeText(shape, LINES));
  const ours: Measure[] = [];
  const python: Measure[] = [];
  // Taking turns spreads any other load on the machine over both.
  for (let run = 0; run < Number(values.runs); run++) {
    ours.push(measure(NODE, path, shape.ignore));
    python.push(measure(PYTHON, path, shape.ignore));
  }
  const answers = new Set([...ours, ...python].map(({ answer }) => answer));
  if (answers.size !== 1) throw new Error(`The answers differ: ${[...answers].join(" and ")}`);
  return {
    input: shape.name,
    groups: Number.parseInt([...answers].join(), 10),
    "ours s": Number(median(ours, "seconds").toFixed(2)),
    "Python s": Number(median(python, "seconds").toFixed(2)),
    ratio: Number((median(ours, "seconds") / median(python, "seconds")).toFixed(2)),
    "ours MiB": Math.round(median(ours, "megabytes")),
    "Python MiB": Math.round(median(python, "megabytes")),
  };
}

function scale(lines: number, path: string): Record<string, number> {
  writeFileSync(path, makeText(MOSTLY_DIFFERENT, lines));
  const runs = Array.from({ length: Number(values.runs) }, () => measure(NODE, path));
  const seconds = Number(median(runs, "seconds").toFixed(2));
  return { lines, "ours s": seconds, "ours MiB": Math.round(median(runs, "megabytes")) };
}

const folder = mkdtempSync(join(tmpdir(), "bloopers-"));
try {
  const path = join(folder, "lines.txt");
  const shapes = SHAPES.filter(({ name }) => new RegExp(values.only ?? "").test(name));
  console.table(shapes.map((shape) => compare(shape, path)));
  if (!values.only)
    console.table([LINES / 10, LINES, LINES * 10].map((lines) => scale(lines, path)));
} finally {
  rmSync(folder, { recursive: true });
}
