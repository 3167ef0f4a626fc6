import { readFileSync, statSync } from "node:fs";
import { BLOOPER_OPTIONS, type BlooperOptions } from "../core/blooper/blooper-options.ts";
import { PatternIndex } from "../core/blooper/pattern-index.ts";
import { checkOptions, explainOptionRefusal } from "../core/options.ts";
import { TOO_LONG } from "./decode.ts";
import { readEntries } from "./reader.ts";
import { explainReadError, explainRefusal, readingNotes } from "./refusal.ts";

interface LibraryOptions extends Omit<BlooperOptions, "ignore"> {
  /** `"all"`, or some of `case`, `accents`, `punctuation` and `spaces`, in a list or with commas. */
  readonly ignore?: BlooperOptions["ignore"] | string;
}

/**
 * Groups the sentences of a text file, or of one column of a table, by their pattern. Lines are
 * trimmed and in NFC, and blank ones are skipped. Without `sort`, the file's order is kept.
 * What was left out, such as a hidden row, is reported as a process warning.
 *
 * @throws TypeError for a bad argument, and Error for a file that cannot be read. Its `code` is
 * the system's (`ENOENT`) or the reader's (`ambiguous-column`).
 */
export function bloopers(
  path: string | URL,
  options: LibraryOptions = {},
): Map<string, Set<string>> {
  const checked = checkArguments(path, options);
  const name = path instanceof URL ? path.pathname : path;
  const bytes = readBytes(path);
  const read = bytes ? readEntries({ ...checked, bytes, name }) : TOO_LONG;
  if (!read.ok) {
    throw Object.assign(new Error(`${path}: ${explainRefusal(read)}`), { code: read.reason });
  }
  for (const note of readingNotes(read)) process.emitWarning(`${path}: ${note}`, "BlooperWarning");

  const index = new PatternIndex(read.text, checked.ignore);
  const groups = new Map<string, Set<string>>();
  for (const group of index.groups(checked)) {
    groups.set(index.patternOf(group), new Set(index.textsOf(group)));
  }
  return groups;
}

function checkArguments(path: unknown, options: unknown): BlooperOptions {
  if (typeof path !== "string" && !(path instanceof URL)) {
    throw new TypeError("bloopers takes the path of a file, as a string or a file URL.");
  }
  if (typeof options !== "object" || options === null) {
    throw new TypeError("bloopers takes its options as an object, such as { occurrences: 2 }.");
  }
  const checked = checkOptions(Object.entries(options), BLOOPER_OPTIONS);
  if (!checked.ok) throw new TypeError(explainOptionRefusal(checked));
  return checked.options;
}

/** Undefined for a file that is too long to decode. */
function readBytes(path: string | URL): Buffer | undefined {
  try {
    return statSync(path).size > TOO_LONG.limitBytes ? undefined : readFileSync(path);
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    throw Object.assign(new Error(`${path}: ${explainReadError(cause)}`, { cause }), { code });
  }
}
