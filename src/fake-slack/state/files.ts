import { extname } from "node:path";
import { isReply } from "./channel.ts";
import type { FileObject, Json } from "./model.ts";
import type { FileSpec, StoredFile, Workspace } from "./workspace.ts";

const PREVIEW_WORDS = 12;
const CUE_WORDS = 5;
const CUE_MS = 2000;

const TYPES: Readonly<Record<string, readonly [filetype: string, mimetype: string]>> = {
  ".txt": ["text", "text/plain"],
  ".md": ["markdown", "text/plain"],
  ".csv": ["csv", "text/csv"],
  ".tsv": ["tsv", "text/tab-separated-values"],
  ".vtt": ["vtt", "text/vtt"],
  ".m4a": ["m4a", "audio/mp4"],
  ".mp4": ["mp4", "video/mp4"],
  ".png": ["png", "image/png"],
  ".jpg": ["jpg", "image/jpeg"],
  ".pdf": ["pdf", "application/pdf"],
  ".docx": ["docx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"],
  ".xlsx": ["xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"],
};

export function storeFile(workspace: Workspace, user: string, spec: FileSpec): StoredFile {
  const file: StoredFile = {
    ...spec,
    id: workspace.app.nextId("F"),
    user,
    created: Math.floor(workspace.app.now() / 1000),
    content: Buffer.from(spec.content ?? ""),
    shares: new Set(),
  };
  workspace.files.set(file.id, file);
  return file;
}

export function isGone(file: StoredFile): boolean {
  return file.mode === "tombstone" || file.mode === "hidden_by_limit";
}

export function isSeenByBot(workspace: Workspace, file: StoredFile): boolean {
  if (file.user === workspace.botUserId) return true;
  return [...file.shares].some(({ channel }) => {
    const where = workspace.channels.get(channel);
    return where?.hasBot || where?.kind === "channel";
  });
}

export function typeOf({ name, mode }: FileSpec): readonly [filetype: string, mimetype: string] {
  const known = TYPES[extname(name).toLowerCase()];
  if (known) return known;
  return mode === "snippet" ? ["text", "text/plain"] : ["binary", "application/octet-stream"];
}

/** The file as a message carries it. */
export function describeFile(workspace: Workspace, file: StoredFile): FileObject {
  const { origin } = workspace.app;
  const { id, name, user, created, mode = "hosted" } = file;
  if (isGone(file)) return { id, mode };
  const [filetype, mimetype] = typeOf(file);
  const slug = encodeURIComponent(name);
  const base = `${origin}/files-pri/${workspace.id}-${id}`;
  const urls =
    mode === "external"
      ? { url_private: `${origin}/external/${slug}`, external_type: "gdrive" }
      : { url_private: `${base}/${slug}`, url_private_download: `${base}/download/${slug}` };
  return {
    id,
    mode,
    name,
    title: name,
    user,
    created,
    timestamp: created,
    filetype,
    mimetype,
    size: file.content.length,
    is_external: mode === "external",
    permalink: `${origin}/files/${user}/${id}/${slug}`,
    ...urls,
    ...describeClip(workspace, file),
    ...file.fields,
  };
}

function describeClip({ app, id: team }: Workspace, { id, clip }: StoredFile): Json {
  if (!clip) return {};
  const { kind, status } = clip;
  if (status !== "complete") return { subtype: `slack_${kind}`, transcription: { status } };
  const words = clip.words.split(" ");
  const content = words.slice(0, PREVIEW_WORDS).join(" ");
  const preview = { content, has_more: words.length > PREVIEW_WORDS };
  return {
    subtype: `slack_${kind}`,
    transcription: { status, locale: "en-US", preview },
    vtt: `${app.origin}/files-tmb/${team}-${id}/file.vtt`,
  };
}

/** A clip's WebVTT, once it is ready. The cues are short, so that they split phrases. */
export function transcriptOf({ clip }: StoredFile): string | undefined {
  if (clip?.status !== "complete") return undefined;
  const words = clip.words.replaceAll("&", "&amp;").replaceAll("<", "&lt;").split(" ");
  const time = (cue: number): string => new Date(cue * CUE_MS).toISOString().slice(11, 23);
  const cues = Array.from({ length: Math.ceil(words.length / CUE_WORDS) }, (_, cue) => {
    const said = words.slice(cue * CUE_WORDS, (cue + 1) * CUE_WORDS).join(" ");
    return `${time(cue)} --> ${time(cue + 1)}\n${said}\n`;
  });
  return ["WEBVTT\n", ...cues].join("\n");
}

/** The file as `files.info` and `files.list` give it, with the places where it is shared. */
export function describeWithShares(workspace: Workspace, file: StoredFile): FileObject {
  const shares: Record<string, Record<string, object[]>> = {};
  const places = { channel: new Set<string>(), group: new Set<string>(), im: new Set<string>() };
  for (const message of file.shares) {
    const channel = workspace.channels.get(message.channel);
    if (!channel || (channel.kind !== "channel" && !channel.hasBot)) continue;
    places[channel.kind].add(channel.id);
    const side = channel.kind === "channel" ? "public" : "private";
    const share = {
      ts: message.ts,
      share_user_id: message.user,
      thread_ts: isReply(message) ? message.thread_ts : undefined,
    };
    shares[side] = {
      ...shares[side],
      [channel.id]: [...(shares[side]?.[channel.id] ?? []), share],
    };
  }
  return {
    ...describeFile(workspace, file),
    channels: [...places.channel],
    groups: [...places.group],
    ims: [...places.im],
    shares,
    ...file.fields,
  };
}
