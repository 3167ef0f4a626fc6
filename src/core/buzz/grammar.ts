import { pick, type Random } from "../random.ts";
import { articleFor, INFLECTIONS } from "./english.ts";
import { BUZZ_LIMITS } from "./names.ts";

/**
 * Named lists of entries. In an entry, `{noun}` stands for an entry of that list, `{noun.plural}`
 * inflects it, and `a/an` becomes the article that fits.
 */
export interface Grammar {
  readonly [list: string]: readonly string[];
  /** The templates. */
  readonly sentence: readonly string[];
  /** The templates with a `{topic}`. It may be plural, so it is never a subject or an "it". */
  readonly about: readonly string[];
}

export const SLOT = /\{(\w+)(?:\.(\w+))?\}/g;

const TRIES_FOR_A_NEW_WORD = 20;
const MAY_REPEAT = new Set(
  "a an and as at by for i in is it my of on our s that the to we with".split(" "),
);

/** Lets a long list be written several entries to the line, separated by bars. */
export function entries(text: string): string[] {
  return text.trim().split(/ \| |\n */);
}

/**
 * Each call of the result gives a sentence, and the index of its template. No template comes twice
 * while another is unused. It avoids the `recent` ones, newest first, but leaves enough for a draw.
 */
export function sentenceSeries(
  grammar: Grammar,
  random: Random,
  topic?: string,
  recent: readonly number[] = [],
): () => { text: string; template: number } {
  const all = topic === undefined ? grammar.sentence : grammar.about;
  const avoided = recent.slice(0, all.length - BUZZ_LIMITS.phrasesPerDraw);
  let unused = all.filter((_, index) => !avoided.includes(index));
  return () => {
    if (unused.length === 0) unused = [...all];
    const chosen = pick(unused, random);
    unused = unused.filter((other) => other !== chosen);
    return { text: fill(chosen, grammar, random, topic ?? ""), template: all.indexOf(chosen) };
  };
}

function fill(template: string, grammar: Grammar, random: Random, topic: string): string {
  const usedStems = new Set([template, topic].flatMap(stemsOf));

  function expand(slot: string, list: string, form?: string): string {
    // The topic goes in last, so that nothing in it is read as a template.
    if (list === "topic") return slot;
    const choices = grammar[list];
    const inflect = form === undefined ? String : INFLECTIONS[form];
    if (!choices || !inflect) throw new Error(`the grammar has no list ${list} or form ${form}`);
    let entry = "";
    for (let tries = 0; tries < TRIES_FOR_A_NEW_WORD; tries++) {
      entry = inflect(pick(choices, random));
      if (!stemsOf(entry).some((stem) => usedStems.has(stem))) break;
    }
    for (const stem of stemsOf(entry)) usedStems.add(stem);
    return entry;
  }

  return template
    .replace(SLOT, expand)
    .replace(/a\/an (?=(\S+))/g, (_, next: string) => `${articleFor(next)} `)
    .replace(/(?<=^|[.?!] )[a-z]/g, (letter) => letter.toUpperCase())
    .replace("{topic}", () => topic);
}

/** Rough on purpose. It must catch "scaling a scalable scale", and a false match only costs a retry. */
function stemsOf(entry: string): string[] {
  const words =
    entry
      .replace(SLOT, " ")
      .toLowerCase()
      .match(/[a-z]+/g) ?? [];
  return words
    .filter((word) => !MAY_REPEAT.has(word))
    .map((word) =>
      word
        .replace(/(?<=..)(?:ing|ed|es|e|s)$/, "")
        .replace(/(.)\1/, "$1")
        .slice(0, 4),
    );
}
