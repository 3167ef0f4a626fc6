import { fork } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import type { Plan, Report } from "./run.ts";

const USAGE = `Usage: npm run chaos -- [options]

Plays scripted rounds with the built bot while Slack fails and the bot is killed, then compares
what is stored and shown with a model. The four setups run side by side.

  --short                      a run of a few minutes
  --seed TEXT                  chooses the talk and the faults (257)
  --database sqlite|postgres   only this one; postgres needs TEST_POSTGRES_URL
  --transport socket|http      only this one
  --workspaces N               1 runs on a bot token, and more use Add to Slack (1 for SQLite in
                               Socket Mode, and 3 for the others)
  --bin PATH                   the program to run (dist/cli/main.js)
  --logs FOLDER                keep the bot's logs and every problem there`;

const FULL = { channels: 50, messages: 10_000, kills: 20, talkSeconds: 150 };
const SHORT = { channels: 10, messages: 1_000, kills: 4, talkSeconds: 20 };

function quit(problem: string): never {
  console.error(`chaos: ${problem}`);
  process.exit(2);
}

function chosen<T extends string>(name: string, all: readonly T[], only?: string): T[] {
  const some = all.filter((one) => only === undefined || one === only);
  return some.length > 0 ? some : quit(`--${name} must be ${all.join(" or ")}`);
}

function runInChildProcess(plan: Plan): Promise<Report> {
  const program = fileURLToPath(import.meta.resolve("./child.ts"));
  const child = fork(program, [JSON.stringify(plan)], { serialization: "advanced" });
  return new Promise((resolve) => {
    child.on("message", (report: Report) => resolve(report));
    child.on("close", () =>
      resolve({ figures: new Map(), problems: ["its process ended early"], log: [] }),
    );
  });
}

function print(reports: readonly (Report & { name: string })[]): void {
  const labels = [...new Set(reports.flatMap(({ figures }) => [...figures.keys()]))].sort();
  const row = (label: string, cells: unknown[]): void =>
    console.log(label.padEnd(42) + cells.map((cell) => `${cell}`.padStart(17)).join(""));
  row(
    "",
    reports.map(({ name }) => name),
  );
  for (const label of labels) {
    row(
      label,
      reports.map(({ figures }) => figures.get(label) ?? 0),
    );
  }
  for (const { name, problems } of reports) {
    console.log(`${name}: ${problems.length === 0 ? "clean" : "FAILED"}`);
    const kindOf = (problem: string): string | undefined => problem.split(":")[0];
    for (const kind of new Set(problems.map(kindOf))) {
      const [first, ...others] = problems.filter((problem) => kindOf(problem) === kind);
      console.log(`  ${first}${others.length > 0 ? ` (and ${others.length} more)` : ""}`);
    }
  }
}

const { values } = parseArgs({
  options: {
    short: { type: "boolean" },
    seed: { type: "string", default: "257" },
    database: { type: "string" },
    transport: { type: "string" },
    workspaces: { type: "string" },
    bin: { type: "string" },
    logs: { type: "string" },
    help: { type: "boolean" },
  },
});
if (values.help) {
  console.log(USAGE);
  process.exit(0);
}

const bin = resolve(values.bin ?? fileURLToPath(import.meta.resolve("../../dist/cli/main.js")));
const engines = chosen("database", ["sqlite", "postgres"], values.database);
const transports = chosen("transport", ["socket", "http"], values.transport);
if (!/^[1-9]\d*$/.test(values.workspaces ?? "1")) quit("--workspaces must be a number from 1");
if (!existsSync(bin)) quit(`${bin} is missing: run npm run build`);
if (engines.includes("postgres") && !process.env.TEST_POSTGRES_URL) {
  quit("TEST_POSTGRES_URL is not set: run under .ci/with-postgres, or pass --database sqlite");
}

const size = values.short ? SHORT : FULL;
console.log(`Seed ${values.seed}: ${size.messages} messages in ${size.channels} channels…`);
const reports = await Promise.all(
  engines.flatMap((engine) =>
    transports.map(async (transport) => {
      const isSimplest = engine === "sqlite" && transport === "socket";
      const workspaces = Number(values.workspaces ?? (isSimplest ? 1 : 3));
      const plan = { ...size, bin, seed: values.seed, engine, transport, workspaces };
      const report = { name: `${engine}-${transport}`, ...(await runInChildProcess(plan)) };
      if (values.logs) {
        mkdirSync(values.logs, { recursive: true });
        writeFileSync(resolve(values.logs, `${report.name}.log`), report.log.join("\n"));
        writeFileSync(resolve(values.logs, `${report.name}.problems`), report.problems.join("\n"));
      }
      return report;
    }),
  ),
);
print(reports);
process.exitCode = reports.some(({ problems }) => problems.length > 0) ? 1 : 0;
