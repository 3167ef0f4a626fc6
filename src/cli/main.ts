#!/usr/bin/env node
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
  ["copy-db", ["Copy all games to another database", () => import("./copy-db.ts")]],
  ["buzz", ["Make a buzz-phrase", () => import("./buzz.ts")]],
  ["blooper", ["Group a file's lines by their vowel-less pattern", () => import("./blooper.ts")]],
  ["replay", ["See how rounds would go on a Slack export", () => import("./replay.ts")]],
]);

const USAGE = `Usage: buzzbingo <command> [options]

${[...COMMANDS].map(([name, [summary]]) => `  ${name.padEnd(12)}${summary}`).join("\n")}

  -h, --help     Help, here or after a command
  -v, --version  The version`;

async function main([name, ...args]: string[]): Promise<number> {
  if (name === undefined) {
    console.error(USAGE);
    return 2;
  }
  if (name === "help" && args[0]) return main([args[0], "--help"]);
  if (["help", "--help", "-h"].includes(name)) return print(USAGE);
  if (["--version", "-v"].includes(name)) return print(await version());

  const [, load] = COMMANDS.get(name) ?? [];
  if (!load) throw new UsageError(await unknownCommand(name));
  const command = await load();
  const wantsHelp = args.includes("--help") || args.includes("-h") || args.join() === "help";
  return wantsHelp ? print(command.usage) : command.run(args);
}

function print(text: string): number {
  console.log(text);
  return 0;
}

async function version(): Promise<string> {
  const { readFile } = await import("node:fs/promises");
  return JSON.parse(await readFile(new URL("../../package.json", import.meta.url), "utf8")).version;
}

async function unknownCommand(name: string): Promise<string> {
  const guess = (await import("../core/nearest.ts")).nearest(name, [...COMMANDS.keys()]);
  return `there is no command "${name}". ${guess ? `Did you mean ${guess}?` : "See buzzbingo --help."}`;
}

/** Prints a failure that the user can fix. Anything else is a bug, and keeps its stack trace. */
function report(error: unknown): number {
  if (error instanceof Error && "exitCode" in error && typeof error.exitCode === "number") {
    console.error(`buzzbingo: ${error.message}`);
    return error.exitCode;
  }
  if (!(error instanceof Error && "code" in error && `${error.code}`.startsWith("ERR_PARSE_ARGS")))
    throw error;
  const [problem] = error.message.split(/\.\s/);
  return report(new UsageError(`${problem}. See buzzbingo ${process.argv[2]} --help.`));
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit(0);
});
process.exitCode = await main(process.argv.slice(2)).catch(report);
