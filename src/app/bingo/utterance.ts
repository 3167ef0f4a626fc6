import type { Channel } from "../../store/channels.ts";
import { flagged } from "../../store/people.ts";
import type { Session } from "../../store/store.ts";
import { settingsOf } from "./channel-setup.ts";

/** A message as posted, edited or deleted. Its text is matched and then dropped. */
export interface Utterance {
  readonly channel: string;
  readonly id: string;
  readonly thread: string | null;
  readonly speaker: string | null;
  readonly isApp: boolean;
  /** In Slack's markup. Empty once deleted. */
  readonly text: string;
  readonly revision: "original" | "deleted" | { readonly editedAt: number };
}

export type Audibility = (channel: Channel, utterance: Utterance) => boolean;

/** Who may be heard: people who have not opted out, and apps where the channel allows them. */
export async function audibility(
  session: Session,
  among: readonly Utterance[],
): Promise<Audibility> {
  const speakers = new Set(among.flatMap(({ speaker }) => speaker ?? []));
  const ignored = await flagged(session, "ignored", [...speakers]);
  return (channel, { speaker, isApp }) =>
    !(speaker !== null && ignored.has(speaker)) && (!isApp || settingsOf(channel).bots === "on");
}

/** Orders a message's revisions. Nothing follows a deletion. */
export function versionOf({ revision }: Utterance): number {
  if (revision === "original") return 0;
  return revision === "deleted" ? Number.MAX_SAFE_INTEGER : Math.round(revision.editedAt * 1_000);
}
