import { LIMITS } from "../../core/limits.ts";
import type { Refusal, Success } from "../../core/result.ts";
import type { DecodeRefusal } from "../../files/decode.ts";
import { kindOf, refusalByKind } from "../../files/file-kind.ts";
import { classify, refusalOf } from "../api.ts";
import { readMessages } from "../history.ts";
import type { Slack } from "../identity.ts";
import type { SlackFile, SlackMessage } from "../incoming-message.ts";
import { TOO_LARGE } from "./transfer.ts";

/** A file that Slack has confirmed to be shared in the channel that asks. */
export interface SharedFile extends SlackFile, Share {
  readonly id: string;
  readonly name: string;
}

export type AccessRefusal = Refusal<"not-shared-here" | "deleted" | "hidden">;
export type KindRefusal = Refusal<"external" | "slack-document"> | DecodeRefusal;

export const THREAD_PAGES = 10;
const DOCUMENT_MODES = ["post", "space", "docs", "quip", "canvas", "list", "email"];

/** The only way to a file. Of one that is shared elsewhere it tells nothing, not even the name. */
export async function lookUpFile(
  slack: Slack,
  id: string,
  place: Place,
): Promise<Success<{ file: SharedFile }> | AccessRefusal> {
  try {
    const file: SlackFile = { ...(await slack.api.files.info({ file: id })).file, id };
    if (file.mode === "tombstone") return { ok: false, reason: "deleted" };
    if (file.mode === "hidden_by_limit") return { ok: false, reason: "hidden" };
    const share = await findShare(slack, file, place);
    if (!share) return { ok: false, reason: "not-shared-here" };
    return { ok: true, file: { ...file, ...share, id, name: file.name || "Untitled" } };
  } catch (error) {
    const code = refusalOf(error) ?? "";
    if (code === "file_deleted") return { ok: false, reason: "deleted" };
    if (!["file_not_found", "not_visible", "access_denied"].includes(code)) throw error;
    return { ok: false, reason: "not-shared-here" };
  }
}

/** A message's own files, or else those of the message that it forwards. */
export function filesOf({ files, attachments }: SlackMessage): readonly SlackFile[] {
  if (files?.length || !Array.isArray(attachments)) return files ?? [];
  return attachments.flatMap((one) => (one?.is_share && Array.isArray(one.files) ? one.files : []));
}

/** What can be refused without a download. */
export function refusalByLabel(file: SlackFile): KindRefusal | undefined {
  if (file.is_external || file.mode === "external") return { ok: false, reason: "external" };
  if (DOCUMENT_MODES.includes(file.mode ?? "")) return { ok: false, reason: "slack-document" };
  return refusalByKind(file) ?? ((file.size ?? 0) > LIMITS.fileBytes ? TOO_LARGE : undefined);
}

/** Whether its labels say that the file can be read. */
export function isReadable(file: SlackFile): boolean {
  return (
    !refusalByLabel(file) && (kindOf(file) !== undefined || /^text\//.test(file.mimetype ?? ""))
  );
}

export interface Share {
  /** In seconds. */
  readonly at: number;
  readonly message: string;
  readonly sharedBy: string | undefined;
  readonly thread: string;
}

/** The channel that asks, and what is already known of it. */
export interface Place {
  readonly channel: string;
  /** The thread of the message that the file was seen on. */
  readonly thread?: string | undefined;
  /** The channel's last messages, if they have been read. */
  readonly recent?: readonly SlackMessage[];
}

/**
 * The file's share in the given thread, or else its latest in the channel. Slack fills in `shares`
 * some time after an upload, and may cut it short, so then the channel's own messages decide.
 */
async function findShare(
  slack: Slack,
  file: SlackFile,
  { channel, thread, recent }: Place,
): Promise<Share | undefined> {
  const listed = listedShares(file, channel);
  const wanted = listed.find((share) => !thread || share.thread === thread);
  if (wanted) return wanted;
  if (listed.length === 0 && isOnlyElsewhere(file, channel)) return undefined;

  const messages = thread
    ? await readMessages(slack, { channel, thread, maxPages: THREAD_PAGES })
    : (recent ?? (await readRecent(slack, channel)));
  const carrying = messages.filter(({ files }) => files?.some(({ id }) => id === file.id));
  return latestFirst(carrying)[0] ?? listed[0];
}

/** Latest first. */
export function listedShares({ shares }: SlackFile, channel: string): Share[] {
  return latestFirst([...(shares?.public?.[channel] ?? []), ...(shares?.private?.[channel] ?? [])]);
}

/** Where Slack says so, no message can overrule it. */
function isOnlyElsewhere(file: SlackFile, channel: string): boolean {
  const { shares, channels = [], groups = [], ims = [] } = file;
  const keys = Object.keys({ ...shares?.public, ...shares?.private });
  const places = [...keys, ...channels, ...groups, ...ims];
  const isComplete = places.length > 0 && !file.has_more_shares && !file.skipped_shares;
  return isComplete && !places.includes(channel);
}

function latestFirst(messages: readonly (SlackMessage & { share_user_id?: string })[]): Share[] {
  return messages
    .flatMap(({ ts, thread_ts, user, share_user_id: sharedBy = user }) =>
      ts ? { at: Number(ts), message: ts, thread: thread_ts ?? ts, sharedBy } : [],
    )
    .sort((a, b) => b.at - a.at);
}

/** Leaves out thread replies. Empty if Slack withholds them, since no search depends on these alone. */
export function readRecent(slack: Slack, channel: string): Promise<SlackMessage[]> {
  return readMessages(slack, { channel, pageSize: 50, maxPages: 1 }).catch((error: unknown) => {
    slack.log.info(
      { channel, code: classify(error).code },
      "looking for a file without the history",
    );
    return [];
  });
}
