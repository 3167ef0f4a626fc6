import type { TableBlock } from "@slack/types";
import { type Channel, type Message, type Person, textOf } from "../../fake-slack/fake-slack.ts";

interface Square {
  readonly term: string;
  readonly isCancelled: boolean;
}

export type Card = readonly (readonly Square[])[];

/** A player's card in their DM, unless the channel has begun another round since its own ended. */
export function findLiveCard(player: Person, channel: Channel): Message | undefined {
  const card = player.dm.timeline.findLast(
    (message) => readCard(message) && textOf(message).includes(`<#${channel.id}>`),
  );
  const later = channel.timeline.filter(
    ({ ts, bot_id }) => card && ts > card.ts && bot_id === card.bot_id,
  );
  // A result is a reply that is also sent to the channel, and an opening is a plain post.
  const result = later.findIndex(({ subtype }) => subtype === "thread_broadcast");
  return result >= 0 && later.slice(result).some(({ subtype }) => !subtype) ? undefined : card;
}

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
