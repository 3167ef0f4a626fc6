// Meeting transcripts: WebVTT, SRT, and the text that Otter and Google Meet export.

import { LIMITS } from "../core/limits.ts";
import type { Refusal, Success } from "../core/result.ts";
import { withLineFeeds } from "../core/text-lines.ts";
import { cleanText } from "../core/unicode.ts";
import { type DecodeRefusal, decodeText, type EncodingGuess } from "./decode.ts";

/** What one speaker says until another speaks. Join the cues with spaces, since they split phrases. */
export interface Turn {
  /** As the transcript spells it. Null if it names nobody. */
  readonly speaker: string | null;
  /** `seconds` is the time into the meeting. */
  readonly cues: readonly { readonly seconds: number; readonly text: string }[];
}

export type TranscriptRefusal = DecodeRefusal | Refusal<"no-transcript">;

/** A line of speech. Without a `speaker`, the last one goes on. */
interface Line {
  readonly speaker?: string | null | undefined;
  readonly seconds: number;
  readonly text: string;
}

const TIME = String.raw`(\d{1,3}(?::\d\d?){1,2})`;
const CUE_TIMING = new RegExp(String.raw`^${TIME}(?:[.,]\d{1,7})? {0,9}--> {0,9}\d`);
const VOICE = /^<v(?:\.[^\s<>]{1,80})?\s([^<>]{0,200})>/;
const TAG = /<\/?[a-z\d][^<>]{0,300}>|\{\\[^{}]{0,80}\}/gi;
const ENTITY = /&(?:#(\d{1,6})|#x([\da-f]{1,5})|(amp|lt|gt|quot|apos|nbsp|lrm|rlm));/gi;
const ENTITIES: Readonly<Record<string, string>> = {
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  apos: "'",
  nbsp: " ",
};

const MARKDOWN = /^#{1,6} |\{#[^{}]{0,80}\}$|\*|\\(?=\p{P})/gu;
const TIME_LINE = new RegExp(String.raw`^(?:(\S.{0,79}?)(\s{1,9}))?${TIME}$`);
const FOOTER =
  /^(?:(?:transcription|meeting) ended after \d|transcribed by |this editable transcript)/i;
/** Without names, only an early first time tells a transcript from an agenda. */
const LATEST_NAMELESS_START = 300;

const LABEL = /^(?:>> ?)?([^:：]{1,80})(?::(?:\s|$)|：)/;
const LOWER_CASE_WORD = /(?:^|\s)(?!(?:van|von|de[lnr]?|d[aiu]|dos|l[ae]|bin|al)\s)\p{Ll}/u;

export function readTranscript({
  bytes,
  encoding,
}: {
  readonly bytes: Uint8Array;
  readonly encoding?: string | undefined;
}): Success<{ turns: Turn[]; guess: EncodingGuess | undefined }> | TranscriptRefusal {
  const limitBytes = LIMITS.transcriptBytes;
  if (bytes.length > limitBytes) return { ok: false, reason: "too-large", limitBytes };
  const decoded = decodeText(bytes, encoding);
  if (!decoded.ok) return decoded;
  const turns = parseTranscript(decoded.text);
  if (turns.length === 0) return { ok: false, reason: "no-transcript" };
  return { ok: true, turns, guess: decoded.guess };
}

/** Empty if the text is no transcript. Its content decides, since any of them may be named `.txt`. */
export function parseTranscript(text: string): Turn[] {
  const rows = withLineFeeds(cleanText(text))
    .split("\n")
    .map((row) => row.trim());
  const lines = rows.some((row) => CUE_TIMING.test(row)) ? readCues(rows) : readDocument(rows);
  const turns: { speaker: string | null; cues: Turn["cues"][number][] }[] = [];
  let speaker: string | null = null;
  for (const line of lines) {
    if (line.speaker !== undefined) speaker = line.speaker;
    if (line.text === "") continue;
    if (turns.at(-1)?.speaker !== speaker) turns.push({ speaker, cues: [] });
    turns.at(-1)?.cues.push({ seconds: line.seconds, text: line.text });
  }
  return turns;
}

/** WebVTT and SRT. Whatever is outside a cue, such as a header, a note or a cue's id, is skipped. */
function readCues(rows: readonly string[]): Line[] {
  const lines: (Line & { opensCue: boolean })[] = [];
  let seconds: number | undefined;
  rows.forEach((row, at) => {
    const [, time] = CUE_TIMING.exec(row) ?? [];
    if (time || row === "") seconds = time ? toSeconds(time) : undefined;
    const isCueNumber = /^\d+$/.test(row) && CUE_TIMING.test(rows[at + 1] ?? "");
    if (time || isCueNumber || seconds === undefined) return;
    for (const part of row.split(/(?=<v[ .])/)) {
      const voice = VOICE.exec(part)?.[1];
      const speaker = voice === undefined ? undefined : withoutMarkup(voice) || null;
      const opensCue = CUE_TIMING.test(rows[at - 1] ?? "");
      lines.push({ speaker, seconds, text: withoutMarkup(part), opensCue });
    }
  });
  if (lines.some(({ speaker }) => speaker)) return lines;
  // Zoom names the speaker of nearly every cue, by whatever name they typed.
  const isZoom = areMostLabelled(lines.filter(({ opensCue }) => opensCue));
  return lines.map((line) => splitLabel(line, isZoom && line.opensCue));
}

function withoutMarkup(text: string): string {
  return text
    .replace(TAG, "")
    .replace(/^- /, "")
    .replace(ENTITY, (_, decimal?: string, hex?: string, name?: string) =>
      name
        ? (ENTITIES[name.toLowerCase()] ?? "")
        : String.fromCodePoint(Number(decimal ?? `0x${hex}`)),
    )
    .trim();
}

/** Otter puts `Name  33:10` above each paragraph. Meet has `Name: words`, with bare times between. */
function readDocument(allRows: readonly string[]): Line[] {
  const plain = allRows.map((row) => row.replace(MARKDOWN, "").trim()).filter(Boolean);
  const footer = plain.findIndex((row) => FOOTER.test(row));
  const rows = footer < 0 ? plain : plain.slice(0, footer);
  const headings = rows.map(parseHeading);
  // The title and the list of attendees come first, and are not speech.
  const title = rows.findIndex((row) => /^transcript$/i.test(row));
  const firstHeading = headings.findIndex(Boolean);
  if (title < 0 && firstHeading < 0 && footer < 0) return [];

  const lines: Line[] = [];
  let heading: ReturnType<typeof parseHeading>;
  rows.forEach((text, at) => {
    heading = headings[at] ?? heading;
    if (!headings[at] && at > title)
      lines.push({ speaker: heading?.speaker, seconds: heading?.seconds ?? 0, text });
  });
  const timed = lines.filter(({ speaker }) => speaker !== undefined);
  const named = headings.filter((one) => one?.speaker).length;
  if (named === 0 && areMostLabelled(timed.length > 0 ? timed : lines)) {
    // Meet's older exports give their first time after five minutes of talk.
    const talk = headings[firstHeading]?.seconds === 0 ? timed : lines;
    const spoken = talk.map((line) => splitLabel({ ...line, speaker: undefined }, true));
    return spoken.slice(spoken.findIndex(({ speaker }) => speaker));
  }
  const startsEarly = (timed[0]?.seconds ?? 0) < LATEST_NAMELESS_START;
  const hasParagraphs = timed.length <= 20 * headings.filter(Boolean).length;
  return footer >= 0 || (hasParagraphs && (named > 1 || startsEarly)) ? timed : [];
}

function parseHeading(row: string): { speaker: string | null; seconds: number } | undefined {
  const [, name, gap, time] = TIME_LINE.exec(row) ?? [];
  // One space may be a sentence that ends in a time, such as "See you at 10:30".
  if (!time || (name && gap === " " && !looksLikeName(name))) return undefined;
  return { speaker: name?.trim() ?? null, seconds: toSeconds(time) };
}

function areMostLabelled(lines: readonly Line[]): boolean {
  const labelled = lines.filter((line) => splitLabel(line, true).speaker !== line.speaker);
  return labelled.length > 0 && labelled.length * 2 >= lines.length;
}

/** Takes `Name:` off a line. Unless a name is expected, "The plan is this:" must stay speech. */
function splitLabel(line: Line, expectsName: boolean): Line {
  const [label, name] = LABEL.exec(line.text) ?? [];
  if (!label || !name || !(expectsName || looksLikeName(name))) return line;
  return { ...line, speaker: name.trim(), text: line.text.slice(label.length).trim() };
}

function looksLikeName(text: string): boolean {
  return /^\[?\p{L}/u.test(text) && !LOWER_CASE_WORD.test(text) && !/[!?]/.test(text);
}

function toSeconds(time: string): number {
  return time.split(":").reduce((total, part) => total * 60 + Number(part), 0);
}
