import type { Refusal, Success } from "../result.ts";
import { withoutStyling } from "../styling.ts";
import { normalizeText } from "../unicode.ts";
import {
  BUILT_IN_NAMES,
  BUZZ_LIMITS,
  foldName,
  isLexiconName,
  isOneOf,
  SUBCOMMAND_NAMES,
} from "./names.ts";
import { BUZZ_OPTIONS } from "./request.ts";

export type DefinitionRefusal =
  | Refusal<"no-name" | "no-words">
  | Refusal<"invalid-name" | "reserved-name", { name: string }>
  | Refusal<"empty-column" | "long-column", { column: number }>
  | Refusal<"too-many-columns", { columns: number }>
  | Refusal<"long-phrase", { length: number }>;

export type ParsedDefinition = Success<{ name: string; columns: string[][] }> | DefinitionRefusal;

const RESERVED_NAMES = [
  ...BUILT_IN_NAMES,
  ...SUBCOMMAND_NAMES,
  ...Object.keys(BUZZ_OPTIONS),
  "about",
];
/** An entry in double quotes, which may hold commas, or else the text up to a comma or line end. */
const ENTRY = / *["“”„]([^"“”„\n]*)["“”] *(?=[,，、\n]|$)|[^,，、\n]+/g;

/** Reads what follows `/buzz define`: a name, then columns separated by bars. */
export function parseDefinition(text: string): ParsedDefinition {
  const [typedName = ""] = text.trim().split(/\s/, 1);
  if (typedName === "" || /[,|]/.test(typedName)) return { ok: false, reason: "no-name" };
  const name = foldName(withoutStyling(typedName)).replace(/:$/, "");
  if (!isLexiconName(name)) return { ok: false, reason: "invalid-name", name: typedName };
  if (isOneOf(RESERVED_NAMES, name)) return { ok: false, reason: "reserved-name", name };

  const body = text.trim().slice(typedName.length);
  if (body === "") return { ok: false, reason: "no-words" };
  const columns = body.split(/[|｜]/).map(readColumn);
  return checkColumns(columns) ?? { ok: true, name, columns };
}

/** Repeats are dropped, so that each entry is as likely as the next. */
function readColumn(text: string): string[] {
  const lines = normalizeText(text)
    .replaceAll("\r", "\n")
    .replace(/(?:(?!\n)[\s\p{Cc}\u200B])+/gu, " ");
  const entries = [...lines.matchAll(ENTRY)].map(([bare, quoted]) => (quoted ?? bare).trim());
  return [...new Set(entries.filter((entry) => entry !== ""))];
}

function checkColumns(columns: readonly string[][]): DefinitionRefusal | undefined {
  for (const [index, entries] of columns.entries()) {
    if (entries.length === 0) return { ok: false, reason: "empty-column", column: index + 1 };
    if (entries.length > BUZZ_LIMITS.wordsPerColumn) {
      return { ok: false, reason: "long-column", column: index + 1 };
    }
  }
  if (columns.length > BUZZ_LIMITS.columnsPerLexicon) {
    return { ok: false, reason: "too-many-columns", columns: columns.length };
  }
  const length = columns
    .map((entries) => Math.max(...entries.map((entry) => entry.length)))
    .reduce((sum, longest) => sum + " ".length + longest);
  return length > BUZZ_LIMITS.phraseLength
    ? { ok: false, reason: "long-phrase", length }
    : undefined;
}
