import { readFileSync, statSync } from "node:fs";
import { parseArgs } from "node:util";
import { LENGTHS, parseLength } from "../core/bingo/length.ts";
import { DEFAULT_PACK, PACK_NAMES, PACKS, packNamed } from "../core/bingo/packs.ts";
import { DEFAULT_SETTINGS, RANGES } from "../core/bingo/rules.ts";
import type { Term } from "../core/bingo/term.ts";
import { quoted } from "../core/excerpt.ts";
import { LIMITS } from "../core/limits.ts";
import type { ReadOptions } from "../core/read-options.ts";
import { replay } from "../core/replay/simulation.ts";
import type { ChatMessage } from "../core/replay/talk.ts";
import { explainParseRefusal, SKIPPED_AS } from "../files/list-problems.ts";
import {
  explainReadError,
  explainRefusal,
  type FileRefusal,
  readingNotes,
} from "../files/refusal.ts";
import { readTranscript } from "../files/transcript.ts";
import { readWordFile } from "../files/word-file.ts";
import { CliError, UsageError } from "./command.ts";
import { COMMON_WORDS } from "./replay/common-words.ts";
import { describeReport } from "./replay/report-text.ts";
import {
  type ExportRefusal,
  findChannels,
  MAX_UNZIPPED_MB,
  readChannel,
} from "./replay/slack-export.ts";

const OPTIONS = {
  pack: { type: "string" },
  words: { type: "string" },
  column: { type: "string" },
  encoding: { type: "string" },
  channel: { type: "string" },
  size: { type: "string", default: "auto" },
  length: { type: "string" },
  diagonals: { type: "boolean", default: false },
  players: { type: "string", default: "8" },
  "per-day": { type: "string" },
  lines: { type: "string", default: "3" },
  rounds: { type: "string", default: "500" },
  seed: { type: "string", default: "replay" },
  standup: { type: "boolean", default: false },
  cold: { type: "boolean", default: false },
  json: { type: "boolean", default: false },
} as const;

const MAX_ROUNDS = 100_000;
const MAX_PER_DAY = 100_000;

export const usage: string = `Usage: buzzbingo replay PATH [options]

Plays a Slack export with simulated players, and reports how rounds would go.
PATH is an export's zip, a folder with an export or a channel in it, one JSON file of messages,
or a meeting's captions or document, which counts as one working day.

Options:
  --pack NAME           One of ${PACK_NAMES.join(", ")} (default ${DEFAULT_PACK})
  --words FILE          Your own list instead: a text, CSV, .xlsx or JSON file
  --column NAME|NUMBER  The column of that file that holds the terms, or all
  --encoding NAME       The encoding of that file or of a meeting, if it is not UTF-8
  --channel NAME        Only this channel of an export
  --size N              Cards of N×N, from ${RANGES.size.min} to ${RANGES.size.max} (default auto: by how many terms are heard)
  --length TIME         How long a round runs, such as 45m, 8h or 3d (default ${DEFAULT_SETTINGS.length})
  --per-day N           Messages in a working day (default 8 for long updates, 15 for chat)
  --lines N             Print N winning lines, drawn at random (default ${OPTIONS.lines.default})
  --diagonals           Diagonals are lines too
  --players N           How many play (default ${OPTIONS.players.default})
  --rounds N            Go through the chat until N rounds are played (default ${OPTIONS.rounds.default})
  --seed TEXT           Another seed gives other cards
  --standup             Regroup the chat as six posts of about 60 words a day, and count days
  --cold                Deal every round as in a new channel without history
  --json                Print the report as JSON

Example: buzzbingo replay my-export --channel standup --words jargon.txt`;

const EXPORT_PROBLEMS: Record<ExportRefusal["reason"], string> = {
  "not-zip": "This zip cannot be read. Download it again, or unzip it and name its folder.",
  "too-large": `The zip unpacks to over ${MAX_UNZIPPED_MB} MB. Unzip the export and name its folder.`,
  "not-json": "This is not valid JSON in UTF-8. Use the files of a Slack export as they came.",
  "not-messages": "This is not a list of Slack messages. Name an export's folder or a day's file.",
};

export function run(args: string[]): number {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [path, ...extra] = positionals;
  if (!path || extra.length > 0) {
    throw new UsageError("Name one Slack export or transcript: buzzbingo replay PATH");
  }
  const { seed, standup, cold } = values;
  const size =
    values.size.toLowerCase() === "auto"
      ? "auto"
      : wholeNumber("size", values.size, RANGES.size.min, RANGES.size.max);
  const length = parseLength(values.length ?? "");
  if (values.length !== undefined && !length) {
    throw new UsageError(
      `--length takes ${LENGTHS.min} to ${LENGTHS.max}, such as 45m, 8h or 3d, not "${values.length}".`,
    );
  }
  const typedPerDay = values["per-day"];
  const perDay =
    typedPerDay === undefined ? undefined : wholeNumber("per-day", typedPerDay, 1, MAX_PER_DAY);
  const lines = wholeNumber("lines", values.lines, 0, MAX_ROUNDS);
  const players = wholeNumber("players", values.players, 1, LIMITS.playersPerRound);
  const rounds = wholeNumber("rounds", values.rounds, 1, MAX_ROUNDS);
  const diagonals = values.diagonals ? "on" : "off";
  const terms = chooseTerms(values);

  const meeting = readMeeting(path, values.encoding);
  const chats = meeting ? [meeting] : readChats(path, values.channel);
  const result = replay(chats, {
    terms,
    size,
    length,
    diagonals,
    players,
    rounds,
    seed,
    standup,
    cold,
    perDay: perDay ?? (standup ? undefined : meeting?.length),
    lines,
    commonWords: new Set(COMMON_WORDS),
  });
  if (!result.ok && result.reason === "list-too-short") {
    const needed = result.size ** 2;
    const smaller = result.size > RANGES.size.min ? ", or use a smaller --size" : "";
    throw new CliError(
      `A ${result.size}×${result.size} card needs ${needed} terms, and the list has ${terms.length}. Add ${needed - terms.length} more${smaller}.`,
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

function chooseTerms(options: ReadOptions & { pack?: string; words?: string }): readonly Term[] {
  const { pack, words, column, encoding } = options;
  if (words !== undefined) {
    if (pack !== undefined) throw new UsageError("Use --pack or --words, not both.");
    return readTerms(words, { column, encoding });
  }
  if (column !== undefined) throw new UsageError("--column needs a file: add --words FILE.");
  const name = packNamed(pack ?? DEFAULT_PACK);
  if (!name) throw new UsageError(`There is no pack "${pack}". Use ${PACK_NAMES.join(", ")}.`);
  return PACKS[name];
}

function readTerms(name: string, options: ReadOptions): readonly Term[] {
  const file = readWordFile({ bytes: fromDisk(name, () => readFileSync(name)), name, ...options });
  if (!file.ok) throw fileError(name, file);
  const { list } = file;
  const skipped = ("skipped" in list ? list.skipped : []).map(
    ({ text, reason }) => `${SKIPPED_AS[reason]}: ${quoted(text)}.`,
  );
  const notes = [...readingNotes(file), ...skipped];
  if (!list.ok)
    throw new CliError([`${name}:`, explainParseRefusal(list), ...notes.slice(0, 3)].join(" "));
  for (const note of notes) console.error(`${name}: ${note}`);
  return list.terms;
}

/** Returns undefined for a folder, a zip and JSON, which are read as a Slack export. */
function readMeeting(path: string, encoding?: string): ChatMessage[] | undefined {
  if (/\.(?:zip|json)$/i.test(path) || !fromDisk(path, () => statSync(path)).isFile())
    return undefined;
  const bytes = fromDisk(path, () => readFileSync(path));
  const read = readTranscript({ bytes, name: path, encoding });
  if (!read.ok) throw fileError(path, read);
  return read.turns.map((turn) => ({
    speaker: turn[0].speaker ?? "",
    text: turn.map(({ text }) => text).join(" "),
  }));
}

function fileError(name: string, refusal: FileRefusal): CliError {
  return new CliError(
    `${name}: ${explainRefusal(refusal).replace(/(column|encoding)=/g, "--$1 ")}`,
  );
}

function readChats(path: string, only: string | undefined): ChatMessage[][] {
  const { channels } = accept(fromDisk(path, () => findChannels(path)));
  if (channels.length === 0) {
    throw new CliError(
      `${path}: No day files such as 2025-01-31.json here. Name a Slack export's zip or folder, or one JSON file.`,
    );
  }
  const wanted = only?.replace(/^#/, "").toLowerCase();
  const chosen = channels.filter(({ name }) => !wanted || name.toLowerCase() === wanted);
  if (chosen.length === 0) {
    const names = channels.map(({ name }) => name).join(", ");
    throw new CliError(`${path}: There is no channel "${only}". It has ${names}.`);
  }
  return chosen.map((channel) => accept(fromDisk(path, () => readChannel(channel))).messages);
}

function accept<T extends { ok: true }>(read: T | ExportRefusal): T {
  if (!read.ok) throw new CliError(`${read.file}: ${EXPORT_PROBLEMS[read.reason]}`);
  return read;
}

function fromDisk<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new CliError(`${path}: ${explainReadError(error)}`);
  }
}
