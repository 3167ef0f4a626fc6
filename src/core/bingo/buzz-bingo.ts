import { AssertionError } from "node:assert";
import { squaresToCancel } from "./cancelling.ts";
import { linesOf, rowsOf, squaresToGo } from "./lines.ts";

export type Position = [row: number, column: number];

/** An n×n bingo card, filled row by row. */
export class BuzzBingo {
  readonly #size: number;
  readonly #words: readonly string[];
  readonly #cancelled: boolean[];

  /** @throws AssertionError `invalid card`, unless n is a whole number from 1 with n² words. */
  constructor(n: number, words: readonly string[]) {
    if (!Number.isInteger(n) || n < 1 || !Array.isArray(words) || words.length !== n * n) {
      throw new AssertionError({ message: "invalid card" });
    }
    this.#size = n;
    this.#words = [...words];
    this.#cancelled = this.#words.map(() => false);
  }

  /**
   * Cancels one square that holds exactly this word.
   * @throws AssertionError if the word is not on the card, or was already cancelled.
   */
  cancelWord(word: string): Position {
    return this.cancelWords([word])[0] as Position;
  }

  /** Like `cancelWord` for each word in turn, but if one fails none is cancelled. */
  cancelWords(words: readonly string[]): Position[] {
    if (typeof words === "string") {
      throw new TypeError("cancelWords takes a list of words; for one word, use cancelWord");
    }
    const found = squaresToCancel(words, this.#cancelled, (word, at) => this.#words[at] === word);
    if (!found.ok) {
      const problem =
        found.reason === "not-on-card" ? "not found on card" : "was already cancelled";
      throw new AssertionError({ message: `${found.word} ${problem}` });
    }
    for (const square of found.squares) this.#cancelled[square] = true;
    return found.squares.map((square) => [Math.floor(square / this.#size), square % this.#size]);
  }

  /** Whether a row or a column is full. Diagonals do not count. */
  won(): boolean {
    return squaresToGo(linesOf(this.#size, false), this.#cancelled) === 0;
  }

  /** The card as `x` and `-`, without a final newline. */
  toString(): string {
    return rowsOf(this.#cancelled, this.#size)
      .map((row) => row.map((isCancelled) => (isCancelled ? "x" : "-")).join(""))
      .join("\n");
  }

  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return this.toString();
  }
}
