import { readFileSync } from "node:fs";
import { type BlooperOptions, checkBlooperOptions } from "../core/blooper/blooper-options.ts";
import { PatternIndex } from "../core/blooper/pattern-index.ts";
import { readEntries } from "./reader.ts";
import { explainReadError, explainRefusal } from "./refusal.ts";

/**
 * Groups the sentences of a text file, or of one column of a table, by their pattern. Lines are
 * trimmed and in NFC, and blank ones are skipped. Groups and sentences keep the file's order.
 *
 * @throws TypeError for a bad argument, and Error for a file that cannot be read. Its `code` is
 * the system's (`ENOENT`) or the reader's (`ambiguous-column`).
 */
export function bloopers(
  path: string | URL,
  options: BlooperOptions = {},
): Map<string, Set<string>> {
  checkArguments(path, options);
  const name = path instanceof URL ? path.pathname : path;
  const read = readEntries({ bytes: readBytes(path), name, column: options.column });
  if (!read.ok) {
    throw Object.assign(new Error(`${path}: ${explainRefusal(read)}`), { code: read.reason });
  }

  const index = new PatternIndex(read.text);
  const groups = new Map<string, Set<string>>();
  for (const group of index.groups(options)) {
    groups.set(index.patternOf(group), new Set(index.sentencesOf(group)));
  }
  return groups;
}

function checkArguments(path: unknown, options: unknown): void {
  if (typeof path !== "string" && !(path instanceof URL)) {
    throw new TypeError("bloopers takes the path of a file, as a string or a file URL.");
  }
  if (typeof options !== "object" || options === null) {
    throw new TypeError("bloopers takes its options as an object, such as { occurrences: 2 }.");
  }
  const checked = checkBlooperOptions(options);
  if (!checked.ok) throw new TypeError(explainRefusal(checked));
}

function readBytes(path: string | URL): Buffer {
  try {
    return readFileSync(path);
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    throw Object.assign(new Error(`${path}: ${explainReadError(cause)}`, { cause }), { code });
  }
}
