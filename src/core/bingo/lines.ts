/** Squares are numbered row by row from 0. */
export interface Line {
  readonly kind: "row" | "column" | "diagonal";
  /** Rows count from the top, columns from the left; diagonal 0 starts at the top left. */
  readonly index: number;
  readonly squares: readonly number[];
}

export function linesOf(size: number, diagonals: boolean): Line[] {
  const steps = Array.from({ length: size }, (_, step) => step);
  const line = (kind: Line["kind"], index: number, first: number, stride: number): Line => ({
    kind,
    index,
    squares: steps.map((step) => first + step * stride),
  });
  return [
    ...steps.map((row) => line("row", row, row * size, 1)),
    ...steps.map((column) => line("column", column, column, size)),
    ...(diagonals
      ? [line("diagonal", 0, 0, size + 1), line("diagonal", 1, size - 1, size - 1)]
      : []),
  ];
}

/** How many squares the nearest line still needs: 0 for a full line. */
export function squaresToGo(lines: readonly Line[], cancelled: readonly boolean[]): number {
  return Math.min(...lines.map((line) => line.squares.filter((at) => !cancelled[at]).length));
}

/** The first of the lines that need the fewest squares. */
export function nearestLine(
  lines: readonly Line[],
  cancelled: readonly boolean[],
): Line | undefined {
  const toGo = squaresToGo(lines, cancelled);
  return lines.find((line) => squaresToGo([line], cancelled) === toGo);
}

export function rowsOf<T>(squares: readonly T[], size: number): T[][] {
  return Array.from({ length: size }, (_, row) => squares.slice(row * size, (row + 1) * size));
}
