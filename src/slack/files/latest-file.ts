import { refusalOf } from "../api.ts";
import type { Bot } from "../bot.ts";
import { isOwn } from "../identity.ts";
import { readRecent } from "./read-messages.ts";
import { listedShares } from "./shares.ts";
import { isText, lookUpFile, type SharedFile, type SlackFile } from "./slack-file.ts";

const PAGE = 200;
const MOST_PAGES = 10;
const MOST_LOOK_UPS = 20;

/** A file, and the latest time in seconds at which it is thought to have been shared. */
interface Lead {
  readonly file: SlackFile;
  readonly by: number;
}

/** Listings only give leads, in no promised order. `files.info` says what was shared here, and when. */
export async function latestTextFile(bot: Bot, channel: string): Promise<SharedFile | undefined> {
  const isWanted = ({ file }: Lead): boolean => isText(file) && !isOwn(bot.identity, file);
  // These find what the listing may miss: a file shared a moment ago, or an old one shared again.
  const recent = await readRecent(bot, channel);
  const posted = recent.flatMap(({ ts, files = [] }) =>
    files.map((file) => ({ file, by: Number(ts) })),
  );
  const listed = await listedFiles(bot, channel).catch((error: unknown) => {
    if (refusalOf(error) && posted.some(isWanted)) return [];
    throw error;
  });
  const leads = [...listed, ...posted].filter(isWanted).sort((a, b) => b.by - a.by);
  const seen = new Set<string>();
  let latest: SharedFile | undefined;
  for (const { file, by } of leads) {
    if ((latest && latest.at >= by) || seen.size === MOST_LOOK_UPS) break;
    if (!file.id || seen.has(file.id)) continue;
    seen.add(file.id);
    const found = await lookUpFile(bot, file.id, { channel, recent });
    if (found.ok && found.file.at > (latest?.at ?? 0)) latest = found.file;
  }
  return latest;
}

async function listedFiles({ api, identity }: Bot, channel: string): Promise<Lead[]> {
  const files: SlackFile[] = [];
  for (let page = 1, pages = 1; page <= Math.min(pages, MOST_PAGES); page += 1) {
    const listing = await api.files.list({ channel, team_id: identity.team, count: PAGE, page });
    files.push(...(listing.files ?? []));
    pages = listing.paging?.pages ?? 1;
  }
  // `created` is rounded down to the second.
  return files.map((file) => ({
    file,
    by: listedShares(file, channel)[0]?.at ?? (file.created ?? 0) + 1,
  }));
}
