import type { Bot } from "../bot.ts";
import { deletedCardNote } from "../views/notes.ts";
import type { EntryOf } from "./deliveries.ts";

/** The live card of someone who has been forgotten would otherwise look as if it were in play. */
export async function blankCard(
  { api }: Bot,
  { intent: { channel, ts } }: EntryOf<"blank-card">,
): Promise<void> {
  await api.chat.update({ channel, ts, ...deletedCardNote().payload });
}
