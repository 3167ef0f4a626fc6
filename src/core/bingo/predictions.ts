// In a live round a player may fill their card with any words.

import type { Refusal, Success } from "../result.ts";
import { CALL } from "./board.ts";
import { parseJsonTerms } from "./list-parser.ts";
import type { DealtCard } from "./round.ts";
import type { Term } from "./term.ts";
import { joinNames } from "./term-lookup.ts";
import { termFinder } from "./word-list.ts";

export type PredictionRefusal =
  | Refusal<"too-many-predictions", { size: number; given: number }>
  | Refusal<"bad-prediction", { word: string }>
  | Refusal<"picked-twice", { words: readonly string[] }>;

/** Stands in for a term's index where a square's words are not on the list. Chat never cancels it. */
function unlistedTerm(square: number): number {
  return CALL - 1 - square;
}

/** The term on each square, row by row. */
export function squaresOf({ terms, predictions }: DealtCard, list: readonly Term[]): Term[] {
  return terms.map((term, square) => list[term] ?? { text: predictions?.[square] ?? "?" });
}

/** Each entry is one term as it stands. Direction overrides are dropped, or one could turn a post around. */
export function termsTyped(
  entries: readonly string[],
): Success<{ terms: Term[] }> | Refusal<"bad-prediction", { word: string }> {
  const terms: Term[] = [];
  for (const word of entries.map((entry) => entry.replace(/\p{Bidi_Control}/gu, ""))) {
    const parsed = parseJsonTerms(JSON.stringify([word]));
    if (!parsed.ok) return { ok: false, reason: "bad-prediction", word };
    terms.push(...parsed.terms);
  }
  return { ok: true, terms };
}

/** Puts these words on the first squares. The rest keep the terms of `dealt`, as far as they can. */
export function predictCard(
  list: readonly Term[],
  dealt: readonly number[],
  entries: readonly string[],
): Success<Pick<DealtCard, "terms" | "predictions">> | PredictionRefusal {
  const words = joinNames(list, entries);
  if (words.length > dealt.length) {
    const size = Math.sqrt(dealt.length);
    return { ok: false, reason: "too-many-predictions", size, given: words.length };
  }
  const typed = termsTyped(words);
  if (!typed.ok) return typed;
  const predictions = typed.terms.map(({ text }) => text);
  // The list comes last, so that a prediction which is on it is found there.
  const find = termFinder([...predictions.map((text) => ({ text })), ...list]);
  const found = predictions.map((text) => find(text) ?? 0);
  const repeated = predictions.filter((_, at) => found.indexOf(found[at] ?? 0) !== at);
  if (repeated.length > 0) return { ok: false, reason: "picked-twice", words: repeated };

  const own = found.map((at) => (at < words.length ? unlistedTerm(at) : at - words.length));
  const spare = dealt.slice(0, own.length).filter((term) => !own.includes(term));
  const rest = dealt
    .slice(own.length)
    .map((term) => (own.includes(term) ? (spare.pop() ?? term) : term));
  return { ok: true, terms: [...own, ...rest], predictions };
}
