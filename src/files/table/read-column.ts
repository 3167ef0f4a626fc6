import { Joiner } from "../../core/blooper/joiner.ts";
import { joinLines } from "../../core/blooper/lines.ts";
import { excerpt } from "../excerpt.ts";
import { lineNumberAt } from "../line-number.ts";
import type { Entries } from "../reader.ts";
import { chooseColumn } from "./choose-column.ts";
import { haveSameCells } from "./header.ts";
import type { Layout } from "./layout.ts";
import { type Row, readRows } from "./rows.ts";

/** One column of a table, a cell a line. A line break inside a cell becomes a space. */
export function readColumn(text: string, layout: Layout, wanted?: string | number): Entries {
  const { separator, start, sample, header, width } = layout;
  const [firstRow] = readRows(text, separator, start);
  if (!firstRow) return { ok: true, text: "", column: undefined, headerSkipped: false };
  if (!firstRow.ok) return firstRow;
  const choice = chooseColumn(layout, wanted);
  if (!choice.ok) return choice;

  const headerRow = header === undefined ? undefined : sample[header];
  // Tables that were pasted together repeat their header.
  const isHeading = (row: Row): boolean =>
    headerRow !== undefined &&
    (row.offset <= headerRow.offset || (width > 1 && haveSameCells(row, headerRow)));
  const cells = new Joiner("\n");
  for (const row of readRows(text, separator, start)) {
    if (!row.ok) return row;
    if (isHeading(row)) continue;
    // An unquoted separator has split a cell, so the chosen one may be cut short or shifted.
    if (row.cells.findLastIndex(Boolean) >= width) {
      return { ok: false, reason: "ragged-row", line: lineNumberAt(text, row.offset) };
    }
    cells.add(joinLines(row.cells[choice.index] ?? ""));
  }

  const name = headerRow?.cells[choice.index];
  return {
    ok: true,
    text: cells.toString(),
    column: { number: choice.index + 1, name: name ? excerpt(name) : undefined },
    headerSkipped: header !== undefined,
  };
}
