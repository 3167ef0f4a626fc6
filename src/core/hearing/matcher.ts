import { type Demands, fitsContext } from "./context.ts";
import { closeUp } from "./english/compounds.ts";
import { normalize } from "./fold.ts";
import { Lexicon } from "./lexicon.ts";
import { proseOf } from "./markup.ts";
import { phrasingsOf, type TermWord } from "./term-words.ts";
import { type Token, tokenize } from "./tokens.ts";

export interface Heard {
  /** The distinct indexes of the terms heard, in ascending order. */
  terms: number[];
  /** How many words of prose the message had. Two characters of a script without spaces are one. */
  words: number;
}

export interface Matcher {
  hear(slackText: string): Heard;
}

/**
 * The terms form a trie of words, whose nodes are numbers. Each word keeps its own edges, from
 * parent to child, so a word that is in no term costs nothing beyond its look-up.
 */
type Edges = Map<number, number>;
const ROOT = 0;

interface Ending extends Demands {
  readonly terms: number[];
}

interface Trie {
  readonly lexicon: Lexicon<Edges>;
  /** By node: the phrasings that end there. */
  readonly endings: (Ending[] | undefined)[];
}

/** A phrase under way. */
interface Path {
  readonly node: number;
  readonly first: number;
}

/** Real lists keep a few paths going. One made of the forms of a single word could keep thousands. */
const MOST_PATHS = 64;
const NO_PATHS: readonly Path[] = [];

/** Each entry holds the spellings of one term. */
export function createMatcher(terms: readonly (readonly string[])[]): Matcher {
  const trie: Trie = { lexicon: new Lexicon((): Edges => new Map()), endings: [undefined] };
  terms.forEach((spellings, term) => {
    for (const words of spellings.flatMap(phrasingsOf)) insert(trie, words, term);
  });
  return {
    hear(slackText: string): Heard {
      const tokens = tokenize(normalize(proseOf(slackText)));
      return { terms: findTerms(trie, tokens), words: countWords(tokens) };
    },
  };
}

function insert({ lexicon, endings }: Trie, words: readonly TermWord[], term: number): void {
  let node = ROOT;
  for (const word of words) {
    const edges = lexicon.add(word, words.length > 1);
    const child = edges.get(node) ?? endings.push(undefined) - 1;
    edges.set(node, child);
    node = child;
  }
  const unbroken =
    words.filter(({ kind }) => kind === "word").length < 3 &&
    words.every(({ gap }, at) => at === 0 || gap !== "pause");
  const here = endings[node] ?? [];
  const ending = here.find((other) => other.unbroken === unbroken);
  if (ending) ending.terms.push(term);
  else {
    const acronym = words.length === 1 && words[0]?.match === "capitals";
    endings[node] = [...here, { unbroken, acronym, terms: [term] }];
  }
}

function findTerms({ lexicon, endings }: Trie, tokens: readonly Token[]): number[] {
  const heard = new Set<Ending>();
  let earlier = NO_PATHS;
  let paths = NO_PATHS;
  let previous: Token | undefined;
  let last = 0;
  for (const token of tokens) {
    let next = extend(paths, lexicon.find(token.text, token.capitals), last);
    const joined = previous && joinedWord(previous, token);
    if (joined) next = next.concat(extend(earlier, lexicon.find(joined, false), last - 1));
    for (const { node, first } of next) {
      const here = endings[node];
      if (here === undefined) continue;
      for (const ending of here) {
        if (!heard.has(ending) && fitsContext(ending, tokens, first, last)) heard.add(ending);
      }
    }
    earlier = paths;
    paths = next;
    previous = token;
    last++;
  }
  return termsOf(heard);
}

/** Takes one word further each path that can go on, and starts new ones at `first`. */
function extend(
  paths: readonly Path[],
  words: readonly Edges[] | undefined,
  first: number,
): readonly Path[] {
  if (words === undefined) return NO_PATHS;
  const next: Path[] = [];
  for (const edges of words) {
    const node = edges.get(ROOT);
    if (node !== undefined) next.push({ node, first });
    for (const path of paths) {
      if (next.length >= MOST_PATHS) break;
      const child = edges.get(path.node);
      if (child !== undefined) next.push({ node: child, first: path.first });
    }
  }
  return next;
}

/** Two tokens that may be one word of a term: "on-boarding", "syn*ergy*", the end of "ASP.NET". */
function joinedWord(head: Token, tail: Token): string | undefined {
  if (tail.kind !== "word" || (tail.gap !== "hyphen" && tail.gap !== "none")) return undefined;
  if (head.text === ".") return tail.capitals ? `.${tail.text}` : undefined;
  return head.kind === "word" ? closeUp(head.text, tail.text) : undefined;
}

function termsOf(heard: ReadonlySet<Ending>): number[] {
  const all: number[] = [];
  for (const { terms } of heard) for (const term of terms) all.push(term);
  if (all.length < 2) return all;
  return all.sort((a, b) => a - b).filter((term, at) => at === 0 || term !== all[at - 1]);
}

function countWords(tokens: readonly Token[]): number {
  let words = 0;
  for (const { kind } of tokens) {
    if (kind === "word") words += 1;
    else if (kind === "character") words += 0.5;
  }
  return Math.ceil(words);
}
