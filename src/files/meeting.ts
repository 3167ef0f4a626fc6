// The task that plays a transcript against a word list. It runs on a thread.

import type { Term } from "../core/bingo/term.ts";
import { countTokens, createMatcher, type Hit } from "../core/hearing/matcher.ts";
import { createSpeakerFinder, type Person, type SpeakerMatch } from "../core/hearing/speakers.ts";
import type { Success } from "../core/result.ts";
import type { EncodingGuess } from "./decode.ts";
import { readTranscript, type TranscriptRefusal, type Turn } from "./transcript.ts";

interface MeetingFile {
  readonly bytes: Uint8Array;
  readonly encoding?: string | undefined;
  readonly terms: readonly Term[];
  readonly people: readonly Person[];
  readonly optedOut: readonly string[];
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
  readonly unknownNames: readonly string[];
  readonly guess: EncodingGuess | undefined;
}

const NOBODY: SpeakerMatch = { speaker: null, possibleSpeakers: [] };

export function hearMeeting(file: MeetingFile): Success<Meeting> | TranscriptRefusal {
  const read = readTranscript(file);
  if (!read.ok) return read;
  const findSpeaker = createSpeakerFinder(file.people);
  const names = new Set(read.turns.flatMap(({ speaker }) => speaker ?? []));
  const matches = new Map([...names].map((name) => [name, findSpeaker(name)]));
  const matchOf = (name: string | null): SpeakerMatch => matches.get(name ?? "") ?? NOBODY;
  const optedOut = new Set(file.optedOut);
  const isHeard = (name: string | null): boolean =>
    !matchOf(name).possibleSpeakers.some((id) => optedOut.has(id));

  const matcher = createMatcher(file.terms);
  const turns = read.turns.filter(({ speaker }) => isHeard(speaker));
  const speakersOf = new Map<number, (string | null)[]>();
  const hitsByTurn = turns.map((turn) => {
    const { speaker } = matchOf(turn.speaker);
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
    turnsLeftOut: read.turns.length - turns.length,
    unknownNames: [...names].filter((name) => isHeard(name) && matchOf(name).speaker === null),
    guess: read.guess,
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
