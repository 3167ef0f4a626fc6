import { closeUp } from "./english/compounds.ts";
import { normalize } from "./fold.ts";
import type { Wording } from "./phrases.ts";
import { type Conditions, Surroundings, sameAs } from "./surroundings.ts";
import { type Ending, TermTrie } from "./term-trie.ts";
import { type Token, tokenize } from "./tokens.ts";
import { withoutAddressesAndEmoji } from "./unspoken.ts";

/** The first time that a term is heard in a message. */
export interface Hit {
  readonly term: number;
  /** An index into `phrasesOf(term)`. */
  readonly phrase: number;
  /** The index of its last token. Two hits with one position ended on the same word. */
  readonly position: number;
}

export interface Heard {
  /** One for each term heard, in order of position. */
  readonly hits: readonly Hit[];
  /** How many words of prose the message had. Two characters of a script without spaces are one. */
  readonly words: number;
}

export interface Matcher {
  hear(prose: string): Heard;
}

/** The phrases under way after a token, as a linked list. */
interface Path {
  readonly node: number;
  /** The index of its first token. */
  readonly first: number;
  readonly next: Path | undefined;
}

/** Real lists keep a few paths going. One made of the forms of a single word could keep thousands. */
const MAX_PATHS = 64;

/** A matcher keeps nothing between messages, so every channel with the same list can share one. */
export function createMatcher(terms: readonly Wording[]): Matcher {
  const trie = new TermTrie();
  for (const term of terms) trie.add(term);
  return matcherOf(trie);
}

/** For a caller that fills the trie itself, a few terms at a time. */
export function matcherOf(trie: TermTrie): Matcher {
  return {
    hear(prose: string): Heard {
      const text = normalize(withoutAddressesAndEmoji(prose));
      const tokens = tokenize(text);
      return { hits: new Walk(trie, text, tokens).findHits(), words: countWords(tokens) };
    },
  };
}

/** How many positions this prose takes up, when it is part of a longer text. */
export function countTokens(prose: string): number {
  return tokenize(normalize(withoutAddressesAndEmoji(prose))).length;
}

/** One pass of a message through the trie. */
class Walk {
  private readonly trie: TermTrie;
  private readonly tokens: readonly Token[];
  private readonly surroundings: Surroundings;
  private readonly heard = new Map<number, Hit & { first: number }>();
  /**
   * Thousands of terms may share a spelling. At a repeat of it they are visited only if one of the
   * few conditions that failed the last time is met.
   */
  private unmet: Map<Ending, Conditions[]> | undefined;
  private last = 0;
  private paths: Path | undefined;
  private pathCount = 0;

  constructor(trie: TermTrie, text: string, tokens: readonly Token[]) {
    this.trie = trie;
    this.tokens = tokens;
    this.surroundings = new Surroundings(text, tokens);
  }

  findHits(): Hit[] {
    const { words } = this.trie;
    let previous: Token | undefined;
    let beforePrevious: Path | undefined;
    for (const token of this.tokens) {
      const before = this.paths;
      this.paths = undefined;
      this.pathCount = 0;
      this.advance(before, words.find(token.text, token.capitals), this.last);
      const joined = previous && joinedWord(previous, token);
      if (joined) this.advance(beforePrevious, words.find(joined, false), this.last - 1);
      beforePrevious = before;
      previous = token;
      this.last++;
    }
    return Array.from(this.heard.values(), ({ term, phrase, position }) => ({
      term,
      phrase,
      position,
    }));
  }

  /** Starts a path at `first` with each of `words`, and extends the `paths` that they continue. */
  private advance(paths: Path | undefined, words: readonly number[], first: number): void {
    for (const word of words) {
      this.reach(word, first);
      for (let path = paths; path; path = path.next) {
        const child = this.trie.child(path.node, word);
        if (child !== undefined) this.reach(child, path.first);
      }
    }
  }

  private reach(node: number, first: number): void {
    const ending = this.trie.endingAt(node);
    if (ending) this.hear(ending, first);
    if (this.trie.branches(node) && this.pathCount++ < MAX_PATHS) {
      this.paths = { node, first, next: this.paths };
    }
  }

  private hear(head: Ending, first: number): void {
    const isMet = (one: Conditions): boolean => this.surroundings.allow(one, first, this.last);
    if (this.unmet?.get(head)?.some(isMet) === false) return;
    const unmet: Conditions[] = [];
    for (let ending: Ending | undefined = head; ending; ending = ending.next) {
      const { term, phrase } = ending;
      const known = this.heard.get(term);
      // Of two phrases that end on one word, the longer makes the better quotation.
      if (known && (known.position < this.last || known.first <= first)) continue;
      if (isMet(ending)) this.heard.set(term, { term, phrase, position: this.last, first });
      else if (!unmet.some(sameAs(ending))) unmet.push(ending);
    }
    if (head.next) {
      this.unmet ??= new Map();
      this.unmet.set(head, unmet);
    }
  }
}

/** Two tokens that may be one word of a term: "on-boarding", "syn*ergy*", the end of "ASP.NET". */
function joinedWord(head: Token, tail: Token): string | undefined {
  if (tail.kind !== "word" || (tail.gap !== "hyphen" && tail.gap !== "none")) return undefined;
  if (head.text === ".") return tail.capitals ? `.${tail.text}` : undefined;
  return head.kind === "word" ? closeUp(head.text, tail.text) : undefined;
}

function countWords(tokens: readonly Token[]): number {
  let words = 0;
  for (const { kind } of tokens) {
    if (kind === "word") words += 1;
    else if (kind === "character") words += 0.5;
  }
  return Math.ceil(words);
}
