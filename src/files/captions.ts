import { parse } from "@plussub/srt-vtt-parser";
import { decodeHTMLStrict } from "entities";
import { withLineFeeds } from "../core/text-lines.ts";

/** One line of what was said. */
export interface Caption {
  /** As the file spells it. Null if it names nobody. */
  readonly speaker: string | null;
  /** The time into the meeting. */
  readonly seconds: number;
  readonly text: string;
}

export type IsKnown = (name: string) => boolean;

const TIMING = String.raw`(\d{1,3}(?::\d\d?){1,2})(?:[.,]\d{1,7})? {0,9}--> {0,9}\d.*`;
const CUE_ID = new RegExp(String.raw`(?:(?<=\n\n).+|^\d+)\n(?=${TIMING})`, "gm");
const MARKUP = /<(?!v[ .])\/?[a-z\d][^<>]{0,300}>|\{\\[^{}]{0,80}\}/gi;
const VOICE = /^<v(?:\.[^\s<>]{1,80})?\s([^<>]{0,200})>/;
/** Subtitles put a dash or `>>` where somebody else starts to speak. */
const NEW_SPEAKER = /^(?:>>|-) ?/;
/** The colon of `10:30` or of an address ends no name. */
const BEFORE_COLON = /^([^:：!?]{1,80})[:：](?![\d/])/;
/** A later word in lower case makes `The plan is this:` a sentence. */
const SENTENCE = /^[^(]* \p{Ll}/u;
/** A caption that rolls repeats at most this many lines of the one before. */
const ROLLED_LINES = [3, 2, 1];

/** WebVTT or SRT. What `isKnown` is a name however it is spelled. */
export function readCaptions(text: string, isKnown: IsKnown = () => false): Caption[] {
  let before: string[] = [];
  const cues: { from: number; text: string }[] = parse(inStrictLayout(text)).entries;
  return cues.flatMap((cue) => {
    const lines = cue.text
      .replace(MARKUP, "")
      .split(/\n|(?=<v[ .])/)
      .flatMap((line) => decodeHTMLStrict(line).trim() || []);
    const rolled = ROLLED_LINES.find(
      (count) =>
        count <= before.length && before.slice(-count).every((one, at) => one === lines[at]),
    );
    before = lines;
    return withSpeakers(lines, cue.from / 1_000, isKnown).slice(rolled);
  });
}

/**
 * The library needs one blank line before each cue, none inside, and a first line of text. Otherwise
 * it throws, or joins two people's cues. It also skips a cue whose id has "note" in it.
 */
function inStrictLayout(text: string): string {
  const cues = withLineFeeds(text.trim())
    .replace(/^[^\S\n]+|(?<!\s)[^\S\n]+$/gm, "")
    .replace(CUE_ID, "")
    .replace(/(?<!\n)\n{2,}(?!\n|NOTE\b)/g, "\n")
    .replace(new RegExp(`^${TIMING}`, "gm"), "\n$1.000 --> $1.000\n ");
  // As a comment, all that stands before the first cue is skipped.
  return `WEBVTT\n\nNOTE\n${cues}`;
}

/** A voice tag names the speaker, or else a name before a colon does. It holds until its cue ends. */
function withSpeakers(lines: readonly string[], seconds: number, isKnown: IsKnown): Caption[] {
  let voice: string | undefined;
  let speaker: string | null = null;
  return lines.map((line) => {
    const [tag = "", tagged = voice] = VOICE.exec(line) ?? [];
    voice = tagged?.trim();
    const said = line.slice(tag.length).replace(NEW_SPEAKER, "");
    const [label = "", name = ""] = BEFORE_COLON.exec(said) ?? [];
    const isName = !voice && /\p{L}/u.test(name) && (!SENTENCE.test(name) || isKnown(name));
    // Words before a colon may be a name that we cannot tell, so they too end a speaker's turn.
    if (tag || label || NEW_SPEAKER.test(line)) speaker = isName ? name.trim() : voice || null;
    return { speaker, seconds, text: said.slice(isName ? label.length : 0).trim() };
  });
}
