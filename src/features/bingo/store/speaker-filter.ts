// Who said something, and whether they may be heard.

import {
  createSpeakerFinder,
  type Person,
  type SpeakerMatch,
} from "../../../core/hearing/speakers.ts";
import type { Db } from "../../../db/database.ts";
import { mapWithBreaks } from "../../../runtime/breaks.ts";
import { loadOptOuts } from "../../../runtime/people.ts";
import { refusalOf } from "../../../slack/api.ts";
import { fetchMemberIds, fetchPeople } from "../../../slack/directory.ts";
import { isOwn } from "../../../slack/identity.ts";
import {
  type Directory,
  type IncomingMessage,
  isFromApp,
  messageTime,
  parseStoredMessage,
  type SlackMessage,
} from "../../../slack/incoming-message.ts";
import { spokenByApp } from "../../../slack/message-text.ts";
import type { InChannel } from "./channel-tx.ts";
import { type Channel, findChannel, settingsOf } from "./channels.ts";
import { loadBoard } from "./round-cache.ts";
import { findOpenRoundIn } from "./rounds.ts";

type Speech = SpeakerMatch & { readonly id: string };

/** True if it was written during or before an opt-out by anyone who may have said it. */
export type OptOutFilter = (message: Speech) => boolean;

export async function loadOptOutFilter(db: Db, messages: readonly Speech[]): Promise<OptOutFilter> {
  const peopleOf = ({ speaker, possibleSpeakers }: Speech): readonly string[] =>
    speaker === null ? possibleSpeakers : [speaker, ...possibleSpeakers];
  const heardFrom = await loadOptOuts(db, [...new Set(messages.flatMap(peopleOf))]);
  return (message) =>
    peopleOf(message).some((person) => messageTime(message.id) < (heardFrom.get(person) ?? 0));
}

/** True for a person's own message, and for an app that the channel has allowed. */
export function isAllowed(channel: Channel, { app }: IncomingMessage): boolean {
  if (!app || settingsOf(channel).bots === "on") return true;
  return channel.apps.some(({ id, isHeard }) => isHeard && id === app.id);
}

/** Whom a name may mean: the channel's members, and anyone who has opted out, member or not. */
export async function fetchSpeakers({ workspace, channel }: InChannel): Promise<Person[]> {
  const members = await fetchMemberIds(workspace, channel);
  // The members may be a minute old, and must not leave out a player who has just come.
  const round = await findOpenRoundIn(workspace.db, channel);
  const cards = round ? (await loadBoard(workspace.db, round)).cards() : [];
  const optedOut = (await loadOptOuts(workspace.db)).keys();
  return fetchPeople(workspace, [...members, ...cards.map(({ player }) => player), ...optedOut]);
}

/** Where no app is heard, only opt-outs matter, and a large channel is spared the other names. */
async function fetchSigners(where: InChannel): Promise<Person[]> {
  const channel = await findChannel(where.workspace.db, where.channel);
  const hearsApps = settingsOf(channel).bots === "on" || channel?.apps.some((app) => app.isHeard);
  if (hearsApps) return fetchSpeakers(where);
  return fetchPeople(where.workspace, [...(await loadOptOuts(where.workspace.db)).keys()]);
}

/** Asks Slack only what apps' posts among these messages need. Undefined if Slack refuses. */
export async function fetchDirectory(
  where: InChannel,
  messages: readonly SlackMessage[],
): Promise<Directory | undefined> {
  const posts = messages.filter(isFromApp);
  try {
    const isSigned = posts.some((post) => spokenByApp(post).name);
    const speakers = isSigned ? await fetchSigners(where) : [];
    const posters = await fetchPeople(
      where.workspace,
      posts.flatMap(({ user }) => user ?? []),
    );
    return {
      isPerson: (user) => posters.some(({ id }) => id === user),
      findSpeaker: createSpeakerFinder(speakers),
    };
  } catch (error) {
    const code = refusalOf(error);
    if (!code) throw error;
    where.workspace.log.warn({ code }, "could not read people's names, so signed posts go unheard");
    return undefined;
  }
}

/** Messages from history, each with its speaker. */
export async function parseHistory(
  where: InChannel,
  messages: readonly SlackMessage[],
): Promise<IncomingMessage[]> {
  const { identity } = where.workspace;
  const others = messages.filter((message) => !isOwn(identity, message));
  const directory = await fetchDirectory(where, others);
  const parsed = await mapWithBreaks(others, (message) =>
    parseStoredMessage(identity, where.channel, message, directory),
  );
  return parsed.filter((message) => message !== undefined);
}
