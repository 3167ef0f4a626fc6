// A meeting's file is captions, which have speakers and times, or a document, which has neither.

import { LIMITS } from "../core/limits.ts";
import type { Refusal, Success } from "../core/result.ts";
import { joinLines, withLineFeeds } from "../core/text-lines.ts";
import { cleanText } from "../core/unicode.ts";
import { type Caption, type IsKnown, readCaptions } from "./captions.ts";
import { type DecodeRefusal, decodeText } from "./decode.ts";
import { kindOf, type NamedFile, notText, refusalByKind } from "./file-kind.ts";
import { forEachElement, linksOf } from "./office.ts";
import { openZip, TooLargeError } from "./zip.ts";

export type TranscriptRefusal = DecodeRefusal | Refusal<"no-captions" | "damaged-document">;

export interface TranscriptFile extends NamedFile {
  readonly bytes: Uint8Array;
  readonly encoding?: string | undefined;
}

/** What one speaker says until another speaks, or a paragraph. A phrase can run across its lines. */
export type Turn = [Caption, ...Caption[]];

const TOO_LARGE = { ok: false, reason: "too-large", limitBytes: LIMITS.transcriptBytes } as const;
/** The elements of a Word file that stand for characters. */
const WORD_MARKS = new Map(
  Object.entries({ p: "\n\n", br: "\n", cr: "\n", tab: "\t", noBreakHyphen: "-" }),
);

export function readTranscript(
  file: TranscriptFile,
  isKnown?: IsKnown,
): Success<{ turns: Turn[] }> | TranscriptRefusal {
  const { bytes, encoding } = file;
  if (bytes.length > LIMITS.transcriptBytes) return TOO_LARGE;
  const kind = kindOf(file);
  if (kind === "workbook") return notText("office");
  const read =
    refusalByKind(file) ?? (kind === "word" ? readWordText(bytes) : decodeText(bytes, encoding));
  if (!read.ok) return read;
  const text = cleanText(read.text);
  if (kind !== "captions") return { ok: true, turns: paragraphsOf(text) };
  const turns: Turn[] = [];
  for (const caption of readCaptions(text, isKnown)) {
    const last = turns.at(-1);
    if (last?.[0].speaker === caption.speaker) last.push(caption);
    else turns.push([caption]);
  }
  return turns.length > 0 ? { ok: true, turns } : { ok: false, reason: "no-captions" };
}

function paragraphsOf(text: string): Turn[] {
  // The matcher would take a paragraph that starts with `#` for one long heading.
  const paragraphs = withLineFeeds(text)
    .replace(/^ ?#+ /gm, "")
    .split(/\n\s*\n/);
  const said = paragraphs.flatMap((paragraph) => joinLines(paragraph).trim() || []);
  return said.map((paragraph) => [{ speaker: null, seconds: 0, text: paragraph }]);
}

function readWordText(bytes: Uint8Array): Success<{ text: string }> | TranscriptRefusal {
  try {
    const zip = openZip(bytes, LIMITS.transcriptBytes);
    const xml = zip.readXml(linksOf(zip, "").get("officeDocument") ?? "word/document.xml");
    if (!xml) throw new RangeError("The document is missing.");
    let text = "";
    forEachElement(xml, (name, _, inside) => {
      text += name === "t" ? inside : (WORD_MARKS.get(name) ?? "");
    });
    return { ok: true, text };
  } catch (error) {
    return error instanceof TooLargeError ? TOO_LARGE : { ok: false, reason: "damaged-document" };
  }
}
