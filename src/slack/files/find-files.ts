import type { Refusal, Success } from "../../core/result.ts";
import { refusalOf } from "../api.ts";
import { readMessages } from "../history.ts";
import { isOwn, type Slack } from "../identity.ts";
import type { SlackFile, SlackMessage } from "../incoming-message.ts";
import type { FileSource } from "./file-source.ts";
import {
  type AccessRefusal,
  isText,
  listedShares,
  lookUpFile,
  readRecent,
  type SharedFile,
  THREAD_PAGES,
} from "./slack-file.ts";

export type SearchRefusal = Refusal<"no-file" | "no-file-there" | "no-message">;

export type Finding = Success<{ file: SharedFile }> | AccessRefusal | SearchRefusal;

/** As many as Slack lets one message hold. */
const MAX_FILES = 10;

/** A message means its own files, or else those of its thread. */
export function sourceOf({ ts = "", thread_ts, files = [] }: SlackMessage): FileSource {
  const thread = thread_ts ?? ts;
  const ids = files.flatMap(({ id }) => id ?? []).slice(0, MAX_FILES);
  return ids.length > 0 ? { kind: "files", files: ids, thread } : { kind: "thread", thread };
}

/** One finding for each file that the source means, or one that says why there is none. */
export async function findFiles(
  slack: Slack,
  channel: string,
  source: FileSource,
): Promise<Finding[]> {
  switch (source.kind) {
    case "latest": {
      const file = await latestTextFile(slack, channel);
      return [file ? { ok: true, file } : { ok: false, reason: "no-file" }];
    }
    case "message": {
      // Only `conversations.replies` finds a reply by its own id.
      const { message: id, thread = id } = source;
      const messages = await readMessages(slack, {
        channel,
        thread,
        oldest: id,
        latest: id,
        maxPages: THREAD_PAGES,
      });
      const message = messages.find(({ ts }) => ts === source.message);
      if (!message) return [{ ok: false, reason: "no-message" }];
      return findFiles(slack, channel, sourceOf(message));
    }
    case "thread": {
      const messages = await readMessages(slack, {
        channel,
        thread: source.thread,
        maxPages: THREAD_PAGES,
      });
      const sharing = messages.filter(
        (message) => message.files?.length && !isOwn(slack.identity, message),
      );
      const message = sharing.findLast(({ files }) => files?.some(isText)) ?? sharing.at(-1);
      if (!message) return [{ ok: false, reason: "no-file-there" }];
      return findFiles(slack, channel, sourceOf(message));
    }
    case "files": {
      const place = { channel, thread: source.thread };
      return Promise.all(source.files.map((id) => lookUpFile(slack, id, place)));
    }
  }
}

const PAGE = 200;
const MAX_PAGES = 10;
const MAX_LOOK_UPS = 20;

/** A file, and the latest time in seconds at which it is thought to have been shared. */
interface Candidate {
  readonly file: SlackFile;
  readonly by: number;
}

/** Listings only give candidates, in no promised order. `files.info` says what was shared here, and when. */
export async function latestTextFile(
  slack: Slack,
  channel: string,
): Promise<SharedFile | undefined> {
  const isWanted = ({ file }: Candidate): boolean => isText(file) && !isOwn(slack.identity, file);
  // These find what the listing may miss: a file shared a moment ago, or an old one shared again.
  const recent = await readRecent(slack, channel);
  const posted = recent.flatMap(({ ts, files = [] }) =>
    files.map((file) => ({ file, by: Number(ts) })),
  );
  const listed = await listedFiles(slack, channel).catch((error: unknown) => {
    if (refusalOf(error) && posted.some(isWanted)) return [];
    throw error;
  });
  const candidates = [...listed, ...posted].filter(isWanted).sort((a, b) => b.by - a.by);
  const seen = new Set<string>();
  let latest: SharedFile | undefined;
  for (const { file, by } of candidates) {
    if ((latest && latest.at >= by) || seen.size === MAX_LOOK_UPS) break;
    if (!file.id || seen.has(file.id)) continue;
    seen.add(file.id);
    const found = await lookUpFile(slack, file.id, { channel, recent });
    if (found.ok && found.file.at > (latest?.at ?? 0)) latest = found.file;
  }
  return latest;
}

async function listedFiles({ api, identity }: Slack, channel: string): Promise<Candidate[]> {
  const files: SlackFile[] = [];
  for (let page = 1, pages = 1; page <= Math.min(pages, MAX_PAGES); page += 1) {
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
