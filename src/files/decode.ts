import { constants, isAscii, isUtf8 } from "node:buffer";
import type { Refusal, Success } from "../core/result.ts";
import { lineNumberAt } from "../core/text-lines.ts";
import { decodeAs, type EncodingGuess, guessEncoding } from "./code-pages.ts";
import { type FormatKind, recogniseFormat } from "./formats.ts";

export type DecodeRefusal =
  | Refusal<"not-text", { kind: FormatKind }>
  | Refusal<"other-encoding", { encoding: string | undefined }>
  | Refusal<"damaged-text", { encoding: string; line: number }>
  | Refusal<"unknown-encoding", { encoding: string }>
  | Refusal<"nul-character", { line: number }>
  | Refusal<"too-large", { limitBytes: number }>;

type Decoded = Success<{ text: string; guess?: EncodingGuess }> | DecodeRefusal;

type ByteOrder = "little" | "big";

/** For a file that is longer than the longest string. */
export const TOO_LONG = {
  ok: false,
  reason: "too-large",
  limitBytes: constants.MAX_STRING_LENGTH,
} as const;

const SAMPLE_LENGTH = 65_536;
const BINARY: DecodeRefusal = { ok: false, reason: "not-text", kind: "binary" };
/** Control characters other than those of layout, and the escape of a coloured log. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const STRAY_CONTROL = /[\x00-\x06\x0e-\x1a\x1c-\x1f]/g;
const LONE_SURROGATE = /\p{Surrogate}/u;
/** Of UTF-8 or UTF-16, but not of UTF-32. */
const BYTE_ORDER_MARK = /^(\xef\xbb\xbf|\xff\xfe(?!\0\0)|\xfe\xff)/;
const DOS_END_OF_FILE = "\x1a";

/**
 * Bytes as text. A byte order mark decides first, and then `encoding`. Without either it tries
 * UTF-16, UTF-8 and some code pages. A code page is only a guess, which the caller must show.
 */
export function decodeText(data: Uint8Array, encoding?: string): Decoded {
  if (data.length > TOO_LONG.limitBytes) return TOO_LONG;
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.length);
  const kind = recogniseFormat(bytes);
  if (kind) return { ok: false, reason: "not-text", kind };

  const decoded = decodeByEncoding(bytes, encoding);
  if (!decoded.ok) return decoded;
  const text = decoded.text.endsWith(DOS_END_OF_FILE) ? decoded.text.slice(0, -1) : decoded.text;
  if (looksBinary(text)) return BINARY;
  const nul = text.indexOf("\0");
  if (nul >= 0) return { ok: false, reason: "nul-character", line: lineNumberAt(text, nul) };
  return { ...decoded, text };
}

function decodeByEncoding(bytes: Buffer, given: string | undefined): Decoded {
  const sample = bytes.toString("latin1", 0, SAMPLE_LENGTH);
  if (given && !BYTE_ORDER_MARK.test(sample)) return decodeNamed(bytes, given);
  const encoding = unsupportedEncoding(sample);
  if (encoding) return { ok: false, reason: "other-encoding", encoding };

  if (sample.startsWith("\xef\xbb\xbf")) return decodeUtf8(bytes.subarray(3));
  if (sample.startsWith("\xff\xfe")) return decodeUtf16(bytes.subarray(2), "little");
  if (sample.startsWith("\xfe\xff")) return decodeUtf16(bytes.subarray(2), "big");
  const order = sample.includes("\0") && guessByteOrder(bytes.subarray(0, SAMPLE_LENGTH));
  if (order) return decodeUtf16(bytes, order);
  if (isAscii(bytes)) return { ok: true, text: bytes.toString("latin1") };
  if (isUtf8(bytes)) return decodeUtf8(bytes);
  if (looksBinary(sample)) return BINARY;
  if (isMostlyUtf8(bytes)) return decodeUtf8(bytes);
  const guess = guessEncoding(bytes);
  const guessed = guess && decodeNamed(bytes, guess.encoding);
  return guessed?.ok
    ? { ...guessed, guess }
    : { ok: false, reason: "other-encoding", encoding: undefined };
}

function decodeNamed(bytes: Buffer, encoding: string): Decoded {
  if (/^utf-?8$/i.test(encoding)) return decodeUtf8(bytes);
  const text = decodeAs(bytes, encoding);
  if (text === undefined) return { ok: false, reason: "unknown-encoding", encoding };
  const fault = text.indexOf("\ufffd");
  if (fault < 0) return { ok: true, text };
  return { ok: false, reason: "damaged-text", encoding, line: lineNumberAt(text, fault) };
}

function unsupportedEncoding(sample: string): string | undefined {
  if (/^(\xff\xfe\0\0|\0\0\xfe\xff|([^\0].\0\0){3}|(\0\0.[^\0]){3})/s.test(sample)) return "UTF-32";
  if (/^\+\/v[89+/]/.test(sample)) return "UTF-7";
  if (sample.startsWith("\x84\x31\x95\x33")) return "GB18030";
  if (sample.includes("\x1b$B") && !sample.includes("\0") && !/[\x80-\xff]/.test(sample)) {
    return "ISO-2022-JP";
  }
  return undefined;
}

function looksBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const controls = sample.match(STRAY_CONTROL)?.length ?? 0;
  return controls > 1 && controls > sample.length / 20;
}

function decodeUtf8(bytes: Buffer): Decoded {
  if (isUtf8(bytes)) return { ok: true, text: bytes.toString("utf8") };
  const repaired = Buffer.from(bytes.toString("utf8"));
  const firstFault = bytes.findIndex((byte, at) => byte !== repaired[at]);
  const line = lineNumberAt(bytes.toString("latin1"), firstFault < 0 ? bytes.length : firstFault);
  return { ok: false, reason: "damaged-text", encoding: "UTF-8", line };
}

/** Whether bytes that are not valid UTF-8 still hold some, which Windows-1252 would garble. */
function isMostlyUtf8(bytes: Buffer): boolean {
  const raw = bytes.toString("latin1");
  // Latin accents and curly punctuation. Other sequences also arise by chance, as in „groß“.
  if (/\xc3[\x9f-\xbf]|\xe2\x80[\x90-\xa6]|\xf0\x9f[\x80-\xbf]{2}/.test(raw)) return true;
  const start = raw.search(/[\x80-\xff]/);
  const sample = bytes.toString("utf8", start, start + SAMPLE_LENGTH);
  const faults = sample.match(/\ufffd/g)?.length ?? 0;
  const valid = sample.match(/[\x80-\ufffc]/g)?.length ?? 0;
  return valid > faults * 2;
}

function decodeUtf16(bytes: Buffer, order: ByteOrder): Decoded {
  const text = readUtf16(bytes, order);
  const fault = bytes.length % 2 === 1 ? text.length : text.search(LONE_SURROGATE);
  if (fault < 0) return { ok: true, text };
  if (looksBinary(text)) return BINARY;
  return { ok: false, reason: "damaged-text", encoding: "UTF-16", line: lineNumberAt(text, fault) };
}

function readUtf16(bytes: Buffer, order: ByteOrder): string {
  const whole = bytes.subarray(0, bytes.length - (bytes.length % 2));
  return (order === "little" ? whole : Buffer.from(whole).swap16()).toString("utf16le");
}

/** The order in which the sample reads as UTF-16 text, if there is one. */
function guessByteOrder(sample: Buffer): ByteOrder | undefined {
  const little = utf16Evidence(sample, "little");
  const big = utf16Evidence(sample, "big");
  if (little === 0 && big === 0) return undefined;
  return little >= big ? "little" : "big";
}

function utf16Evidence(sample: Buffer, order: ByteOrder): number {
  const text = readUtf16(sample, order);
  const ascii = text.match(/[\t\n\r -~]/g)?.length ?? 0;
  if (ascii > text.length * 0.6) return ascii;
  // In other scripts only spaces and line ends have a NUL. But so has plain text with a stray one.
  const isPlainText = isUtf8(sample) && !looksBinary(sample.toString().replaceAll("\0", ""));
  const isNoise = /[\p{Surrogate}\p{Private_Use}\p{Unassigned}]./u.test(text);
  return isPlainText || isNoise ? 0 : (text.match(/[\n\r ]/g)?.length ?? 0);
}
