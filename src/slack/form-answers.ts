import { labelLengths } from "../core/hearing/labels.ts";

/** A piece of an app's post in Slack's markup. The post's layout may already tell what it is. */
export interface Passage {
  readonly role: "title" | "answer" | "unknown";
  readonly text: string;
}

interface Line {
  readonly kind: "title" | "question" | "statement" | "answer";
  readonly text: string;
  /** The start of the text, if that names a field. */
  readonly label?: string | undefined;
}

export interface Form {
  readonly titles: readonly string[];
  readonly answers: readonly string[];
}

const DECORATION = /<[@#!][^<>]*>|:[\w+'-]{1,100}:|&gt;|\ufe0f|[\p{Extended_Pictographic}_•]/gu;
const MENTION = "<@[^<>]{1,80}>";
const UPDATE = String.raw`\b(?:update|report|check-in|stand-?up|answers?|response|submission)\b`;
/** Such as "*Ada* posted an update for *Daily sync*". */
const HEADING = new RegExp(
  String.raw`^(\*[^*]{1,80}\*|${MENTION}) (?:has |just )?(?:posted|submitted|shared) (?:an?|their|his|her) (?:\S{1,20} )?${UPDATE}`,
  "i",
);
/** An answer can be worded like these too, so only a post's first line is taken for one. */
const FIRST_LINE_HEADINGS = [
  HEADING,
  /^([^*<>]{3,80}) posted an update for /,
  // "Daily stand-up from @ada", and "Here is @ada's update".
  new RegExp(String.raw`^(?:\S{1,20} ){0,2}\W?${UPDATE}\W? (?:from|by|for) (${MENTION})\W*$`, "i"),
  new RegExp(String.raw`^[^<>]{0,20}(${MENTION})['’]s [^<>]{0,40}${UPDATE}\W*$`, "i"),
];
/** A workflow may give its author on a line of its own, anywhere in the post. */
const BYLINE = new RegExp(
  String.raw`^[*_ ]{0,3}(?:submitted|posted|sent|answered) by[*_:\s]{1,5}(${MENTION})[*_. ]{0,3}$`,
  "gim",
);
const QUESTION = /[?？؟][*)]*(?: \([^()]*\))?:?$|^[^:]{1,40}:$/;
const LEADING_QUESTION = /^(?:what|which|how|any|anything|(?:do|did|are) you|is there)\b[^?.]*\? /i;
const WORD_OR_MARKUP = /<[^<>]*>|&\w+;|:[\w+'-]{1,100}:|[\p{L}\p{M}\p{N}]+/gu;

/** Separates what an app asks, which is the same every day, from what somebody answered. */
export function readForm(passages: readonly Passage[]): Form {
  const lines = passages.flatMap(linesOf);
  const titles: string[] = [];
  const answers: string[] = [];
  let awaitingAnswer = false;
  let asksInPlainText = false;
  lines.forEach(({ kind, text, label }, at) => {
    const answered = lines[at + 1]?.kind === "statement";
    // An answer can be a question too: "Could someone review this?"
    const isAnswerDue = awaitingAnswer || (answers.length > 0 && !asksInPlainText);
    const prompts = kind === "question" && (answered || !isAnswerDue);
    asksInPlainText ||= prompts;
    const isHeading = at === 0 && kind !== "answer" && authorIn(text) !== undefined;
    awaitingAnswer = prompts || isHeading || kind === "title";
    if (awaitingAnswer) {
      titles.push(text);
      return;
    }
    if (label) titles.push(label);
    answers.push(text.slice(label?.length));
  });
  return { titles, answers };
}

/** The name or the mention with which a post's first line says whose update it is. */
export function authorIn(text: string): string | undefined {
  const [line = ""] = text.split("\n", 1);
  const authors = FIRST_LINE_HEADINGS.map((heading) => heading.exec(line.trim())?.[1]);
  return authors.find(Boolean)?.replaceAll("*", "");
}

/** The mention in each line such as "Submitted by @ada". */
export function bylinesIn(passages: readonly Passage[]): string[] {
  const whole = passages.map(({ text }) => text).join("\n");
  return [...whole.matchAll(BYLINE)].flatMap(([, mention]) => mention ?? []);
}

/** What a fallback text, written for notifications, says beyond the form that it stands for. */
export function beyondForm(fallback: string, { titles, answers }: Form): string {
  const shown = new Set([...titles, ...answers].flatMap(wordsOf));
  const titleWords = new Set(titles.flatMap(wordsOf));
  return readForm([{ role: "unknown", text: fallback }])
    .answers.filter((line) => wordsOf(line).some((word) => !shown.has(word)))
    .map((line) =>
      line.replace(WORD_OR_MARKUP, (word) => (titleWords.has(word.toLowerCase()) ? "…" : word)),
    )
    .join("\n");
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(WORD_OR_MARKUP) ?? [];
}

function linesOf({ role, text }: Passage): Line[] {
  // A code block goes first, so that dropping one of its lines cannot turn the rest into prose.
  const lines = text
    .replace(/```[\s\S]*?```/g, "`code`")
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "");
  if (role !== "unknown") return lines.map((line) => ({ kind: role, text: line }));
  // Blanks of the same length keep each label's end in its place.
  const bare = lines.map((line) => line.replace(DECORATION, (found) => " ".repeat(found.length)));
  const lengths = labelLengths(bare, true);
  return lines.map((line, at) => lineOf(line, bare[at] ?? "", lengths[at] ?? 0));
}

function lineOf(text: string, bare: string, labelLength: number): Line {
  if (HEADING.test(text) || (labelLength > 0 && bare.slice(labelLength).trim() === ""))
    return { kind: "title", text };
  if (labelLength > 0) return { kind: "statement", text, label: text.slice(0, labelLength) };
  const kind = QUESTION.test(bare.trim()) ? "question" : "statement";
  return { kind, text, label: LEADING_QUESTION.exec(text)?.[0] };
}
