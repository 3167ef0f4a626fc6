// Splits a transcript at its times. Who spoke is decided later, in turns.ts.

import { decodeHTMLStrict } from "entities";

/** The lines from one time to the next, or all the lines of a file without times. */
export interface Caption {
  readonly seconds: number | null;
  /** What stands beside the time, or in a cue's id. It may not be a name at all. */
  readonly heading?: { readonly text: string; readonly isName: boolean } | undefined;
  readonly lines: string[];
  /** It began with lines of the caption before, which are left out. */
  readonly isRolled?: boolean;
}

const CLOCK = String.raw`\d{1,3}(?::\d\d){1,2}`;
const FRACTION = String.raw`(?:[.,]\d{1,7})?`;
const CUE_TIMING = new RegExp(
  String.raw`^(\d{1,3}(?::\d\d?){1,2})(?:${FRACTION} {0,9}--> {0,9}\d|\.\d{3},\d+:)`,
);
/** A caption that rolls repeats at most this many lines of the one before. */
const ROLLED_LINES = [3, 2, 1];

const IN_WORDS = String.raw`(?=\d)(?:\d\d? hours? ?)?(?:\d\d? minutes? ?)?(?:\d\d? seconds?)?(?<=[a-z])`;
/** The forms in which a line of a document gives a time. */
const TIMED_LINES = [
  `^(?:${IN_WORDS})?(?<time>${CLOCK})$`,
  String.raw`^[[(](?<time>${CLOCK})${FRACTION}(?: ?[AP]M| ?-[->\d:., ]{1,20})?[\])][ :-]*(?<words>.*)`,
  String.raw`^(?<time>${CLOCK})[\s-]{1,9}(?<words>[^:]{1,80}: .*)`,
  String.raw`^(?<name>[^:.!?]{1,80}?) ?[[(](?<time>${CLOCK})[\])](?::(?<words>.*)|$)`,
  String.raw`^(?<name>\D.{0,79}?)(?<gap>\s{1,9})(?<time>${CLOCK}|${IN_WORDS})$`,
].map((source) => new RegExp(source));
const MARKDOWN = /^#{1,6} |\{#[^{}]{0,80}\}$|\*|\\(?=\p{P})/gu;
const TITLE = /^(?:\P{L}{0,9}|.{1,200} [-–] )transcript$/iu;
const FOOTER =
  /^(?:(?:transcription|meeting) ended after \d|transcribed by |this editable transcript)| stopped transcription$/i;
const LOWER_CASE_WORD = /(?:^|\s)(?!(?:van|von|de[lnr]?|d[aiu]|dos|l[ae]|bin|al)\s)\p{Ll}/u;
/** Without names, only an early first time tells a transcript from an agenda. */
const LATEST_NAMELESS_START = 300;
const MAX_LINES_PER_TIME = 20;

/** `isTranscript` says whether the layout alone tells it from notes, a log or a word list. */
export function readCaptions(
  rows: readonly string[],
  isKnown: (name: string) => boolean,
): { captions: Caption[]; isTranscript: boolean } {
  if (!rows.some((row) => CUE_TIMING.test(row))) return readDocument(rows, isKnown);
  return { captions: withoutRolling(readCues(rows)), isTranscript: true };
}

export function looksLikeName(text: string): boolean {
  return /^\[?\p{L}/u.test(text) && !LOWER_CASE_WORD.test(text) && !/[!?]/.test(text);
}

/** WebVTT, SRT and SBV. Headers and notes are skipped. */
function readCues(rows: readonly string[]): Caption[] {
  const captions: Caption[] = [];
  let open: Caption | undefined;
  let id = "";
  rows.forEach((row, at) => {
    const [, time] = CUE_TIMING.exec(row) ?? [];
    const opensBlock = !rows[at - 1];
    if (time) {
      const [, quoted, bare] = /"([^"]+)"|^\P{L}*(\p{L}[^\d"]*)(?:\d\P{L}*)?$/u.exec(id) ?? [];
      const text = quoted ?? bare;
      const heading = text ? { text, isName: text === quoted } : undefined;
      open = { seconds: toSeconds(time), heading, lines: [] };
      captions.push(open);
      id = "";
    } else if (CUE_TIMING.test(rows[at + 1] ?? "") && (opensBlock || /^\d+$/.test(row))) {
      id = row.slice(0, 200);
    } else if (opensBlock && /^(?:NOTE|STYLE|REGION)\b/.test(row)) open = undefined;
    else if (row) open?.lines.push(row);
  });
  return captions.map((cue) => ({ ...cue, lines: cue.lines.flatMap(withoutMarkup) }));
}

/** A voice tag is kept, and starts a line. */
function withoutMarkup(row: string): string[] {
  const plain = row.replace(/<(?!v[ .])\/?[a-z\d][^<>]{0,300}>|\{\\[^{}]{0,80}\}/gi, "");
  return plain.split(/(?=<v[ .])/).flatMap((part) => decodeHTMLStrict(part).trim() || []);
}

/** Automatic captions start with the last lines of the caption before. */
function withoutRolling(captions: readonly Caption[]): Caption[] {
  return captions.map((caption, at) => {
    const before = captions[at - 1]?.lines ?? [];
    const repeats = (count: number): boolean =>
      count <= before.length && before.slice(-count).every((line, n) => line === caption.lines[n]);
    const rolled = ROLLED_LINES.find(repeats) ?? 0;
    return { ...caption, lines: caption.lines.slice(rolled), isRolled: rolled > 0 };
  });
}

function readDocument(
  allRows: readonly string[],
  isKnown: (name: string) => boolean,
): ReturnType<typeof readCaptions> {
  const plain = allRows.flatMap((row) => decodeHTMLStrict(row.replace(MARKDOWN, "")).trim() || []);
  const footer = plain.findIndex((row) => FOOTER.test(row));
  const rows = footer < 0 ? plain : plain.slice(0, footer);
  const timed = rows.map((row) => parseTimedLine(row, isKnown));
  const isFirm = ({ heading }: Caption): boolean => heading?.isName !== false;
  // A summary and a list of attendees stand before the title, or else before the first time.
  // The summary may cite times too, but only after some words.
  const talk = timed.findIndex((caption) => caption && isFirm(caption));
  const title = rows.findLastIndex((row, at) => (talk < 0 || at < talk) && TITLE.test(row));
  const first = timed.findIndex((caption, at) => caption && at > title);
  const times = timed.slice(title + 1).filter((caption) => caption !== undefined);
  const startsEarly = (times[0]?.seconds ?? Infinity) < LATEST_NAMELESS_START;
  // Meet's older exports give their first time after five minutes of talk.
  const startsAtTime = startsEarly || (title < 0 && times.filter(isFirm).length > 1);
  const above = rows[first - 1] ?? "";
  const hasNameAbove = !/[:\]]/.test(above) && isKnown(above);
  const start = startsAtTime ? first - Number(hasNameAbove) : title + 1;

  const captions: Caption[] = [{ seconds: null, lines: [] }];
  for (let at = start; at < rows.length; at++) {
    const caption = timed[at];
    if (caption) captions.push(caption);
    else captions.at(-1)?.lines.push(rows[at] ?? "");
  }
  const hasParagraphs =
    times.length > 1 && rows.length - start <= MAX_LINES_PER_TIME * times.length;
  const hasNames = times.filter(({ heading }) => heading?.isName).length > 1;
  const isTitled = title >= 0 && times.length > 0;
  return {
    captions,
    isTranscript: footer >= 0 || isTitled || (hasParagraphs && (startsEarly || hasNames)),
  };
}

function parseTimedLine(row: string, isKnown: (name: string) => boolean): Caption | undefined {
  const match = /\d/.test(row) && TIMED_LINES.map((form) => form.exec(row)).find(Boolean);
  if (!match) return undefined;
  const { time = "", name, gap = " ", words = "" } = match.groups ?? {};
  // After one space the time may end a sentence, such as "See you at 10:30".
  const isName = gap !== " " || time.includes("second") || isKnown(name ?? "");
  if (name && !isName && !looksLikeName(name)) return undefined;
  const heading = name ? { text: name, isName } : undefined;
  return { seconds: toSeconds(time), heading, lines: words.trim() ? [words.trim()] : [] };
}

function toSeconds(time: string): number {
  const inWords = ["h", "m", "s"].map((unit) => new RegExp(`(\\d+) ${unit}`).exec(time)?.[1] ?? 0);
  const parts = time.includes(":") ? time.split(":") : inWords;
  return parts.reduce<number>((total, part) => total * 60 + Number(part), 0);
}
