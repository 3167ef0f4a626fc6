// Who said something. Apps and transcripts give only a name.

import { createSpeakerFinder, type Person } from "../../../core/hearing/speakers.ts";
import { mapWithBreaks } from "../../../runtime/breaks.ts";
import { loadOptedOutIds } from "../../../runtime/people.ts";
import { refusalOf } from "../../../slack/api.ts";
import { fetchMemberIds, fetchPeople } from "../../../slack/directory.ts";
import { isOwn } from "../../../slack/identity.ts";
import {
  type Directory,
  type IncomingMessage,
  isFromApp,
  parseStoredMessage,
  type SlackMessage,
} from "../../../slack/incoming-message.ts";
import { spokenByApp } from "../../../slack/message-text.ts";
import type { InChannel } from "./channel-tx.ts";
import { findChannel, settingsOf } from "./channels.ts";
import { loadBoard } from "./round-cache.ts";
import { findOpenRoundIn } from "./rounds.ts";

/** Whom a name may mean: the channel's members, and anyone who has opted out, member or not. */
export async function fetchSpeakers({ workspace, channel }: InChannel): Promise<Person[]> {
  const members = await fetchMemberIds(workspace, channel);
  // The members may be a minute old, and must not leave out a player who has just come.
  const round = await findOpenRoundIn(workspace.db, channel);
  const cards = round ? (await loadBoard(workspace.db, round)).cards() : [];
  const optedOut = await loadOptedOutIds(workspace.db);
  return fetchPeople(workspace, [...members, ...cards.map(({ player }) => player), ...optedOut]);
}

async function fetchSignerFinder(where: InChannel): Promise<Directory["findSpeaker"]> {
  const { workspace } = where;
  const channel = await findChannel(workspace.db, where.channel);
  const hearsApps = settingsOf(channel).bots === "on" || channel?.apps.some((app) => app.isHeard);
  const optedOut = await loadOptedOutIds(workspace.db);
  // Where no app is heard, only opt-outs matter, and a large channel is spared the other names.
  if (!hearsApps) return createSpeakerFinder(await fetchPeople(workspace, optedOut));
  const find = createSpeakerFinder(await fetchSpeakers(where));
  const members = await fetchMemberIds(workspace, where.channel);
  // A name that fits nobody may be any member's nickname.
  const anyone = { speaker: null, possibleSpeakers: optedOut.filter((id) => members.includes(id)) };
  return (name) => {
    const match = find(name);
    return name && !match.speaker && match.possibleSpeakers.length === 0 ? anyone : match;
  };
}

/** Asks Slack only what apps' posts among these messages need. Undefined if Slack refuses. */
export async function fetchDirectory(
  where: InChannel,
  messages: readonly SlackMessage[],
): Promise<Directory | undefined> {
  const posts = messages.filter(isFromApp);
  try {
    const isSigned = posts.some((post) => spokenByApp(post).name);
    const findSpeaker = isSigned ? await fetchSignerFinder(where) : createSpeakerFinder([]);
    const posters = await fetchPeople(
      where.workspace,
      posts.flatMap(({ user }) => user ?? []),
    );
    return { isPerson: (user) => posters.some(({ id }) => id === user), findSpeaker };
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
