// The synchronous zip libraries either trust the sizes that an archive declares, or take quadratic
// time on its names. Here zlib stops at the limit, whatever the archive says.
import { inflateRawSync } from "node:zlib";

export class TooLargeError extends Error {}

const DIRECTORY_END = "PK\x05\x06";
const DIRECTORY_ENTRY = 0x02014b50;
const STORED = 0;

export interface Zip {
  /** In lower case. */
  readonly paths: readonly string[];
  readonly read: (path: string) => string | undefined;
}

/**
 * Opens a zip archive of text files, and returns undefined for other bytes. All reads together may
 * unpack `limitBytes`. Past that, and for a damaged archive, it throws.
 */
export function openZip(data: Uint8Array, limitBytes: number): Zip | undefined {
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.length);
  if (bytes.toString("latin1", 0, 4) !== "PK\x03\x04") return undefined;
  const entries = readDirectory(bytes);
  let left = limitBytes;
  const read: Zip["read"] = (path) => {
    const entry = entries.get(path.toLowerCase());
    if (entry === undefined) return undefined;
    const content = unpack(bytes, entry, left);
    left -= content.length;
    if (left <= 0) throw new TooLargeError();
    return new TextDecoder().decode(content);
  };
  return { paths: [...entries.keys()], read };
}

/** The offset of each file's directory entry, by its path in lower case. */
function readDirectory(bytes: Buffer): Map<string, number> {
  const entries = new Map<string, number>();
  const end = bytes.lastIndexOf(DIRECTORY_END, undefined, "latin1");
  if (end < 0) throw new RangeError("The archive is cut off.");
  let at = bytes.readUInt32LE(end + 16);
  while (bytes.readUInt32LE(at) === DIRECTORY_ENTRY) {
    const nameEnd = at + 46 + bytes.readUInt16LE(at + 28);
    // Some Windows tools write backslashes, though the format forbids them.
    entries.set(
      bytes
        .toString("utf8", at + 46, nameEnd)
        .toLowerCase()
        .replaceAll("\\", "/"),
      at,
    );
    at = nameEnd + bytes.readUInt16LE(at + 30) + bytes.readUInt16LE(at + 32);
  }
  return entries;
}

function unpack(bytes: Buffer, entry: number, maxOutputLength: number): Buffer {
  const header = bytes.readUInt32LE(entry + 42);
  const start = header + 30 + bytes.readUInt16LE(header + 26) + bytes.readUInt16LE(header + 28);
  const packed = bytes.subarray(start, start + bytes.readUInt32LE(entry + 20));
  if (bytes.readUInt16LE(entry + 10) === STORED) return packed;
  try {
    return inflateRawSync(packed, { maxOutputLength });
  } catch (error) {
    const isTooLarge = (error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE";
    throw isTooLarge ? new TooLargeError() : error;
  }
}
