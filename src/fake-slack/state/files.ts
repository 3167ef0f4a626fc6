import { extname } from "node:path";
import { isReply } from "./channel.ts";
import { type FileObject, TEAM_ID } from "./model.ts";
import type { FileSpec, StoredFile, Workspace } from "./workspace.ts";

const TYPES: Readonly<Record<string, readonly [filetype: string, mimetype: string]>> = {
  ".txt": ["text", "text/plain"],
  ".md": ["markdown", "text/plain"],
  ".csv": ["csv", "text/csv"],
  ".tsv": ["tsv", "text/tab-separated-values"],
  ".png": ["png", "image/png"],
  ".jpg": ["jpg", "image/jpeg"],
  ".pdf": ["pdf", "application/pdf"],
  ".docx": ["docx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"],
  ".xlsx": ["xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"],
};

export function storeFile(workspace: Workspace, user: string, spec: FileSpec): StoredFile {
  const file: StoredFile = {
    ...spec,
    id: workspace.nextId("F"),
    user,
    created: Math.floor(workspace.now() / 1000),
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
export function describeFile({ origin }: Workspace, file: StoredFile): FileObject {
  const { id, name, user, created, mode = "hosted" } = file;
  if (isGone(file)) return { id, mode };
  const [filetype, mimetype] = typeOf(file);
  const slug = encodeURIComponent(name);
  const base = `${origin}/files-pri/${TEAM_ID}-${id}`;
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
    ...file.fields,
  };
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
    const share = { ts: message.ts, thread_ts: isReply(message) ? message.thread_ts : undefined };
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
