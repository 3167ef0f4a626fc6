import type { Refusal, Success } from "../result.ts";
import type { Term } from "./term.ts";
import { joinNames } from "./term-lookup.ts";
import { termFinder } from "./word-list.ts";

export type PickRefusal =
  | Refusal<"wrong-count", { size: number; given: number }>
  | Refusal<"not-listed" | "picked-twice", { words: readonly string[] }>;

/** A player's own pick: size² different terms of the list, row by row. */
export function pickCard(
  list: readonly Term[],
  size: number,
  entries: readonly string[],
): Success<{ terms: number[] }> | PickRefusal {
  const words = joinNames(list, entries);
  if (words.length !== size * size) {
    return { ok: false, reason: "wrong-count", size, given: words.length };
  }
  const found = words.map(termFinder(list));
  const unlisted = words.filter((_, square) => found[square] === undefined);
  if (unlisted.length > 0) return { ok: false, reason: "not-listed", words: unlisted };
  const repeated = words.filter((_, square) => found.indexOf(found[square]) !== square);
  if (repeated.length > 0) return { ok: false, reason: "picked-twice", words: repeated };
  return { ok: true, terms: found.filter((term) => term !== undefined) };
}
