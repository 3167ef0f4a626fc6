import type { Refusal, Success } from "../../core/result.ts";
import { refusalOf } from "../api.ts";
import { readMessages } from "../history.ts";
import { isOwn, type Slack } from "../identity.ts";
import type { SlackFile, SlackMessage } from "../incoming-message.ts";
import type { FileSource } from "./file-source.ts";
import {
  type AccessRefusal,
  filesOf,
  isReadable,
  listedShares,
  lookUpFile,
  readRecent,
  type SharedFile,
  THREAD_PAGES,
} from "./slack-file.ts";

export type SearchRefusal = Refusal<"no-file" | "no-file-there" | "no-message" | "forwarded">;

export type Finding = Success<{ file: SharedFile }> | AccessRefusal | SearchRefusal;

/** As many as Slack lets one message hold. */
const MAX_FILES = 10;

/** A message means its own files, or else those of its thread. */
export function sourceOf(message: SlackMessage): FileSource {
  const thread = message.thread_ts ?? message.ts ?? "";
  const ids = filesOf(message)
    .flatMap(({ id }) => id ?? [])
    .slice(0, MAX_FILES);
  return ids.length > 0 ? { kind: "files", files: ids, thread } : { kind: "thread", thread };
}

/**
 * One finding for each file that the source means, or one that says why there is none. Where the
 * source names no file, it means the newest that `isWanted`: by default of any kind, because an
 * older file must never be used in place of one that cannot be read.
 */
export async function findFiles(
  slack: Slack,
  channel: string,
  source: FileSource,
  isWanted: (file: SlackFile) => boolean = () => true,
): Promise<Finding[]> {
  switch (source.kind) {
    case "latest":
      return newestFiles(slack, channel, isWanted);
    case "message": {
      const message = await fetchMessage(slack, channel, source);
      if (!message) return [{ ok: false, reason: "no-message" }];
      return findFiles(slack, channel, sourceOf(message), isWanted);
    }
    case "thread": {
      const messages = await readMessages(slack, {
        channel,
        thread: source.thread,
        maxPages: THREAD_PAGES,
      });
      const message = messages.findLast(
        (one) => filesOf(one).some(isWanted) && !isOwn(slack.identity, one),
      );
      if (!message) return [{ ok: false, reason: "no-file-there" }];
      return findFiles(slack, channel, sourceOf(message));
    }
    case "files": {
      const place = { channel, thread: source.thread };
      return Promise.all(source.files.map((id) => lookUpFile(slack, id, place)));
    }
  }
}

/** The newest file that can be read, to offer in place of a newer one that cannot. */
export async function findOlderFile(
  slack: Slack,
  channel: string,
  source: FileSource,
): Promise<SharedFile | undefined> {
  const findings = await findFiles(slack, channel, source, isReadable);
  return findings.flatMap((found) => (found.ok ? found.file : [])).find(isReadable);
}

export async function fetchMessage(
  slack: Slack,
  channel: string,
  { message: id, thread = id }: { message: string; thread?: string | undefined },
): Promise<SlackMessage | undefined> {
  // Only `conversations.replies` finds a reply by its own id.
  const query = { channel, thread, oldest: id, latest: id, maxPages: THREAD_PAGES };
  return (await readMessages(slack, query)).find(({ ts }) => ts === id);
}

const PAGE = 200;
const MAX_PAGES = 10;
const MAX_LOOK_UPS = 20;

/** A file, and the latest time in seconds at which it is thought to have been shared. */
interface Candidate {
  readonly file: SlackFile;
  readonly by: number;
  readonly isForwarded?: boolean;
}

/**
 * The files of the last message that has any. Listings only give candidates, in no promised order.
 * `files.info` says what was shared here, and when.
 */
async function newestFiles(
  slack: Slack,
  channel: string,
  isWanted: (file: SlackFile) => boolean,
): Promise<Finding[]> {
  const isCandidate = ({ file, isForwarded = false }: Candidate): boolean =>
    isWanted(file) && (isForwarded || !isOwn(slack.identity, file));
  // These find what the listing may miss: a file shared a moment ago, or an old one shared again.
  const recent = await readRecent(slack, channel);
  const posted = recent.flatMap((message) =>
    filesOf(message).map((file) => ({
      file,
      by: Number(message.ts),
      isForwarded: !message.files?.length,
    })),
  );
  const listed = await listedFiles(slack, channel).catch((error: unknown) => {
    if (refusalOf(error) && posted.some(isCandidate)) return [];
    throw error;
  });
  const candidates = [...listed, ...posted].filter(isCandidate).sort((a, b) => b.by - a.by);
  const seen = new Set<string>();
  let latest: SharedFile[] = [];
  for (const { file, by, isForwarded } of candidates) {
    const at = latest[0]?.at ?? 0;
    if (at > by || seen.size === MAX_LOOK_UPS) break;
    if (!file.id || seen.has(file.id)) continue;
    seen.add(file.id);
    const found = await lookUpFile(slack, file.id, { channel, recent });
    // Slack need not share a file with the channel that its message is forwarded to.
    if (isForwarded && !found.ok && by > at) return [{ ok: false, reason: "forwarded" }];
    if (!found.ok) continue;
    const shared = isForwarded ? { ...found.file, at: by } : found.file;
    if (shared.at > at) latest = [shared];
    else if (shared.at === at) latest.push(shared);
  }
  if (latest.length === 0) return [{ ok: false, reason: "no-file" }];
  latest.sort((a, b) => a.name.localeCompare(b.name));
  // A picture beside a text file needs no refusal.
  const files = latest.some(isReadable) ? latest.filter(isReadable) : latest;
  return files.map((file) => ({ ok: true, file }));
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
