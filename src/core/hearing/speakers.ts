// Transcripts and stand-up apps give a speaker's name, never an id.

import { LRUCache } from "lru-cache";
import { normalizeText } from "../unicode.ts";
import { plainLetter } from "./fold.ts";

export interface Person {
  readonly id: string;
  /** The full name first, and then others, such as the display name. */
  readonly names: readonly string[];
}

export interface SpeakerMatch {
  /** Null unless the name fits one person better than all others. */
  readonly speaker: string | null;
  /** Everyone whom the name could mean. It errs on the side of too many, for the sake of opt-outs. */
  readonly possibleSpeakers: readonly string[];
}

type Words = readonly string[];

const MAX_NAME_LENGTH = 200;
const ASIDE = /(?<=\S ?)\([^()]*\)|['’]s\b(?: (?:i?phone|ipad|laptop|macbook))?/g;
const TAG = / [-–—|@/] .*/;
const WORD = /\p{Ideographic}|[^\P{L}\p{Ideographic}]+|\p{N}+/gu;

/** Case, accents, the order of words (`Last, First`) and asides such as `(she/her)` do not matter. */
export function createSpeakerFinder(people: readonly Person[]): (name: string) => SpeakerMatch {
  const known = people.map(({ id, names }) => {
    const spellings = names.flatMap(spellingsOf);
    return {
      id,
      names: spellings.map(wordsOf).filter((words) => words.length > 0),
      readings: readingsOf(spellings),
      joined: joinedOf(spellings),
    };
  });
  const whose = (fits: (name: Words) => boolean): string[] =>
    known.filter(({ names }) => names.some(fits)).map(({ id }) => id);

  const match = (name: string): SpeakerMatch => {
    const said = wordsOf(name);
    const spellings = spellingsOf(name);
    const wholeNames = nameKeys(name);
    const exact = whose((own) => wholeNames.includes(own.join()));
    // "Ada" and "Ada L" are likely Ada Lovelace, and so is "Ada Lovelace | Acme". "Ad" is not.
    const likely = whose(
      (own) =>
        own.some((word) => said.includes(word)) &&
        (isPartOf(said, own) || (own.length > 1 && isPartOf(own, said))),
    );
    const [best, rival] = exact.length > 0 ? exact : likely;
    const speaker = rival === undefined ? (best ?? null) : null;
    const isFullName = said.length > 1 && said.every((word) => word.length > 1);
    if (exact.length > 0 && isFullName) return { speaker, possibleSpeakers: exact };
    const readings = readingsOf(spellings);
    const overlaps = (own: Words): boolean =>
      readings.some((words) => isPartOf(words, own) || isPartOf(own, words));
    const joined = joinedOf(spellings);
    const possible = known.filter(
      (person) =>
        person.readings.some(overlaps) || person.joined.some((own) => joined.includes(own)),
    );
    return { speaker, possibleSpeakers: possible.map(({ id }) => id) };
  };
  // A name is compared with every person's, and a transcript repeats a few names.
  const matches = new LRUCache({ max: 500, memoMethod: match });
  return (name) => matches.memo(name);
}

/** Two names are the same if they share one of these. */
export function nameKeys(name: string): string[] {
  return spellingsOf(name).flatMap((spelling) => wordsOf(spelling).join() || []);
}

/** The name may be in an aside or before a tag: "Room 1 (Ada Lovelace)", "Ada - Acme". */
function readingsOf(spellings: readonly string[]): Words[] {
  const readings = spellings.flatMap((one) => [
    one,
    one.replace(/[()]/g, " "),
    one.replace(TAG, ""),
  ]);
  return [...new Set(readings)].map(wordsOf);
}

/** The name as one word: "adalovelace". */
function joinedOf(spellings: readonly string[]): string[] {
  return spellings.flatMap((one) => wordsOf(one.replace(/[\s._-]/g, "")).join() || []);
}

/** An account's name may lack its spaces or its umlauts: "AdaLovelace", "Juergen". */
function spellingsOf(name: string): string[] {
  const short = normalizeText(name.slice(0, MAX_NAME_LENGTH), "NFD");
  const spaced = short.replace(/(?<=[\p{Ll}\p{M}])(?=\p{Lu})/gu, " ");
  return [...new Set([short, spaced, short.replace(/(?<=[aou])\u0308/gi, "e")])];
}

function wordsOf(name: string): Words {
  const plain = normalizeText(normalizeText(name.slice(0, MAX_NAME_LENGTH), "NFKC"), "NFD");
  const folded = plain.replace(/\p{M}/gu, "").toLowerCase().replace(ASIDE, " ");
  const letters = folded.replace(/['’]/g, "").replace(/[^\0-\x7f]/gu, plainLetter);
  return (letters.match(WORD) ?? []).sort();
}

/** A word may be cut short, as in "Chris" and "L", but initials alone are nobody's name. */
function isPartOf(part: Words, whole: Words): boolean {
  const left = [...whole];
  let hasLongWord = false;
  for (const word of part.toSorted((a, b) => b.length - a.length)) {
    const at = left.includes(word) ? left.indexOf(word) : left.findIndex(canShortenTo(word));
    if (at < 0) return false;
    hasLongWord ||= !/^[a-z\d]$/.test(word);
    left.splice(at, 1);
  }
  return hasLongWord;
}

function canShortenTo(word: string): (full: string) => boolean {
  return (full) => /^\p{L}/u.test(word) && full.startsWith(word);
}
