import { constants, isUtf8 } from "node:buffer";
import iconv from "iconv-lite";
import type { Refusal, Success } from "../core/result.ts";
import { lineNumberAt } from "../core/text-lines.ts";
import { type FormatKind, recogniseFormat } from "./formats.ts";

export type DecodeRefusal =
  | Refusal<"not-text", { kind: FormatKind }>
  | Refusal<"other-encoding">
  | Refusal<"damaged-text", { encoding: string; line: number }>
  | Refusal<"unknown-encoding", { encoding: string }>
  | Refusal<"nul-character", { line: number }>
  | Refusal<"too-large", { limitBytes: number }>;

export interface EncodingGuess {
  readonly encoding: string;
  /** The first word that depends on the guess. */
  readonly sample: string;
}

/** For a file that is longer than the longest string. */
export const TOO_LONG = {
  ok: false,
  reason: "too-large",
  limitBytes: constants.MAX_STRING_LENGTH,
} as const;

const SAMPLE_LENGTH = 65_536;
const FALLBACK = "windows-1252";
const BYTE_ORDER_MARKS = [
  ["UTF-8", /^\xef\xbb\xbf/],
  ["UTF-32", /^(\xff\xfe\0\0|\0\0\xfe\xff)/],
  ["UTF-16", /^(\xff\xfe|\xfe\xff)/],
  ["UTF-7", /^\+\/v[89+/]/],
  ["GB18030", /^\x84\x31\x95\x33/],
] as const;
/** iconv-lite knows these names too, but they are not character sets. */
const NOT_CHARSET = /base64|hex|binary|internal/i;
/** Control characters other than those of layout, and the escape of a coloured log. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const STRAY_CONTROL = /[\x00-\x06\x0e-\x1a\x1c-\x1f]/g;
const DOS_END_OF_FILE = "\x1a";

/**
 * Bytes as text. A byte order mark decides first, and then `given`. Without either, the file is
 * UTF-16, UTF-8 or Windows-1252. The last is only a guess, which the caller must show.
 */
export function decodeText(
  data: Uint8Array,
  given?: string,
): Success<{ text: string; guess?: EncodingGuess }> | DecodeRefusal {
  if (data.length > TOO_LONG.limitBytes) return TOO_LONG;
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.length);
  const kind = recogniseFormat(bytes);
  if (kind) return { ok: false, reason: "not-text", kind };

  const head = bytes.toString("latin1", 0, SAMPLE_LENGTH);
  const named = BYTE_ORDER_MARKS.find(([, mark]) => mark.test(head))?.[0] ?? given;
  const encoding = named || (isUtf16(head) ? "UTF-16" : isMeantAsUtf8(bytes) ? "UTF-8" : FALLBACK);
  if (NOT_CHARSET.test(encoding) || !iconv.encodingExists(encoding as string)) {
    return { ok: false, reason: "unknown-encoding", encoding };
  }
  // iconv-lite keeps the mark of some encodings.
  const whole = iconv.decode(bytes, encoding).replace(/^\ufeff/, "");
  const text = whole.endsWith(DOS_END_OF_FILE) ? whole.slice(0, -1) : whole;

  const start = text.slice(0, SAMPLE_LENGTH);
  if (count(start, STRAY_CONTROL) > Math.max(1, start.length / 20)) {
    return { ok: false, reason: "not-text", kind: "binary" };
  }
  const nul = text.indexOf("\0");
  if (nul >= 0) return { ok: false, reason: "nul-character", line: lineNumberAt(text, nul) };
  const fault = findFault(bytes, text, encoding);
  if (!named && encoding === FALLBACK) {
    const from = text.search(/[^\0-\x7f]/);
    const part = text.slice(Math.max(0, from - 1_000), from + SAMPLE_LENGTH);
    // One short word, such as "été", is too little to judge by.
    const isGarbled = count(part, /[^\P{L}a-zA-Z]/gu) > Math.max(3, count(part, /[a-z]/gi));
    if (fault >= 0 || isGarbled) return { ok: false, reason: "other-encoding" };
    const sample = /\w{0,20}[^\0-\x7f][\p{L}’]{0,20}/u.exec(part)?.[0] ?? "";
    return { ok: true, text, guess: { encoding, sample } };
  }
  if (fault < 0) return { ok: true, text };
  return { ok: false, reason: "damaged-text", encoding, line: lineNumberAt(text, fault) };
}

/** In UTF-16 each Latin letter, space and line end has a NUL byte beside it. */
function isUtf16(head: string): boolean {
  return (
    /^\0?([^\0]\0){2}/.test(head) || count(head, /\0[\n ]|[\n ]\0/g) > count(head, /[\n ]/g) / 2
  );
}

/** UTF-8 with a damaged line is still UTF-8: as Windows-1252, all its other lines would be garbled. */
function isMeantAsUtf8(bytes: Buffer): boolean {
  if (isUtf8(bytes)) return true;
  const text = bytes.toString("utf8", 0, SAMPLE_LENGTH * 16);
  return /[ß-ÿ‐-…]/.test(text) || count(text, /[\x80-\ufffc]/g) > count(text, /\ufffd/g) * 2;
}

/** The offset of the first character that the bytes did not encode properly, or -1. */
function findFault(bytes: Buffer, text: string, encoding: string): number {
  // Valid Unicode may hold a replacement character of its own.
  if (/^utf-?8$/i.test(encoding) && isUtf8(bytes)) return -1;
  if (!/^utf-?16/i.test(encoding)) return text.indexOf("\ufffd");
  return bytes.length % 2 === 1 ? text.length : text.search(/\p{Surrogate}/u);
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}
