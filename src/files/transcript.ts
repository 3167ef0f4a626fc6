// Reads a meeting's transcript from a file.

import { SaxesParser } from "saxes";
import { createSpeakerFinder } from "../core/hearing/speakers.ts";
import { LIMITS } from "../core/limits.ts";
import type { Refusal, Success } from "../core/result.ts";
import { withLineFeeds } from "../core/text-lines.ts";
import { cleanText } from "../core/unicode.ts";
import { readCaptions } from "./captions.ts";
import { type DecodeRefusal, decodeText, type EncodingGuess } from "./decode.ts";
import { type FindSpeaker, findTurns, isKnownName, type Turn } from "./turns.ts";
import { openZip, TooLargeError } from "./zip.ts";

export type TranscriptRefusal = DecodeRefusal | Refusal<"no-transcript">;

interface TranscriptFile {
  readonly bytes: Uint8Array;
  readonly encoding?: string | undefined;
}

const NO_TRANSCRIPT = { ok: false, reason: "no-transcript" } as const;
const TOO_LARGE = { ok: false, reason: "too-large", limitBytes: LIMITS.transcriptBytes } as const;
const WORD_BREAKS: Readonly<Record<string, string>> = { "w:p": "\n", "w:br": "\n", "w:tab": "\t" };

export function readTranscript(
  file: TranscriptFile,
  find?: FindSpeaker,
): Success<{ turns: Turn[]; guess: EncodingGuess | undefined }> | TranscriptRefusal {
  if (file.bytes.length > LIMITS.transcriptBytes) return TOO_LARGE;
  const decoded = readWordDocument(file.bytes) ?? decodeText(file.bytes, file.encoding);
  if (!decoded.ok) return decoded;
  const turns = parseTranscript(decoded.text, find);
  return turns.length > 0 ? { ok: true, turns, guess: decoded.guess } : NO_TRANSCRIPT;
}

/**
 * Empty if the text is no transcript. `Name: words` with no times looks like notes or a glossary,
 * so it is read only with `find`, which a caller gives for a file that is meant as a transcript.
 */
export function parseTranscript(text: string, find?: FindSpeaker): Turn[] {
  const rows = withLineFeeds(cleanText(text))
    .split("\n")
    .map((row) => row.trim());
  const findOrNobody = find ?? createSpeakerFinder([]);
  const { captions, isTranscript } = readCaptions(rows, (name) => isKnownName(name, findOrNobody));
  const turns = findTurns(captions, findOrNobody);
  const names = turns.flatMap(({ speaker }) => speaker ?? []);
  const isTalk = turns.some(({ isCertain }) => isCertain) || new Set(names).size < names.length;
  return isTranscript || (find && isTalk) ? turns : [];
}

/** The text of a .docx file. Undefined for bytes that are no zip archive. */
function readWordDocument(
  bytes: Uint8Array,
): ReturnType<typeof decodeText> | TranscriptRefusal | undefined {
  const parts: string[] = [];
  const parser = new SaxesParser();
  let isText = false;
  parser.on("opentag", ({ name }) => {
    isText = name === "w:t";
  });
  parser.on("text", (text) => isText && parts.push(text));
  parser.on("closetag", ({ name }) => {
    isText = false;
    parts.push(WORD_BREAKS[name] ?? "");
  });
  try {
    const zip = openZip(bytes, LIMITS.transcriptBytes);
    if (!zip) return undefined;
    parser.write(zip.readXml("word/document.xml") ?? "").close();
    // Without blank lines, no paragraph is taken for the id of the cue below it.
    return { ok: true, text: parts.join("").replace(/\n\s+/g, "\n") };
  } catch (error) {
    return error instanceof TooLargeError ? TOO_LARGE : NO_TRANSCRIPT;
  }
}
