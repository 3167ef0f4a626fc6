import type { TableBlock } from "@slack/types";
import type { Message } from "../../fake-slack/state/model.ts";

interface Square {
  readonly term: string;
  readonly isCancelled: boolean;
}

export type Card = readonly (readonly Square[])[];

/** Reads a card as a player would: a square table, in which cancelled terms are struck through. */
export function readCard(message: Message | undefined): Card | undefined {
  const table = message?.blocks?.find((block) => block.type === "table");
  const size = table?.rows[0]?.length;
  if (!table || !size || table.rows.length < size) return undefined;
  return table.rows.slice(-size).map((row) => row.map(readSquare));
}

/** The terms that are missing from the row or column that is nearest to complete. */
export function nearestLine(card: Card): string[] {
  const columns = card.map((_, column) => card.flatMap((row) => row[column] ?? []));
  return [...card, ...columns]
    .map((line) => line.filter(({ isCancelled }) => !isCancelled).map(({ term }) => term))
    .reduce((nearest, line) => (line.length < nearest.length ? line : nearest));
}

function readSquare(cell: TableBlock["rows"][number][number]): Square {
  if (cell.type !== "rich_text") return { term: String(cell.text), isCancelled: false };
  const texts = cell.elements
    .flatMap((part) => (part.type === "rich_text_section" ? part.elements : []))
    .filter((leaf) => leaf.type === "text");
  return {
    term: texts
      .map(({ text }) => text)
      .join("")
      .trim(),
    isCancelled: texts.some(({ style }) => style?.strike),
  };
}
