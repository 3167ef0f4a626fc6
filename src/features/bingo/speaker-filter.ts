import type { Db } from "../../db/database.ts";
import { findFlagged } from "../../runtime/people.ts";
import type { IncomingMessage } from "../../slack/incoming-message.ts";
import { type Channel, settingsOf } from "./queries/channels.ts";

export type SpeakerFilter = (channel: Channel, message: IncomingMessage) => boolean;

/** Who may be heard: people who have not opted out, and apps where the channel allows them. */
export async function loadSpeakerFilter(
  db: Db,
  messages: readonly IncomingMessage[],
): Promise<SpeakerFilter> {
  const speakers = new Set(messages.flatMap(({ speaker }) => speaker ?? []));
  const ignored = await findFlagged(db, "ignored", [...speakers]);
  return (channel, { speaker, isApp }) =>
    !(speaker !== null && ignored.has(speaker)) && (!isApp || settingsOf(channel).bots === "on");
}
