// The one gate for who may be heard. Messages, history, apps, clips and transcripts all pass it.

import type { SpeakerMatch } from "../../../core/hearing/speakers.ts";
import { SECOND } from "../../../core/time.ts";
import type { Db } from "../../../db/database.ts";
import { EVERYONE, loadHeardFrom } from "../../../runtime/people.ts";
import type { IncomingMessage, SlackFile } from "../../../slack/incoming-message.ts";
import { type Channel, settingsOf } from "./channels.ts";

/** False if anyone who may have said it is opted out, or has opted in or been forgotten since. */
export type MayHear = (who: SpeakerMatch, saidAt: number) => boolean;

export async function loadSpeakerGate(db: Db, said: readonly SpeakerMatch[]): Promise<MayHear> {
  const heardFrom = await loadHeardFrom(db, [...new Set(said.flatMap(peopleOf))]);
  return (who, saidAt) => peopleOf(who).every((person) => saidAt >= (heardFrom.get(person) ?? 0));
}

function peopleOf({ speaker, possibleSpeakers }: SpeakerMatch): readonly string[] {
  return [EVERYONE, ...(speaker === null ? [] : [speaker]), ...possibleSpeakers];
}

/** A file may be older than its message. Slack gives its time in whole seconds. */
export function recordedAt({ created }: SlackFile, sharedAt: number): number {
  return created && sharedAt - created * SECOND >= SECOND ? created * SECOND : sharedAt;
}

/** True for a person's own message, and for an app that the channel has allowed. */
export function isAllowed(channel: Channel, { app }: IncomingMessage): boolean {
  if (!app || settingsOf(channel).bots === "on") return true;
  return channel.apps.some(({ id, isHeard }) => isHeard && id === app.id);
}
