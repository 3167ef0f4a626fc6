import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { DEFAULT_PACK, PACK_NAMES, PACKS } from "../core/bingo/packs.ts";
import { DEFAULT_RULES, RANGES } from "../core/bingo/rules.ts";
import type { Term } from "../core/bingo/term.ts";
import { parseTerms, SPELLINGS_PER_TERM, type TermsRefusal } from "../core/bingo/word-list.ts";
import { LIMITS } from "../core/limits.ts";
import { replay } from "../core/replay/simulation.ts";
import type { ChatMessage } from "../core/replay/talk.ts";
import { explainReadError, explainRefusal } from "../files/refusal.ts";
import { readWordFile } from "../files/word-file.ts";
import { CliError, UsageError } from "./command.ts";
import { describeReport } from "./replay/report-text.ts";
import { type ExportRefusal, findChannels, readChannel } from "./replay/slack-export.ts";

const OPTIONS = {
  pack: { type: "string" },
  words: { type: "string" },
  column: { type: "string" },
  channel: { type: "string" },
  size: { type: "string", default: String(DEFAULT_RULES.size) },
  diagonals: { type: "boolean", default: false },
  players: { type: "string", default: "6" },
  rounds: { type: "string", default: "500" },
  seed: { type: "string", default: "replay" },
  standup: { type: "boolean", default: false },
  cold: { type: "boolean", default: false },
  json: { type: "boolean", default: false },
} as const;

const MAX_ROUNDS = 100_000;

export const usage: string = `Usage: buzzbingo replay PATH [options]

Plays a Slack export with simulated players, and reports how rounds would go, beside cards
dealt uniformly. PATH is an unzipped export, one channel's folder, or one JSON file of messages.

Options:
  --pack NAME           One of ${PACK_NAMES.join(", ")} (default ${DEFAULT_PACK})
  --words FILE          Your own list instead: a text or CSV file
  --column NAME|NUMBER  The column of that file that holds the terms
  --channel NAME        Only this channel of an export
  --size N              Cards of N×N, from ${RANGES.size.min} to ${RANGES.size.max} (default ${OPTIONS.size.default})
  --diagonals           Diagonals are lines too
  --players N           How many play (default ${OPTIONS.players.default})
  --rounds N            Go through the chat until N rounds are played (default ${OPTIONS.rounds.default})
  --seed TEXT           Another seed gives other cards
  --standup             Regroup the chat as six posts of about 60 words a day, and count days
  --cold                Deal every round as in a new channel without history
  --json                Print the report as JSON

Example: buzzbingo replay my-export --channel standup --words jargon.txt`;

const EXPORT_PROBLEMS: Record<ExportRefusal["reason"], string> = {
  zipped: "Unzip the export first, and name its folder.",
  "not-json": "This is not valid JSON. Use the files of a Slack export as they came.",
  "not-messages": "This is not a list of Slack messages. Name an export's folder or a day's file.",
};

export function run(args: string[]): number {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [path, ...extra] = positionals;
  if (!path || extra.length > 0) {
    throw new UsageError("Name one Slack export: buzzbingo replay PATH");
  }
  const { seed, standup, cold } = values;
  const size = wholeNumber("size", values.size, RANGES.size.min, RANGES.size.max);
  const players = wholeNumber("players", values.players, 1, LIMITS.playersPerRound);
  const rounds = wholeNumber("rounds", values.rounds, 1, MAX_ROUNDS);
  const rules = { ...DEFAULT_RULES, size, diagonals: values.diagonals ? "on" : "off" } as const;
  const terms = chooseTerms(values);

  const chats = readChats(path, values.channel);
  const result = replay(chats, { terms, rules, players, rounds, seed, standup, cold });
  if (!result.ok && result.reason === "list-too-short") {
    throw new CliError(
      `A ${size}×${size} card needs ${result.needed} terms, and the list has ${terms.length}. Add ${result.needed - terms.length} more, or use a smaller --size.`,
    );
  }
  if (!result.ok) {
    const lack = standup ? "Too little talk for one day of stand-up" : "No messages by people";
    throw new CliError(`${path}: ${lack}. Export more days, or another channel.`);
  }
  const { report } = result;
  console.log(values.json ? JSON.stringify(report, null, 2) : describeReport(report).join("\n"));
  return 0;
}

function wholeNumber(option: string, typed: string, min: number, max: number): number {
  const value = Number(typed);
  if (/^\d+$/.test(typed) && value >= min && value <= max) return value;
  throw new UsageError(`--${option} takes a whole number from ${min} to ${max}, not "${typed}".`);
}

function chooseTerms(options: { pack?: string; words?: string; column?: string }): readonly Term[] {
  const { pack, words, column } = options;
  if (words !== undefined) {
    if (pack !== undefined) throw new UsageError("Use --pack or --words, not both.");
    return readTerms(words, column);
  }
  if (column !== undefined) throw new UsageError("--column needs a file: add --words FILE.");
  const name = PACK_NAMES.find((known) => known === (pack ?? DEFAULT_PACK).toLowerCase());
  if (!name) throw new UsageError(`There is no pack "${pack}". Use ${PACK_NAMES.join(", ")}.`);
  return PACKS[name];
}

function readTerms(name: string, column: string | undefined): readonly Term[] {
  const file = readWordFile({ bytes: fromDisk(name, () => readFileSync(name)), name, column });
  if (!file.ok) throw new CliError(`${name}: ${explainRefusal(file)}`);
  const parsed = parseTerms(file.entries.join("\n"));
  if (!parsed.ok) throw new CliError(`${name}: ${explainTerms(parsed)}`);
  return parsed.terms;
}

function explainTerms(refusal: TermsRefusal): string {
  switch (refusal.reason) {
    case "no-terms":
      return "There are no terms in it. Put one on each line.";
    case "too-many-terms":
      return `It has ${refusal.count} terms. Keep at most ${LIMITS.termsPerList}.`;
    case "term-too-long":
      return `"${refusal.term}" is too long. Keep a term to ${LIMITS.termLength} characters.`;
    case "too-many-spellings":
      return `"${refusal.term}" has too many spellings. Keep at most ${SPELLINGS_PER_TERM}.`;
    case "unhearable":
      return `"${refusal.term}" has no word that could be heard. Remove it.`;
  }
}

function readChats(path: string, only: string | undefined): ChatMessage[][] {
  const channels = fromDisk(path, () => findChannels(path));
  if (channels.length === 0) {
    throw new CliError(
      `${path}: No day files such as 2025-01-31.json here. Name an unzipped Slack export, or one JSON file.`,
    );
  }
  const chosen = channels.filter(({ name }) => !only || name === only.replace(/^#/, ""));
  if (chosen.length === 0) {
    const names = channels.map(({ name }) => name).join(", ");
    throw new CliError(`${path}: There is no channel "${only}". It has ${names}.`);
  }
  return chosen.map((channel) => {
    const read = fromDisk(path, () => readChannel(channel));
    if (!read.ok) throw new CliError(`${read.file}: ${EXPORT_PROBLEMS[read.reason]}`);
    return read.messages;
  });
}

function fromDisk<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new CliError(`${path}: ${explainReadError(error)}`);
  }
}
