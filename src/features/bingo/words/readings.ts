// The two ways to read a list's commas. A button's value is too short for a list, so each reading
// waits among the channel's retired lists, and is pruned with them.
import { z } from "zod";
import type { ParsedList } from "../../../core/bingo/list-parser.ts";
import type { Commas } from "../../../core/bingo/list-text.ts";
import type { ChannelTx } from "../store/channel-tx.ts";
import { insertList, loadCurrentList, retireList } from "../store/lists.ts";

const READING = z.object({
  commas: z.enum(["split", "whole"]),
  listId: z.number(),
  /** How many of its entries were too long to be terms. */
  tooLong: z.number(),
});

/** The value of the button that offers the other reading. */
export const OFFER = z.object({
  kind: z.enum(["add", "set"]),
  /** The button does nothing once the list has another version. */
  version: z.number(),
  offered: READING,
  /** The reading that made this version, unless it was refused. */
  applied: READING.optional(),
});

export type Offer = z.output<typeof OFFER>;

export async function storeReading(
  tx: ChannelTx,
  { terms, skipped }: ParsedList,
  commas: Commas,
): Promise<Offer["offered"]> {
  const listId = await insertList(tx, tx.channel.id, { terms, pack: null, previousId: null });
  await retireList(tx, listId, tx.now);
  return { commas, listId, tooLong: skipped.filter(({ reason }) => reason === "too-long").length };
}

/** A channel's first list is version 0, because opening a round gives it an id without changing it. */
export async function loadListVersion(tx: ChannelTx): Promise<number> {
  const { previousId } = await loadCurrentList(tx, tx.channel);
  return previousId === null ? 0 : (tx.channel.listId ?? 0);
}
