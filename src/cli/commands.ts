import { createRequire } from "node:module";
import { type CliCommand, UsageError } from "./command.ts";

// Each command is imported on demand, so that `buzz` loads neither Bolt nor a database.
const COMMANDS = new Map<string, [summary: string, load: () => Promise<CliCommand>]>([
  ["setup", ["Put the bot in a Slack workspace", () => import("./setup.ts")]],
  ["start", ["Run the bot", () => import("./start.ts")]],
  ["playground", ["Try it in a browser, without Slack", () => import("./playground.ts")]],
  [
    "manifest",
    ["Print the Slack app manifest and its create-app link", () => import("./manifest.ts")],
  ],
  ["doctor", ["Check tokens, scopes and the database", () => import("./doctor.ts")]],
  ["backup", ["Copy the SQLite database while the bot runs", () => import("./backup.ts")]],
  ["restore", ["Go back to a backup, and keep opt-outs", () => import("./restore.ts")]],
  ["copy-db", ["Copy all games to another database", () => import("./copy-db.ts")]],
  ["forget", ["Erase a person's or a workspace's data", () => import("./forget.ts")]],
  ["buzz", ["Make a buzz-phrase", () => import("./buzz.ts")]],
  ["blooper", ["Group a file's lines by their vowel-less pattern", () => import("./blooper.ts")]],
  ["replay", ["See how rounds would go on a Slack export", () => import("./replay.ts")]],
]);

const USAGE = `Usage: buzzbingo <command> [options]

${[...COMMANDS].map(([name, [summary]]) => `  ${name.padEnd(12)}${summary}`).join("\n")}

  -h, --help     Help, here or after a command
  -v, --version  The version`;

/** Runs a command line, and resolves to its exit status. */
export function runCli(args: string[]): Promise<number> {
  return dispatch(args).catch((error: unknown) => report(error, args[0]));
}

async function dispatch([name, ...args]: string[]): Promise<number> {
  if (name === undefined) {
    console.error(USAGE);
    return 2;
  }
  if (name === "help" && args[0]) return dispatch([args[0], "--help"]);
  if (["help", "--help", "-h"].includes(name)) return print(USAGE);
  if (["--version", "-v"].includes(name))
    return print(createRequire(import.meta.url)("../../package.json").version);

  const [, load] = COMMANDS.get(name) ?? [];
  if (!load) {
    const guess = (await import("../core/nearest.ts")).nearest(name, [...COMMANDS.keys()]);
    const fix = guess ? `Did you mean ${guess}?` : "See buzzbingo --help.";
    throw new UsageError(`there is no command "${name}". ${fix}`);
  }
  const command = await load();
  const wantsHelp = args.includes("--help") || args.includes("-h") || args.join() === "help";
  return wantsHelp ? print(command.usage) : command.run(args);
}

function print(text: string): number {
  console.log(text);
  return 0;
}

/** Prints a failure that the user can fix. Anything else is a bug, and keeps its stack trace. */
function report(error: unknown, name?: string): number {
  if (error instanceof Error && "exitCode" in error && typeof error.exitCode === "number") {
    console.error(`buzzbingo: ${error.message}`);
    return error.exitCode;
  }
  if (!(error instanceof Error && "code" in error && `${error.code}`.startsWith("ERR_PARSE_ARGS")))
    throw error;
  const [problem] = error.message.split(/\.\s/);
  return report(new UsageError(`${problem}. See buzzbingo ${name} --help.`));
}
