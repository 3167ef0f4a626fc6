// Finds who spoke in a transcript's captions.

import type { SpeakerMatch } from "../core/hearing/speakers.ts";
import { type Caption, looksLikeName } from "./captions.ts";

/** What one speaker says until another speaks. Join the cues with spaces, since they split phrases. */
export interface Turn {
  /** As the transcript spells it. Null if it names nobody. */
  readonly speaker: string | null;
  /** False if what was taken for a name could be words of the speaker before. */
  readonly isCertain: boolean;
  /** `seconds` is the time into the meeting, and 0 in a transcript without times. */
  readonly cues: { readonly seconds: number; readonly text: string }[];
}

export type FindSpeaker = (name: string) => SpeakerMatch;

type Speaker = Pick<Turn, "speaker" | "isCertain">;
type Label = { readonly name: string; readonly words: string };

const NOBODY: Speaker = { speaker: null, isCertain: false };
const VOICE = /^<v(?:\.[^\s<>]{1,80})?\s([^<>]{0,200})>/;
const COLON = /^([^:：]{1,80})(?::(?:\s|$)|：)/;
const OWN_LINE = /^([^:]{1,60}(?:[^.,!?…:。、！？]| \p{Lu}\.))$/u;
/** The ways to set a name apart from the words after it. */
const STYLES = [/^[[(]([^[\]]{1,80}?)[\])]+:?/, COLON, /^(.{1,80}?)(?: [-–—] |\t)/, OWN_LINE];
/** Where another speaker may start in the middle of a line. */
const MID_LINE = / (?=>>|\[)|(?<=\p{Ll}{3}[.!?]) (?=[^.!?:]{1,40}: |\()/u;
/** What a tool calls a voice that it does not know. */
const PLACEHOLDER = /^\W?(?:unknown|(?:unknown |unidentified )?speaker)(?:[ _]?\d+| [a-z])?\W?$/i;
/** A file that starts this share of its captions with a name is meant to name them all. */
const NEARLY_ALL = 0.9;

export function isPlaceholder(name: string): boolean {
  return PLACEHOLDER.test(name);
}

/** Whether these words are a name that we know, and not a sentence with one in it. */
export function isKnownName(name: string, find: FindSpeaker): boolean {
  return isPlaceholder(name) || (isShort(name) && find(name).speaker !== null);
}

export function findTurns(captions: readonly Caption[], find: FindSpeaker): Turn[] {
  const isKnown = (name: string): boolean => isKnownName(name, find);
  const couldBeKnown = (name: string): boolean =>
    isPlaceholder(name) || (isShort(name) && find(name).possibleSpeakers.length > 0);
  const style = chooseStyle(captions, isKnown);
  const timed = captions.filter(({ seconds, lines }) => seconds !== null && lines.length > 0);
  const opened = timed.filter(({ lines: [line = ""] }) => VOICE.test(line) || labelIn(line, style));
  // Zoom does so, with whatever name people typed.
  const namesEach = style === COLON && opened.length >= NEARLY_ALL * timed.length;
  const regulars = repeatedIn(opened.map(({ lines }) => labelIn(lines[0] ?? "", style)?.name));

  const markedSpeaker = ({ heading }: Caption): Speaker | undefined => {
    if (!heading || !(heading.isName || looksLikeName(heading.text) || couldBeKnown(heading.text)))
      return undefined;
    return { speaker: heading.text.trim(), isCertain: heading.isName || isKnown(heading.text) };
  };
  // A cue's id and a heading name only their own caption.
  const hasMarks = captions.some((caption) => markedSpeaker(caption)?.isCertain);
  /** In the file's own style any name counts. Elsewhere only a member's does, and is not certain. */
  const labelOf = (
    line: string,
    isPlace: boolean,
    isFirst: boolean,
  ): (Label & Speaker) | undefined => {
    for (const form of STYLES) {
      const label = labelIn(line, form);
      if (!label) continue;
      const { name } = label;
      const isUsual = isPlace && form === style;
      const isExpected = isUsual && isFirst && namesEach;
      const isCertain = isUsual && (isKnown(name) || (isExpected && regulars.has(name)));
      const isMember = form === OWN_LINE && !isUsual ? isKnown(name) : couldBeKnown(name);
      if (isMember || isExpected || (isUsual && looksLikeName(name)))
        return { ...label, speaker: name, isCertain };
    }
    return undefined;
  };

  const turns: Turn[] = [];
  let current = NOBODY;
  for (const caption of captions) {
    const { seconds, lines, isRolled } = caption;
    let marked = markedSpeaker(caption);
    if (marked || hasMarks || (namesEach && !isRolled)) current = marked ?? NOBODY;
    lines.forEach((line, at) => {
      const [tag = "", voice] = VOICE.exec(line) ?? [];
      if (tag) marked = voice?.trim() ? { speaker: voice.trim(), isCertain: true } : NOBODY;
      if (tag && marked) current = marked;
      for (const [nth, part] of line.slice(tag.length).split(MID_LINE).entries()) {
        const bare = part.replace(/^\s*(?:>>|- )?\s*/, "");
        const label = labelOf(
          bare,
          nth === 0 && !marked?.isCertain,
          at === 0 && seconds !== null && !isRolled,
        );
        current = label ?? current;
        const text = (label?.words ?? bare).trim();
        if (text === "" || (seconds === null && current.speaker === null)) continue;
        const { speaker, isCertain } = current;
        const last = turns.at(-1);
        if (last?.speaker !== speaker || (isCertain && !last.isCertain))
          turns.push({ speaker, isCertain, cues: [] });
        turns.at(-1)?.cues.push({ seconds: seconds ?? 0, text });
      }
    });
  }
  if (timed.length > 0) return turns;
  // Without times, a name that we do not know and that never returns heads a note.
  const returning = repeatedIn(turns.map(({ speaker }) => speaker));
  // So does a member's name in another style, as in a list of attendees.
  const start = turns.findIndex(
    ({ speaker, isCertain }) => isCertain || (returning.has(speaker) && !isKnown(speaker ?? "")),
  );
  return start < 0 ? [] : turns.slice(start);
}

function repeatedIn<T>(items: readonly T[]): Set<T> {
  const last = new Map(items.map((item, at) => [item, at]));
  return new Set(items.filter((item, at) => last.get(item) !== at));
}

/** The style that sets apart the most known names. */
function chooseStyle(captions: readonly Caption[], isKnown: (name: string) => boolean): RegExp {
  const lines = captions.flatMap((caption) => caption.lines);
  const counts = STYLES.map((style) => {
    const names = lines.map((line) => labelIn(line, style)?.name ?? "");
    const known = names.filter((name) => name !== "" && isKnown(name));
    // A lone "Will" or "Mark" is a word, unless it opens the file or someone answers.
    return known[0] === names[0] || new Set(known).size > 1 ? known.length : 0;
  });
  const most = Math.max(...counts);
  return (most > 0 && STYLES[counts.indexOf(most)]) || COLON;
}

function labelIn(line: string, style: RegExp): Label | undefined {
  const [label = "", name] = style.exec(line.replace(/^(?:>>|- ) ?/, "")) ?? [];
  const words = line.slice(line.indexOf(label) + label.length);
  return name?.trim() ? { name: name.trim(), words } : undefined;
}

function isShort(name: string): boolean {
  const bare = name.length > 80 ? "" : name.replace(/ (?:\(|[|@] ).*/, "");
  return bare !== "" && (looksLikeName(bare) || bare.split(" ").length <= 3);
}
