import { constants } from "node:buffer";
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import type { Refusal, Success } from "../core/result.ts";
import { lineNumberAt } from "../core/text-lines.ts";
import { type NotText, notText } from "./file-kind.ts";

export type DecodeRefusal =
  | NotText
  | Refusal<"other-encoding" | "damaged-text", { encoding: string; line: number }>
  | Refusal<"unknown-encoding", { encoding: string }>
  | Refusal<"nul-character", { line: number }>
  | Refusal<"too-large", { limitBytes: number }>;

/** For a file that is longer than the longest string. */
export const TOO_LONG = {
  ok: false,
  reason: "too-large",
  limitBytes: constants.MAX_STRING_LENGTH,
} as const;

/** A stream's bytes, or undefined as soon as it is over the limit. */
export async function readAtMost(
  stream: AsyncIterable<Uint8Array> | [],
  limitBytes: number,
  onChunk?: () => void,
): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of stream) {
    length += chunk.length;
    if (length > limitBytes) return undefined;
    chunks.push(chunk);
    onChunk?.();
  }
  return Buffer.concat(chunks, length);
}

/** A byte order mark names the encoding, or else `given` does, or else it is UTF-8. */
export function decodeText(
  bytes: Uint8Array,
  given?: string,
): Success<{ text: string }> | DecodeRefusal {
  if (bytes.length > TOO_LONG.limitBytes) return TOO_LONG;
  const named = getBOMEncoding(bytes) ?? given;
  const encoding = named ?? "utf-8";
  try {
    // Node 20's own decoder gets Windows-1252 wrong.
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    const nul = text.indexOf("\0");
    if (nul < 0) return { ok: true, text };
    return { ok: false, reason: "nul-character", line: lineNumberAt(text, nul) };
  } catch (error) {
    if (error instanceof RangeError) return { ok: false, reason: "unknown-encoding", encoding };
    // This text only tells the refusal where the fault is.
    const marked = new TextDecoder(encoding).decode(bytes);
    if (marked.includes("\0")) return notText("binary");
    const line = lineNumberAt(marked, marked.indexOf("\ufffd"));
    return { ok: false, reason: named ? "damaged-text" : "other-encoding", encoding, line };
  }
}
