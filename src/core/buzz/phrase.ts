import { pick, type Random } from "../random.ts";

/** The words that one place in a phrase is drawn from. */
export type Choices = readonly string[];

/** One uniformly random word from each list, in the lists' order, joined by single spaces. */
export function buzzphrase1(lists: readonly Choices[], random: Random = Math.random): string {
  checkLists(lists);
  if (typeof random !== "function") {
    throw new TypeError("random must be a function like Math.random; put all lists in one array");
  }
  return lists.map((words) => pick(words, random)).join(" ");
}

/** `buzzphrase1`, with each list as an argument of its own. */
export function buzzphrase2(...lists: readonly Choices[]): string {
  return buzzphrase1(lists);
}

/** Callers in plain JavaScript have no compiler to tell them that a string is not a list. */
function checkLists(lists: unknown): void {
  if (!Array.isArray(lists)) {
    throw new TypeError('expected an array of word lists, such as [["total"], ["mobility"]]');
  }
  if (lists.length === 0) throw new RangeError("a buzz-phrase needs at least one word list");
  for (const [index, words] of lists.entries()) {
    // findIndex, unlike every, also visits the holes of a sparse array.
    if (!Array.isArray(words) || words.findIndex((word) => typeof word !== "string") >= 0) {
      throw new TypeError(
        `word list ${index + 1} is not an array of strings: ` +
          "call buzzphrase1([list1, list2]) or buzzphrase2(list1, list2)",
      );
    }
    if (words.length === 0) {
      throw new RangeError(`word list ${index + 1} is empty: each list needs at least one word`);
    }
  }
}
