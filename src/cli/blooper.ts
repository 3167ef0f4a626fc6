import { createReadStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { BLOOPER_OPTIONS } from "../core/blooper/blooper-options.ts";
import { PatternIndex } from "../core/blooper/pattern-index.ts";
import { explainOptionRefusal, FLAG } from "../core/options.ts";
import { readAtMost, TOO_LONG } from "../files/decode.ts";
import { groupsCsv } from "../files/groups-csv.ts";
import { type Provenance, readEntries } from "../files/reader.ts";
import { explainReadError, explainRefusal, readingNotes } from "../files/refusal.ts";
import { count } from "../slack/wording.ts";
import { CliError, UsageError } from "./command.ts";
import { parseArguments } from "./options.ts";

export const usage: string = `Usage: buzzbingo blooper [FILE] [options]

Groups the lines of a text file, or one column of a CSV, TSV or .xlsx file, that differ only
in their vowels. Reads standard input when FILE is - or missing.

Options (length=N works as well as --length N):
  --length N            Keep patterns of at least N characters (default 1)
  --occurrences N       Keep patterns with at least N different sentences (default 1)
  --ignore LIST         Also ignore case,accents,punctuation,spaces; or all
  --like SENTENCE       Keep only what fits this sentence's pattern
  --sort ORDER          largest group first (default), or longest pattern first
  --column NAME|NUMBER  Read this column; standard input is a table only with this option
  --sheet NAME|NUMBER   Read this sheet of a workbook (default: the first with any text)
  --encoding NAME       The encoding of a file that is not UTF-8, such as windows-1252
  --json                Print one object, from pattern to sorted sentences
  --csv                 Print a row for each sentence, with its line numbers and count

Example: buzzbingo blooper guesses.txt --occurrences 2 --ignore all`;

const OPTIONS = {
  ...BLOOPER_OPTIONS,
  json: { ...FLAG, example: "--json" },
  csv: { ...FLAG, example: "--csv" },
};
const STANDARD_INPUT = "-";
const CHUNK_LENGTH = 65_536;

export async function run(args: string[]): Promise<number> {
  const parsed = parseArguments(args, OPTIONS);
  if (!parsed.ok) throw new UsageError(escapeControls(explainOptionRefusal(parsed)));
  const { options, words } = parsed;
  if (options.json && options.csv) throw new UsageError("Choose --json or --csv, not both.");
  const name = chooseFile(words);

  const input = name === STANDARD_INPUT ? process.stdin : createReadStream(name);
  const bytes = await readAtMost(input, TOO_LONG.limitBytes).catch((error: unknown) => {
    throw fileError(name, explainReadError(error));
  });
  const read = bytes ? readEntries({ ...options, bytes, name }) : TOO_LONG;
  if (!read.ok) throw fileError(name, explainRefusal(read));

  const index = new PatternIndex(read.text, options.ignore);
  const groups = index.groups({ ...options, sort: options.sort ?? "largest" });
  const text = options.json ? asJson(index, groups) : asText(index, groups, read);
  await pipeline(options.csv ? groupsCsv(index, groups) : inChunks(text), process.stdout, {
    end: false,
  });
  for (const note of readingNotes(read)) process.stderr.write(`${escapeControls(note)}\n`);
  return 0;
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

function fileError(name: string, explanation: string): CliError {
  const source = name === STANDARD_INPUT ? "standard input" : name;
  return new CliError(escapeControls(`${source}: ${explanation}`));
}

/** Written as text, since an object would reorder numeric keys and swallow `__proto__`. */
function* asJson(index: PatternIndex, groups: Iterable<number>): Generator<string> {
  let separator = "";
  yield "{";
  for (const group of groups) {
    const sentences = JSON.stringify(index.textsOf(group).sort());
    yield `${separator}\n  ${JSON.stringify(index.patternOf(group))}: ${sentences}`;
    separator = ",";
  }
  yield separator ? "\n}\n" : "}\n";
}

function* asText(
  index: PatternIndex,
  groups: Iterable<number>,
  read: Provenance,
): Generator<string> {
  let groupCount = 0;
  for (const group of groups) {
    groupCount++;
    yield `${escapeControls(index.patternOf(group))}  (${index.sizeOf(group)})\n`;
    const lines = Array.from(index.sentencesOf(group), (sentence) => {
      const copies = index.countOf(sentence);
      return index.textOf(sentence) + (copies > 1 ? `  (${count(copies, "time")})` : "");
    });
    for (const line of lines.sort()) yield `  ${escapeControls(line)}\n`;
    yield "\n";
  }
  const counts = [
    count(index.lineCount, "line"),
    count(index.patternCount, "pattern"),
    count(groupCount, "group"),
    ...(index.duplicateCount > 0 ? [count(index.duplicateCount, "exact duplicate")] : []),
  ];
  yield `${counts.join(", ")}${escapeControls(describeColumn(read))}\n`;
}

function describeColumn({ sheet, column, headerSkipped }: Provenance): string {
  if (!column) return "";
  const name = column.name ? ` "${column.name}"` : "";
  return ` (${sheet ? `sheet "${sheet.name}", ` : ""}column ${column.number}${name}, ${headerSkipped ? "header row skipped" : "no header row"})`;
}

/** Spells out the characters with which a file could drive the terminal or reorder its text. */
function escapeControls(text: string): string {
  return text.replace(
    /(?!\t)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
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
