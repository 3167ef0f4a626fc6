import type { Db } from "../../db/database.ts";
import { loadOptOuts } from "../../runtime/people.ts";
import { type IncomingMessage, messageTime } from "../../slack/incoming-message.ts";
import { type Channel, settingsOf } from "./queries/channels.ts";

export type SpeakerFilter = (channel: Channel, message: IncomingMessage) => boolean;

/** Who may be heard: people who have not opted out, and apps where the channel allows them. */
export async function loadSpeakerFilter(
  db: Db,
  messages: readonly IncomingMessage[],
): Promise<SpeakerFilter> {
  const speakers = new Set(messages.flatMap(({ speaker }) => speaker ?? []));
  const heardFrom = await loadOptOuts(db, [...speakers]);
  return (channel, { id, speaker, isApp }) =>
    messageTime(id) >= (heardFrom.get(speaker ?? "") ?? 0) &&
    (!isApp || settingsOf(channel).bots === "on");
}
