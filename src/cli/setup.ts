import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { type Environment, loadEnvironment, SettingError } from "../app/config.ts";
import { CliError, UsageError } from "./command.ts";
import { checkAccess, checkIntake } from "./doctor/settings.ts";
import { saveToEnvFile } from "./env-file.ts";
import { makeManifest } from "./manifest.ts";

export const usage = `Usage: buzzbingo setup

Shows the link that creates the Slack app, and asks for its bot token and then its app token.
They can also be piped in, one a line. If both work, it saves them in .env, which only you can
read. That file's other lines stay.`;

const BOT_TOKEN = {
  variable: "SLACK_BOT_TOKEN",
  step: "2. Under Install App, install it in your workspace. An admin may have to approve that.\n   Copy the Bot User OAuth Token.",
  prompt: "Bot token (xoxb-…)",
  check: checkAccess,
};
const APP_TOKEN = {
  variable: "SLACK_APP_TOKEN",
  step: "3. Under Basic Information, then App-Level Tokens, generate a token.\n   Give it any name and the scope connections:write, and copy it.",
  prompt: "App token (xapp-…)",
  check: checkIntake,
};

const NEXT = `Both tokens are saved in .env, which only you can read. Next:

  npx buzzbingo start    Then, in a channel, type /invite @buzzbingo and /bingo

Add a second person under Collaborators. Slack uninstalls an app when its last one leaves.

To give the bot its icon, upload this under Basic Information, then Display Information:
${fileURLToPath(new URL("../../assets/icon.png", import.meta.url))}`;

export async function run(args: string[]): Promise<number> {
  // The parser's own error would print a token that was given as an argument.
  if (parseArgs({ args, allowPositionals: true }).positionals.length > 0)
    throw new UsageError(
      "setup takes no arguments: it asks for the tokens, or reads them from a pipe",
    );
  const environment = loadEnvironment();
  const { link } = makeManifest(environment);
  // With no output stream, nothing that is typed is shown.
  const input = createInterface({ input: process.stdin, terminal: process.stdin.isTTY });
  input.on("SIGINT", () => {
    console.error("\nStopped. Nothing was changed.");
    process.exit(130);
  });
  const lines = input[Symbol.asyncIterator]();
  const tokens: Record<string, string> = {};
  try {
    console.log(
      `${link}\n\n1. If you have no app yet, open the link above and create it in your workspace.`,
    );
    for (const wanted of [BOT_TOKEN, APP_TOKEN])
      tokens[wanted.variable] = await askFor(wanted, lines, { ...environment, ...tokens });
    saveToEnvFile(".env", tokens);
  } finally {
    input.close();
  }

  console.log(`\n${NEXT}`);
  for (const [name, token] of Object.entries(tokens)) {
    if ((process.env[name] ?? token) !== token)
      console.error(
        `\nThis shell sets ${name} too, which wins over .env. First run: unset ${name}`,
      );
  }
  return 0;
}

/** Resolves to a token that works. After a wrong one, a person is asked again and a pipe fails. */
async function askFor(
  { variable, step, prompt, check }: typeof BOT_TOKEN,
  lines: AsyncIterator<string>,
  environment: Environment,
): Promise<string> {
  const { isTTY } = process.stdin;
  console.log(`\n${step}`);
  for (;;) {
    if (isTTY) process.stdout.write(`   ${prompt}, hidden as you paste it: `);
    const { done, value: line } = await lines.next();
    if (isTTY) console.log("");
    if (done) throw new CliError(`the input ended before ${variable}, so nothing was changed`);
    if (!line.trim()) continue;
    // People paste a token with its quotes, or with the name of its variable.
    const token = /\bx(?:ox|app)[\w.-]+/.exec(line)?.[0] ?? line;
    try {
      if (variable === BOT_TOKEN.variable && token.startsWith("xapp-"))
        throw new SettingError(
          variable,
          "comes first, and that is the app token: give xoxb-… first",
        );
      console.log(`   ${await check({ ...environment, [variable]: token })}.`);
      return token;
    } catch (error) {
      if (!(isTTY && error instanceof SettingError)) throw error;
      console.error(`   ${error.message}.`);
    }
  }
}
