// The task that plays a transcript against a word list. It runs on a thread.

import type { Term } from "../core/bingo/term.ts";
import { countTokens, createMatcher, type Hit } from "../core/hearing/matcher.ts";
import { createSpeakerFinder, nameKeys, type Person } from "../core/hearing/speakers.ts";
import type { Success } from "../core/result.ts";
import {
  readTranscript,
  type TranscriptFile,
  type TranscriptRefusal,
  type Turn,
} from "./transcript.ts";

interface MeetingFile extends TranscriptFile {
  readonly terms: readonly Term[];
  readonly people: readonly Person[];
  readonly optedOut: readonly string[];
  /** If set, only what is said under one of these names is heard. */
  readonly onlyNames?: readonly string[] | undefined;
}

/** Its `position` counts through the whole file, so that no two hits of a term share one. */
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
}

export function hearMeeting(file: MeetingFile): Success<Meeting> | TranscriptRefusal {
  const find = createSpeakerFinder(file.people);
  const read = readTranscript(file, (name) => find(name).possibleSpeakers.length > 0);
  if (!read.ok) return read;
  const onlyKeys = file.onlyNames && new Set(file.onlyNames.flatMap(nameKeys));
  const turns = read.turns.filter(
    ([{ speaker }]) =>
      !find(speaker ?? "").possibleSpeakers.some((id) => file.optedOut.includes(id)) &&
      (!onlyKeys || nameKeys(speaker ?? "").some((key) => onlyKeys.has(key))),
  );

  const matcher = createMatcher(file.terms);
  const speakersOf = new Map<number, (string | null)[]>();
  let nextPosition = 0;
  const hitsByTurn = turns.map((turn) => {
    const { speaker } = find(turn[0].speaker ?? "");
    const { hits } = matcher.hear(turn.map(({ text }) => text).join(" "));
    const start = nextPosition;
    nextPosition += (hits.at(-1)?.position ?? 0) + 1;
    // A square takes a term's first mention, or under `own-words` the first by someone else. No
    // later one can matter, so what goes to the main thread does not grow with the meeting.
    const needed = hits.filter(({ term }) => {
      const earlier = speakersOf.get(term) ?? [];
      if (earlier.length === 2 || earlier.includes(speaker)) return false;
      speakersOf.set(term, [...earlier, speaker]);
      return true;
    });
    return withTimes(needed, turn).map((hit) => ({
      ...hit,
      speaker,
      position: start + hit.position,
    }));
  });
  const names = new Set(turns.flatMap(([{ speaker }]) => speaker ?? []));
  return {
    ok: true,
    hitsByTurn: hitsByTurn.filter((hits) => hits.length > 0),
    turnsHeard: turns.length,
    turnsLeftOut: read.turns.length - turns.length,
    hasSpeakers: read.turns.some(([{ speaker }]) => speaker !== null),
    unknownNames: [...names].filter((name) => !find(name).speaker),
  };
}

/** Gives each hit the time of the caption in which its last word was said. */
function withTimes(hits: readonly Hit[], turn: Turn): (Hit & { seconds: number })[] {
  let next = 0;
  let tokens = 0;
  return hits.map((hit) => {
    while (tokens <= hit.position && next < turn.length)
      tokens += countTokens(turn[next++]?.text ?? "");
    return { ...hit, seconds: turn[next - 1]?.seconds ?? 0 };
  });
}
