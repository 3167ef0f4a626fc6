import { phrasesOf, type Wording } from "./phrases.ts";
import type { Conditions } from "./surroundings.ts";
import { phrasingsOf, type TermWord } from "./term-words.ts";
import { WordIndex } from "./word-index.ts";

/** A phrase of this many words is still heard with a comma in it. */
const SHORTEST_SAYING = 4;
const MAX_SHORT_ACRONYM = 3;

/** A term that ends at a node, with a link to any other that ends there. */
export interface Ending extends Conditions {
  readonly term: number;
  readonly phrase: number;
  readonly next: Ending | undefined;
}

/**
 * The phrasings of all terms, as a trie of words. Words and nodes are numbers from 1 up, and
 * a word's number is also the node that it leads to at the start of a term.
 */
export class TermTrie {
  private readonly edges = new Map<number, number>();
  private readonly endings: (Ending | undefined)[] = [undefined];
  private readonly branching: boolean[] = [false];
  readonly words = new WordIndex(() => this.newNode());
  private termCount = 0;

  /** Terms are numbered in the order in which they are added. */
  add(wording: Wording): void {
    const term = this.termCount++;
    const inFamily = wording.phrases !== undefined;
    phrasesOf(wording).forEach((text, phrase) => {
      for (const words of phrasingsOf(text, inFamily)) this.insert(words, term, phrase, inFamily);
    });
  }

  branches(node: number): boolean {
    return this.branching[node] === true;
  }

  child(node: number, word: number): number | undefined {
    return this.edges.get(pair(node, word));
  }

  endingAt(node: number): Ending | undefined {
    return this.endings[node];
  }

  private newNode(): number {
    this.branching.push(false);
    return this.endings.push(undefined) - 1;
  }

  private insert(
    words: readonly TermWord[],
    term: number,
    phrase: number,
    inFamily: boolean,
  ): void {
    const node = words
      .map((word) => this.words.add(word, words.length > 1))
      .reduce((parent, word) => this.child(parent, word) ?? this.addChild(parent, word));
    const unbroken =
      words.filter(({ kind }) => kind === "word").length < SHORTEST_SAYING &&
      words.every(({ gap }, at) => at === 0 || gap !== "pause");
    const lone = words.length === 1 ? words[0] : undefined;
    const acronym = lone?.match === "capitals";
    const short = lone?.capitals === true && lone.text.length <= MAX_SHORT_ACRONYM;
    const wildcard = words.at(-1)?.match === "any-ending";
    const next = this.endings[node];
    this.endings[node] = { term, phrase, inFamily, unbroken, acronym, short, wildcard, next };
  }

  private addChild(parent: number, word: number): number {
    const child = this.newNode();
    this.edges.set(pair(parent, word), child);
    this.branching[parent] = true;
    return child;
  }
}

/** Szudzik's pairing: one number for each two, and a small one while both are small. */
function pair(a: number, b: number): number {
  return a < b ? b * b + a : a * a + a + b;
}
