// The task that plays a transcript against a word list. It runs on a thread.

import type { Term } from "../core/bingo/term.ts";
import { countTokens, createMatcher, type Hit } from "../core/hearing/matcher.ts";
import { createSpeakerFinder, type Person, type SpeakerMatch } from "../core/hearing/speakers.ts";
import type { Refusal, Success } from "../core/result.ts";
import type { EncodingGuess } from "./decode.ts";
import { readTranscript, type TranscriptRefusal } from "./transcript.ts";
import { type FindSpeaker, isPlaceholder, type Turn } from "./turns.ts";

interface MeetingFile {
  readonly bytes: Uint8Array;
  readonly encoding?: string | undefined;
  readonly terms: readonly Term[];
  readonly people: readonly Person[];
  readonly optedOut: readonly string[];
  /** Whether words without a name could be those of someone who has opted out. */
  readonly guardsNameless?: boolean;
}

interface MeetingHit extends Hit {
  readonly speaker: string | null;
  /** The time into the meeting. */
  readonly seconds: number;
}

export interface Meeting {
  /** The hits of each turn that has any, in order. */
  readonly hitsByTurn: readonly (readonly MeetingHit[])[];
  readonly turnsHeard: number;
  /** Their speaker could be someone who has opted out. */
  readonly turnsLeftOut: number;
  readonly hasSpeakers: boolean;
  readonly unknownNames: readonly string[];
  readonly guess: EncodingGuess | undefined;
}

/** Nobody is recognised in the file, so any of its words could be of someone who has opted out. */
type NoKnownSpeaker = Refusal<"no-known-speaker">;

export function hearMeeting(
  file: MeetingFile,
): Success<Meeting> | TranscriptRefusal | NoKnownSpeaker {
  const find = remembering(createSpeakerFinder(file.people));
  const read = readTranscript(file, find);
  if (!read.ok) return read;
  const memberOf = ({ speaker }: Turn): string | null => find(speaker ?? "").speaker;
  const optedOut = new Set(file.optedOut);
  const isOptedOut = (name: string | null): boolean =>
    find(name ?? "").possibleSpeakers.some((id) => optedOut.has(id));
  const isGuarded = (name: string | null): boolean =>
    file.guardsNameless === true && (name === null || isPlaceholder(name));
  const barredNames = file.people.flatMap(({ id, names }) => (optedOut.has(id) ? names : []));
  const barredWords = new Set(barredNames.join(" ").toLowerCase().match(NAME_WORD));
  const allTurns = read.turns.flatMap((turn) => splitAtName(turn, barredWords));
  const turns = leaveOut(allTurns, (name) => isOptedOut(name) || isGuarded(name));
  const isRecognised = turns.some((turn) => turn.isCertain && memberOf(turn));
  const namesOptedOut = read.turns.some((turn) => turn.isCertain && isOptedOut(turn.speaker));
  if (file.guardsNameless && !isRecognised && !namesOptedOut)
    return { ok: false, reason: "no-known-speaker" };

  const matcher = createMatcher(file.terms);
  const speakersOf = new Map<number, (string | null)[]>();
  const hitsByTurn = turns.map((turn) => {
    const speaker = memberOf(turn);
    const { hits } = matcher.hear(turn.cues.map(({ text }) => text).join(" "));
    // A square takes a term's first mention, or under `own-words` the first by someone else. No
    // later one can matter, so what goes to the main thread does not grow with the meeting.
    const needed = hits.filter(({ term }) => {
      const earlier = speakersOf.get(term) ?? [];
      if (earlier.length === 2 || earlier.includes(speaker)) return false;
      speakersOf.set(term, [...earlier, speaker]);
      return true;
    });
    return withTimes(needed, turn).map((hit) => ({ ...hit, speaker }));
  });
  return {
    ok: true,
    hitsByTurn: hitsByTurn.filter((hits) => hits.length > 0),
    turnsHeard: turns.length,
    turnsLeftOut: allTurns.length - turns.length,
    hasSpeakers: read.turns.some(({ speaker }) => speaker !== null),
    unknownNames: [
      ...new Set(turns.flatMap((turn) => (memberOf(turn) ? [] : (turn.speaker ?? [])))),
    ],
    guess: read.guess,
  };
}

const NAME_WORD = /\p{L}{2,}/gu;
const BEFORE_COLON = /[^.!?:：]{1,80}[:：](?![\d/])/gu;

/** Whatever the layout, one of these names before a colon may be where its owner starts to speak. */
function splitAtName(turn: Turn, names: ReadonlySet<string>): Turn[] {
  for (const [at, { seconds, text }] of names.size > 0 ? turn.cues.entries() : []) {
    for (const { 0: label, index } of text.matchAll(BEFORE_COLON)) {
      const name = [...label.matchAll(NAME_WORD)].find(([word]) => names.has(word.toLowerCase()));
      if (!name) continue;
      const before = { seconds, text: text.slice(0, index + name.index) };
      return [
        { ...turn, cues: [...turn.cues.slice(0, at), before] },
        { speaker: name[0], isCertain: false, cues: [] },
      ];
    }
  }
  return [turn];
}

/** Once someone who must not be heard may be speaking, nothing is until another certainly speaks. */
function leaveOut(turns: readonly Turn[], isBarred: (name: string | null) => boolean): Turn[] {
  let isLeftOut = false;
  return turns.filter(({ speaker, isCertain }) => {
    isLeftOut = isBarred(speaker) || (isLeftOut && !isCertain);
    return !isLeftOut;
  });
}

/** Finding a name compares it with every member's, and a transcript repeats a few names. */
function remembering(find: FindSpeaker): FindSpeaker {
  const matches = new Map<string, SpeakerMatch>();
  return (name) => {
    const match = matches.get(name) ?? find(name);
    matches.set(name, match);
    return match;
  };
}

/** Gives each hit the time of the cue in which its last word was said. */
function withTimes(hits: readonly Hit[], { cues }: Turn): (Hit & { seconds: number })[] {
  let next = 0;
  let tokens = 0;
  return hits.map((hit) => {
    while (tokens <= hit.position && next < cues.length)
      tokens += countTokens(cues[next++]?.text ?? "");
    return { ...hit, seconds: cues[next - 1]?.seconds ?? 0 };
  });
}
