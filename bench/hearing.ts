// Run with: node --expose-gc --import tsx bench/hearing.ts
import { availableParallelism } from "node:os";
import seedrandom from "seedrandom";
import { PACKS } from "../src/core/bingo/packs.ts";
import { COMMON_WORDS } from "../src/core/hearing/english/word-sets.ts";
import { createMatcher, type Matcher } from "../src/core/hearing/matcher.ts";
import { LIMITS } from "../src/core/limits.ts";
import { proseOf } from "../src/slack/markup.ts";

const MESSAGE_LENGTH = 120;
const LONGEST_MESSAGE = 40_000;
const RUNS = 5;

const random = seedrandom("hearing.");
const pick = (items: readonly string[]): string => items[Math.floor(random() * items.length)] ?? "";
const times = <T>(count: number, make: () => T): T[] => Array.from({ length: count }, make);

const SYLLABLES = "ba con de fi gra in lo ment ne or pro qui ra sta ter u ver".split(" ");
const FILLERS = "the a to and of I we is it that for on with this was in you".split(" ");
const ENDINGS = ["", "", "", "", "", "", "s", "s", "ed", "ing"];
const MARKUP = ["<@U024BE7LH>", ":tada:", "`npm test`", "<https://x.test/a|the plan>", "*now*"];
const coinWord = (): string => times(2 + Math.floor(random() * 3), () => pick(SYLLABLES)).join("");
const vocabulary = [...COMMON_WORDS, ...times(9_000, coinWord)];
const anyWord = (): string => pick(vocabulary);
/** Zipf's law, as in any real language: a word's frequency falls with its rank. */
const likelyWord = (): string => vocabulary[Math.floor(vocabulary.length ** random()) - 1] ?? "";

function fill(length: number, next: () => string): string {
  const words: string[] = [];
  for (let used = 0; used <= length; used += (words.at(-1)?.length ?? 0) + 1) words.push(next());
  return words.join(" ").slice(0, length);
}

function chatWord(word: () => string = likelyWord): string {
  const roll = random();
  if (roll < 0.03) return pick(MARKUP);
  if (roll < 0.45) return pick(FILLERS);
  return word() + pick(ENDINGS) + (roll > 0.88 ? pick([",", "."]) : "");
}

/** Processor time, the collector's threads included, so that a busy machine distorts less. */
function medianMs(work: () => void): number {
  const runs = times(RUNS, (): number => {
    const start = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  });
  return runs.sort((a, b) => a - b)[Math.floor(RUNS / 2)] ?? Number.NaN;
}

function heapMb(): number {
  globalThis.gc?.();
  return process.memoryUsage().heapUsed / 2 ** 20;
}

function build(name: string, makeTerm: () => string): Matcher {
  const terms = times(LIMITS.termsPerList, () => ({ text: makeTerm() }));
  const ms = medianMs(() => createMatcher(terms));
  const before = heapMb();
  const matcher = createMatcher(terms);
  console.log(`  ${name}: ${ms.toFixed(0)} ms, ${(heapMb() - before).toFixed(1)} MB`);
  return matcher;
}

function throughput(name: string, matcher: Matcher, nextWord: () => string): void {
  // Through JSON, so that the strings are laid out in memory as those from Slack are.
  const messages: string[] = JSON.parse(
    JSON.stringify(times(30_000, () => fill(MESSAGE_LENGTH, nextWord))),
  );
  let heard = 0;
  const ms = medianMs(() => {
    heard = 0;
    for (const message of messages) heard += matcher.hear(proseOf(message)).hits.length;
  });
  const rate = Math.round((messages.length / ms) * 1000).toLocaleString("en");
  console.log(`  ${name}: ${rate} messages/s, ${(heard / messages.length).toFixed(1)} terms each`);
}

function scaling(name: string, matcher: Matcher, unit: string): void {
  const [short = 0, long = 0] = [LONGEST_MESSAGE / 10, LONGEST_MESSAGE].map((length) => {
    const message = unit.repeat(Math.ceil(length / unit.length)).slice(0, length);
    return medianMs(() => matcher.hear(proseOf(message)));
  });
  console.log(`  ${name}: ${short.toFixed(2)} ms, ${long.toFixed(2)} ms`);
}

console.log(
  `Node ${process.version}, ${availableParallelism()} cores, processor time, median of ${RUNS} runs`,
);

console.log(`Building ${LIMITS.termsPerList} terms`);
const usual = build("one to three words", () =>
  times(1 + Math.floor(random() * 3), anyWord).join(" "),
);
build("60 characters each", () => fill(LIMITS.termLength, anyWord));
const formsOfBe = (): string => pick(["be", "am", "is", "are", "was"]);
const tangled = build("60 characters, all forms of one verb", () =>
  fill(LIMITS.termLength, formsOfBe),
);

console.log(`Messages of ${MESSAGE_LENGTH} characters at ${LIMITS.termsPerList} terms`);
throughput("chat with markup", usual, chatWord);
const cliches = createMatcher(PACKS.cliches);
throughput("the same, against the cliches pack instead", cliches, chatWord);
throughput("the same with accents, curly quotes and emoji", usual, () =>
  random() < 0.1 ? pick(["café", "it’s", "naïve", "🎉"]) : chatWord(),
);
throughput("every word equally likely", usual, () => chatWord(anyWord));
throughput(
  "chat, against terms that all end in a star",
  createMatcher(times(LIMITS.termsPerList, () => ({ text: `${coinWord()}*` }))),
  chatWord,
);
const hanWord = (): string =>
  times(2, () => String.fromCodePoint(0x4e00 + Math.floor(random() * 3_000))).join("");
throughput(
  "Chinese characters",
  createMatcher(times(LIMITS.termsPerList, () => ({ text: hanWord() }))),
  () => times(6, hanWord).join(""),
);

console.log(`One message of ${LONGEST_MESSAGE / 10} characters, and of ${LONGEST_MESSAGE}`);
scaling("chat", usual, fill(LONGEST_MESSAGE, chatWord));
for (const unit of [
  "a",
  "a-",
  "a.",
  "a'",
  "a@",
  "<a:",
  "<a:|a.",
  ":a",
  "`",
  "```a",
  "&",
  "_",
  "a/",
  "*a:\n",
]) {
  scaling(`${unit} repeated`, usual, unit);
}
scaling("labels, against the cliches", cliches, "*Next steps:*\n");
scaling("paths, against the cliches", cliches, "/synergy.a");
scaling("combining marks", usual, "\u0301\u0323");
scaling("a ligature of 18 letters", usual, "\ufdfa");
scaling(
  "one spelling that every term shares",
  createMatcher(times(LIMITS.termsPerList, () => ({ text: "go" }))),
  "go ",
);
scaling("near misses without spaces", createMatcher([{ text: "ログ" }]), "ブログ");
scaling("forms of one verb, in the list of them", tangled, fill(LONGEST_MESSAGE, formsOfBe));
