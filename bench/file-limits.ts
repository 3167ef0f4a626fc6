// The bot's file task on the worst inputs at and past each limit, each under a hard cap on memory.
// Usage: npm run build && npx tsx bench/file-limits.ts
// Needs Linux, for prlimit, and GNU time.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LIMITS } from "../src/core/limits.ts";
import { xlsx, zip } from "../test/files/xlsx.ts";

const CAP_BYTES = 2 * 2 ** 30;
const CONSONANTS = "bcdfghjklmnpqrstvwxyzBCDFGHJKLMNPQRSTVWXYZ0123456789!#$%&()*/:<>?[]^{}~";

const TASK = `
  import { readFileSync } from "node:fs";
  import { runFileTask } from "${new URL("../dist/files/run-task.js", import.meta.url)}";
  const [, name, ignore] = process.argv;
  const options = { ignore: ignore ? ["case", "accents", "punctuation", "spaces"] : [] };
  const { signal } = new AbortController();
  const result = await runFileTask("analyseFile", { bytes: readFileSync(name), name, options }, { signal });
  console.log(result.ok ? result.lineCount + " lines" : result.reason);`;

/** As many copies of `unit` as fit in the largest file. */
function filled(unit: string, around = ""): string {
  const room = LIMITS.fileBytes - around.length * 2;
  return around + unit.repeat(room / Buffer.byteLength(unit)) + around;
}

function differentLines(): string {
  const word = (n: number): string =>
    CONSONANTS.charAt(n % CONSONANTS.length) +
    (n < CONSONANTS.length ? "" : word(Math.floor(n / CONSONANTS.length)));
  return Array.from({ length: LIMITS.fileBytes / 5 }, (_, n) => word(n)).join("\n");
}

const fullSheet = (): string[][] =>
  Array.from({ length: 2 ** 20 }, (_, n) => [`row number ${n} of a sheet that is full`]);

const INPUTS: Record<string, () => string | Uint8Array> = {
  "different-lines.txt": differentLines,
  "one-line-repeated.txt": () => filled("a\n"),
  "combining-marks.txt": () => filled("\u0301\u0316", "a"),
  "cell-of-quotes.csv": () => filled('""', '"'),
  "stray-quotes.csv": () => filled('"a" b\n'),
  "padded-cells.csv": () => filled('1, "a"\n'),
  "16384-columns.csv": () => filled(`a${",1".repeat(16_383)}\n`),
  "16385-columns.csv": () => filled(`a${",1".repeat(16_384)}\n`),
  "full-sheet.xlsx": () => xlsx({ A: fullSheet() }),
  "cell-of-entities.xlsx": () => xlsx({ A: [["&amp;".repeat(20_000_000)]] }),
  "unpacks-to-1-GiB.xlsx": () => zip({ "xl/workbook.xml": Buffer.alloc(2 ** 30) }),
};

function measure(path: string, ignore: string): { result: string; seconds: number; MiB: number } {
  const node = [process.execPath, "--input-type=module", "--eval", TASK, path, ignore];
  const run = spawnSync("prlimit", [`--data=${CAP_BYTES}`, "time", "-f", "%U %S %M", ...node], {
    encoding: "utf8",
  });
  if (run.status !== 0) throw run.error ?? new Error(run.stderr);
  const [user = 0, system = 0, kilobytes = 0] = run.stderr.split(" ").map(Number);
  return {
    result: run.stdout.trim(),
    seconds: Number((user + system).toFixed(1)),
    MiB: Math.round(kilobytes / 1024),
  };
}

const folder = mkdtempSync(join(tmpdir(), "file-limits-"));
try {
  const rows = Object.entries(INPUTS).flatMap(([input, make]) => {
    const path = join(folder, input);
    writeFileSync(path, make());
    return ["", "all"].map((ignore) => ({ input, ignore, ...measure(path, ignore) }));
  });
  console.table(rows);
} finally {
  rmSync(folder, { recursive: true });
}
