import { LINE_ENDS } from "../../core/blooper/lines.ts";
import { excerpt } from "../excerpt.ts";
import { lineNumberAt } from "../line-number.ts";
import type { Entries } from "../reader.ts";
import { chooseColumn, headerCells } from "./choose-column.ts";
import type { Layout } from "./layout.ts";
import { readRows } from "./rows.ts";

/** Cells are joined in batches, since millions of small strings weigh far more than their text. */
const BATCH_CELLS = 4096;

/** One column of a table, a cell a line. A line break inside a cell becomes a space. */
export function readColumn(text: string, layout: Layout, wanted?: string | number): Entries {
  const choice = chooseColumn(layout, wanted);
  if (!choice.ok) return choice;

  const { separator, start, sample, header, width } = layout;
  const headerOffset = header === undefined ? -1 : (sample[header]?.offset ?? -1);
  const batches: string[] = [];
  const batch: string[] = [];
  for (const row of readRows(text, separator, start)) {
    if (!row.ok) return row;
    if (row.offset <= headerOffset) continue;
    // An unquoted separator has split a cell, so the chosen one may be cut short or shifted.
    if (row.cells.findLastIndex(Boolean) >= width) {
      return { ok: false, reason: "ragged-row", line: lineNumberAt(text, row.offset) };
    }
    batch.push(row.cells[choice.index]?.replace(LINE_ENDS, " ") ?? "");
    if (batch.length === BATCH_CELLS) batches.push(batch.splice(0).join("\n"));
  }

  const name = headerCells(layout)[choice.index];
  return {
    ok: true,
    text: [...batches, ...batch].join("\n"),
    column: { number: choice.index + 1, name: name ? excerpt(name) : undefined },
    headerSkipped: header !== undefined,
  };
}
