import { LIMITS } from "../../core/limits.ts";
import type { Refusal, Success } from "../../core/result.ts";
import type { DecodeRefusal } from "../../files/decode.ts";
import type { FormatKind } from "../../files/formats.ts";
import { refusalOf } from "../api.ts";
import type { Bot } from "../bot.ts";
import { TOO_LARGE } from "./download.ts";
import { findShare, type Place, type Share } from "./shares.ts";

type Shares = Readonly<Record<string, readonly Pick<FileMessage, "ts" | "thread_ts">[]>>;

/** Every field may be missing: a stub, or a deleted file, has little more than its id. */
export interface SlackFile {
  readonly id?: string;
  readonly name?: string;
  readonly user?: string;
  readonly created?: number;
  readonly size?: number;
  readonly mode?: string;
  readonly mimetype?: string;
  readonly is_external?: boolean;
  readonly url_private?: string;
  readonly url_private_download?: string;
  readonly shares?: { readonly public?: Shares; readonly private?: Shares };
  readonly has_more_shares?: boolean;
  readonly skipped_shares?: boolean;
  readonly channels?: readonly string[];
  readonly groups?: readonly string[];
  readonly ims?: readonly string[];
}

export interface FileMessage {
  readonly ts?: string;
  readonly thread_ts?: string;
  readonly user?: string;
  readonly bot_id?: string;
  readonly files?: readonly SlackFile[];
}

/** A file that Slack has confirmed to be shared in the channel that asks. */
export interface SharedFile extends SlackFile, Share {
  readonly id: string;
  readonly name: string;
}

export type AccessRefusal = Refusal<"not-shared-here" | "deleted" | "hidden">;
export type KindRefusal = Refusal<"external" | "slack-document"> | DecodeRefusal;

const TEXT_NAME = /\.(txt|text|csv|tsv|tab|md|log)$/i;
const DOCUMENT_MODES = ["post", "space", "docs", "quip", "canvas", "list", "email"];
const OTHER_FORMATS: readonly (readonly [FormatKind, RegExp])[] = [
  ["image", /^image\//],
  ["pdf", /\/pdf$/],
  ["rtf", /\/rtf$/],
  ["office", /officedocument|opendocument|msword|ms-excel|ms-powerpoint/],
  ["binary", /^(audio|video)\//],
];

/** The only way to a file. Of one that is shared elsewhere it tells nothing, not even the name. */
export async function lookUpFile(
  bot: Bot,
  id: string,
  place: Place,
): Promise<Success<{ file: SharedFile }> | AccessRefusal> {
  try {
    const file: SlackFile = { ...(await bot.api.files.info({ file: id })).file, id };
    if (file.mode === "tombstone") return { ok: false, reason: "deleted" };
    if (file.mode === "hidden_by_limit") return { ok: false, reason: "hidden" };
    const share = await findShare(bot, file, place);
    if (!share) return { ok: false, reason: "not-shared-here" };
    return { ok: true, file: { ...file, ...share, id, name: file.name || "Untitled" } };
  } catch (error) {
    const code = refusalOf(error) ?? "";
    if (code === "file_deleted") return { ok: false, reason: "deleted" };
    if (!["file_not_found", "not_visible", "access_denied"].includes(code)) throw error;
    return { ok: false, reason: "not-shared-here" };
  }
}

/** What can be refused without a download. Of any other file, the content decides. */
export function refusalByLabel(file: SlackFile): KindRefusal | undefined {
  return refusalByKind(file) ?? ((file.size ?? 0) > LIMITS.fileBytes ? TOO_LARGE : undefined);
}

/** Whether to choose this file where nobody has pointed at one. */
export function isText(file: SlackFile): boolean {
  return !refusalByKind(file) && (isNamedText(file) || /^text\//.test(file.mimetype ?? ""));
}

function refusalByKind(file: SlackFile): KindRefusal | undefined {
  if (file.is_external || file.mode === "external") return { ok: false, reason: "external" };
  if (DOCUMENT_MODES.includes(file.mode ?? "")) return { ok: false, reason: "slack-document" };
  // Windows labels a CSV file as Excel's.
  if (isNamedText(file)) return undefined;
  const [kind] = OTHER_FORMATS.find(([, type]) => type.test(file.mimetype ?? "")) ?? [];
  return kind && { ok: false, reason: "not-text", kind };
}

function isNamedText({ mode, name = "" }: SlackFile): boolean {
  return mode === "snippet" || TEXT_NAME.test(name);
}
