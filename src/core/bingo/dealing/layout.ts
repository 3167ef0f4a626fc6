import { pick, type Random } from "../../random.ts";
import type { Line } from "../lines.ts";
import { drawInto, shuffled } from "./draw.ts";
import type { Tile } from "./tiles.ts";

/** What every card of a round is made from, its main line aside. */
export interface Stock {
  readonly lines: readonly Line[];
  readonly tiles: readonly Tile[];
  readonly buzzwords: readonly Tile[];
  readonly reserve: readonly Tile[];
}

const BUZZWORD_SHARE = 1 / 4;

/** A random card, row by row, that has this main line and a second line within reach across it. */
export function layOut(mainLine: readonly Tile[], stock: Stock, random: Random): Tile[] {
  const hand = drawHand(mainLine, stock, random);
  const squares = orderSquares(stock.lines, hand.length, random);
  return hand
    .map((tile, drawn) => ({ tile, square: squares[drawn] ?? drawn }))
    .sort((a, b) => a.square - b.square)
    .map(({ tile }) => tile);
}

/** How many full lines a card can expect within a round of the intended length. */
export function strengthOf(card: readonly Tile[], lines: readonly Line[]): number {
  const chanceOf = ({ squares }: Line): number =>
    squares.reduce((product, at) => product * (card[at]?.chance ?? 0), 1);
  return lines.reduce((sum, line) => sum + chanceOf(line), 0);
}

/** The main line's tiles, then the crossing line's, then the rest. */
function drawHand(mainLine: readonly Tile[], stock: Stock, random: Random): Tile[] {
  const size = mainLine.length;
  const hand = new Set(shuffled(mainLine, random));
  drawInto(hand, 2 * size - 1, stock.reserve, random);
  const held = [...hand].filter(({ isBuzzword }) => isBuzzword).length;
  const lacking = Math.ceil(size * size * BUZZWORD_SHARE) - held;
  drawInto(hand, hand.size + lacking, stock.buzzwords, random);
  drawInto(hand, size * size, stock.tiles, random);
  return [...hand];
}

/** The squares of a random line, then those of a line that crosses it, then the rest. */
function orderSquares(lines: readonly Line[], count: number, random: Random): number[] {
  const main = pick(lines, random).squares;
  const crosses = ({ squares }: Line): boolean =>
    squares.filter((at) => main.includes(at)).length === 1;
  const crossing = pick(lines.filter(crosses), random).squares;
  const everySquare = shuffled([...Array(count).keys()], random);
  return [...new Set([...main, ...crossing, ...everySquare])];
}
