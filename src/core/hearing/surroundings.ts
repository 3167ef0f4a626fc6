import { isOneNumber } from "./english/numbers.ts";
import { wordSet } from "./english/word-sets.ts";
import { markLabels } from "./labels.ts";
import type { Token } from "./tokens.ts";
import { markNames } from "./unspoken.ts";
import { fillsWholeWords } from "./word-edges.ts";

/** What must be true of the text around a term's words. */
export interface Conditions {
  /** "No, blockers remain" is not `no blockers`, but a comma may fall inside a long saying. */
  readonly unbroken: boolean;
  /** A lone acronym that spells a word: in "FIX IT NOW" the capitals prove nothing. */
  readonly acronym: boolean;
  /** A lone acronym of up to three letters, which is a word or a name in some language. */
  readonly short: boolean;
  /** It ends in a star, so its last word need not be whole. */
  readonly wildcard: boolean;
  /** A family's phrase is not heard in a template's label. */
  readonly inFamily: boolean;
}

const CONDITIONS = ["unbroken", "acronym", "short", "wildcard", "inFamily"] as const;

export function sameAs(one: Conditions): (other: Conditions) => boolean {
  return (other) => CONDITIONS.every((name) => one[name] === other[name]);
}

const PARTICLES = wordSet("in on out off up");

/** Judges a match by the text around it. Most messages have no match, so it reads them only then. */
export class Surroundings {
  private readonly text: string;
  private readonly tokens: readonly Token[];
  private labels: Uint8Array | undefined;
  private names: Uint32Array | undefined;

  constructor(text: string, tokens: readonly Token[]) {
    this.text = text;
    this.tokens = tokens;
  }

  /** Whether the tokens `first` to `last`, which are a term's words, are that term here. */
  allow(conditions: Conditions, first: number, last: number): boolean {
    const { tokens } = this;
    let unspaced = true;
    for (let at = first; at <= last; at++) {
      if (conditions.unbroken && at > first && tokens[at]?.gap === "pause") return false;
      if (tokens[at]?.kind !== "character") unspaced = false;
    }
    if (conditions.inFamily && this.isInLabel(last)) return false;
    if (this.continuesName(first) || this.continuesName(last + 1)) return false;
    if (unspaced) return conditions.wildcard || fillsWholeWords(tokens, first, last);
    if (first < last) return !continuesNumber(tokens, first) && !continuesNumber(tokens, last + 1);
    if (conditions.short && this.isProperNoun(first)) return false;
    if (conditions.acronym) return !isShouted(tokens, first) && !isTimeOfDay(tokens, first);
    return !isLetterOfName(tokens, first) && !isHeadOfCompound(tokens, first);
  }

  /** Inside a sentence, one capital makes a name or a German noun: "Der Bau" is not `BAU`. */
  private isProperNoun(at: number): boolean {
    const [before, token] = [this.tokens[at - 1], this.tokens[at]];
    if (before?.kind !== "word" || token?.gap !== "space") return false;
    return /^\p{Lu}\p{Ll}+$/u.test(this.text.slice(token.start, token.start + token.text.length));
  }

  private isInLabel(at: number): boolean {
    this.labels ??= markLabels(this.text);
    return this.labels[this.tokens[at]?.start ?? -1] === 1;
  }

  /** A path, a file name or a host is heard only whole: `Node.js` can be a term, but not its `js`. */
  private continuesName(at: number): boolean {
    const [before, token] = [this.tokens[at - 1], this.tokens[at]];
    if (!before || !token || this.text[token.start - 1] === " ") return false;
    this.names ??= markNames(this.text);
    return this.names[token.start] !== 0 && this.names[token.start] === this.names[before.start];
  }
}

/** A number is heard only whole: "forty-two cents" is not `2 cents`. */
function continuesNumber(tokens: readonly Token[], at: number): boolean {
  const token = tokens[at];
  return token?.gap !== "pause" && isOneNumber(tokens[at - 1]?.text ?? "", token?.text ?? "");
}

/** A hyphen and a particle make another word: "built-in" is not `build`, nor "add-on" `add`. */
function isHeadOfCompound(tokens: readonly Token[], at: number): boolean {
  const next = tokens[at + 1];
  return next?.gap === "hyphen" && PARTICLES.has(next.text.replace(/s$/, ""));
}

/** One of three words in capitals in a row, or of two that are a whole sentence. */
function isShouted(tokens: readonly Token[], at: number): boolean {
  const joinsCapitals = (left: number): boolean =>
    isLoud(tokens[left]) && isLoud(tokens[left + 1]) && tokens[left + 1]?.gap === "space";
  const first = joinsCapitals(at - 1) ? at - (joinsCapitals(at - 2) ? 2 : 1) : at;
  const last = joinsCapitals(at) ? at + (joinsCapitals(at + 1) ? 2 : 1) : at;
  if (last - first !== 1) return last > first;
  return [tokens[first - 1], tokens[last + 1]].every((edge) => !edge || edge.kind === "stop");
}

function isLoud(token: Token | undefined): boolean {
  return token?.capitals === true;
}

/** The PM of "3 PM" is not a product manager. */
function isTimeOfDay(tokens: readonly Token[], at: number): boolean {
  return /^[ap]m$/.test(tokens[at]?.text ?? "") && /^\d/.test(tokens[at - 1]?.text ?? "");
}

/** The R of "R&D" and the C of "C-level" are not the terms `R` and `C`. */
function isLetterOfName(tokens: readonly Token[], at: number): boolean {
  const token = tokens[at];
  if (token?.text.length !== 1) return false;
  const next = tokens[at + 1];
  return (
    token.gap === "hyphen" ||
    (next?.gap === "hyphen" && next.kind === "word") ||
    (token.gap === "none" && tokens[at - 1]?.text === "and") ||
    (next?.gap === "none" && next.text === "and")
  );
}
