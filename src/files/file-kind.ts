import type { Refusal } from "../core/result.ts";

/** The endings of each kind's names. Slack's `filetype` uses the same words. */
const READABLE = {
  text: "txt text md markdown log",
  csv: "csv",
  tsv: "tsv tab",
  json: "json",
  captions: "vtt srt",
  workbook: "xlsx xlsm xltx",
  word: "docx",
};
const UNREADABLE = {
  image: "png jpg jpeg gif webp heic avif bmp tif tiff svg psd eps",
  pdf: "pdf",
  rtf: "rtf",
  office: "doc xls xlsb ppt pptx odt ods odp fodt fods pages numbers key",
  archive: "zip gz gzip tgz tar bz2 xz zst 7z rar",
  binary: "mp3 m4a wav ogg flac mp4 mov webm mkv avi",
};
const KINDS = Object.entries({ ...READABLE, ...UNREADABLE }) as [FileKind, string][];

export type UnreadableKind = keyof typeof UNREADABLE;
type FileKind = keyof typeof READABLE | UnreadableKind;
export type NotText = Refusal<"not-text", { kind: UnreadableKind }>;

export interface NamedFile {
  readonly name?: string | undefined;
  readonly filetype?: string | undefined;
}

/** A file's name tells its kind, or else Slack's `filetype` does. Its content never does. */
export function kindOf({ name = "", filetype }: NamedFile): FileKind | undefined {
  const named = (ending = ""): FileKind | undefined =>
    KINDS.find(([, endings]) => endings.split(" ").includes(ending.toLowerCase()))?.[0];
  return named(/\.(\w{1,9})$/.exec(name)?.[1]) ?? named(filetype);
}

/** A file of no known kind is tried as text, so it gets no refusal here. */
export function refusalByKind(file: NamedFile): NotText | undefined {
  const kind = kindOf(file);
  return kind && kind in UNREADABLE ? notText(kind as UnreadableKind) : undefined;
}

export function notText(kind: UnreadableKind): NotText {
  return { ok: false, reason: "not-text", kind };
}
