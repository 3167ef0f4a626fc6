import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { type BlooperOptions, parseBlooperOptions } from "../core/blooper/blooper-options.ts";
import { PatternIndex } from "../core/blooper/pattern-index.ts";
import { type Provenance, readEntries } from "../files/reader.ts";
import { explainReadError, explainRefusal } from "../files/refusal.ts";
import { CliError, UsageError } from "./command.ts";

export const usage: string = `Usage: buzzbingo blooper [FILE] [options]

Groups the lines of a text file, or one column of a CSV or TSV file, that differ only in
their vowels. Reads standard input when FILE is - or missing.

Options (length=N works as well as --length N):
  --length N            Keep patterns of at least N characters (default 1)
  --occurrences N       Keep patterns with at least N different sentences (default 1)
  --column NAME|NUMBER  Read this column; standard input is a table only with this option
  --json                Print one object, from pattern to sorted sentences

Example: buzzbingo blooper guesses.txt --occurrences 2`;

const STANDARD_INPUT = "-";
const CHUNK_LENGTH = 65_536;

export async function run(args: string[]): Promise<number> {
  const parsed = parseBlooperOptions(args.filter((arg) => !isJsonFlag(arg)));
  if (!parsed.ok) throw new UsageError(escapeControls(explainRefusal(parsed)));
  const { options, words } = parsed;
  const name = chooseFile(words);

  const read = readEntries({ bytes: await readInput(name), name, column: options.column });
  if (!read.ok) throw fileError(name, explainRefusal(read));

  const index = new PatternIndex(read.text);
  await print(args.some(isJsonFlag) ? asJson(index, options) : asText(index, options, read));
  return 0;
}

function isJsonFlag(arg: string): boolean {
  return arg.toLowerCase() === "--json";
}

function chooseFile(words: readonly string[]): string {
  if (words.length > 1) {
    throw new UsageError(
      escapeControls(`Name one file, not ${words.length}: ${words.join(", ")}.`),
    );
  }
  if (words.length === 0 && process.stdin.isTTY) {
    throw new UsageError("Name a file, or pipe text in: buzzbingo blooper guesses.txt");
  }
  return words[0] ?? STANDARD_INPUT;
}

async function readInput(name: string): Promise<Uint8Array> {
  try {
    return await (name === STANDARD_INPUT ? buffer(process.stdin) : readFile(name));
  } catch (error) {
    throw fileError(name, explainReadError(error));
  }
}

function fileError(name: string, explanation: string): CliError {
  const source = name === STANDARD_INPUT ? "standard input" : name;
  return new CliError(escapeControls(`${source}: ${explanation}`));
}

/** Written as text, since an object would reorder numeric keys and swallow `__proto__`. */
function* asJson(index: PatternIndex, options: BlooperOptions): Generator<string> {
  let separator = "";
  yield "{";
  for (const group of index.largestGroups(options)) {
    const sentences = JSON.stringify([...index.sentencesOf(group)].sort());
    yield `${separator}\n  ${JSON.stringify(index.patternOf(group))}: ${sentences}`;
    separator = ",";
  }
  yield separator ? "\n}\n" : "}\n";
}

function* asText(
  index: PatternIndex,
  options: BlooperOptions,
  read: Provenance,
): Generator<string> {
  let groupCount = 0;
  for (const group of index.largestGroups(options)) {
    groupCount++;
    yield `${escapeControls(index.patternOf(group))}  (${index.sizeOf(group)})\n`;
    for (const sentence of [...index.sentencesOf(group)].sort())
      yield `  ${escapeControls(sentence)}\n`;
    yield "\n";
  }
  const counts = [
    count(index.lineCount, "line"),
    count(index.patternCount, "pattern"),
    count(groupCount, "group"),
  ];
  yield `${counts.join(", ")}${escapeControls(describeColumn(read))}\n`;
}

function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en-US")} ${noun}${amount === 1 ? "" : "s"}`;
}

function describeColumn({ column, headerSkipped }: Provenance): string {
  if (!column) return "";
  const name = column.name ? ` "${column.name}"` : "";
  return ` (column ${column.number}${name}, ${headerSkipped ? "header row skipped" : "no header row"})`;
}

/** Spells out the characters with which a file could drive the terminal or reorder its text. */
function escapeControls(text: string): string {
  return text.replace(
    /(?!\t)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

async function print(pieces: Iterable<string>): Promise<void> {
  try {
    await pipeline(inChunks(pieces), process.stdout, { end: false });
  } catch (error) {
    // A reader such as `head` has seen enough.
    if ((error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
  }
}

function* inChunks(pieces: Iterable<string>): Generator<string> {
  let chunk = "";
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}
