import { createRequire } from "node:module";
import { posix } from "node:path";
import { crc32 } from "node:zlib";
import type * as Fflate from "fflate";
import { decodeText } from "./decode.ts";

export class TooLargeError extends Error {}

export interface Zip {
  /** In lower case. */
  readonly paths: readonly string[];
  /** The text of an entry. Undefined if there is none. */
  readonly readXml: (path: string) => string | undefined;
  /** The same, but it unpacks the whole folder, for a caller that reads the rest next. */
  readonly read: (path: string) => string | undefined;
}

/** All reads together may unpack `limitBytes`. Past that, and for a damaged archive, it throws. */
export function openZip(data: Uint8Array, limitBytes: number): Zip {
  // Plain text needs no unzipping, so the library loads late.
  const { unzipSync }: typeof Fflate = createRequire(import.meta.url)("fflate");
  let left = limitBytes;
  const checksums = listChecksums(data);
  /** Each call goes through the archive's whole directory. */
  const unpack = (isWanted: (path: string) => boolean): Map<string, Uint8Array> => {
    const entries = unzipSync(data, {
      filter({ name, size, originalSize }) {
        if (!isWanted(foldPath(name))) return false;
        left -= Math.max(size, originalSize);
        if (left < 0) throw new TooLargeError();
        return true;
      },
    });
    // fflate checks nothing, and cuts an entry short at the size that the archive declares.
    if (!Object.values(entries).every((bytes) => checksums.has(crc32(bytes))))
      throw new RangeError("An entry is cut short or damaged.");
    return new Map(Object.entries(entries).map(([name, bytes]) => [foldPath(name), bytes]));
  };
  const paths = new Set<string>();
  unpack((path) => !paths.add(path));
  let folder = new Map<string, Uint8Array>();
  return {
    paths: [...paths],
    readXml(anyPath) {
      const wanted = foldPath(anyPath);
      return textOf(unpack((path) => path === wanted).get(wanted));
    },
    read(anyPath) {
      const wanted = foldPath(anyPath);
      if (!folder.has(wanted))
        folder = unpack((path) => posix.dirname(path) === posix.dirname(wanted));
      return textOf(folder.get(wanted));
    },
  };
}

function textOf(entry: Uint8Array | undefined): string | undefined {
  const decoded = entry && decodeText(entry);
  if (decoded && !decoded.ok) throw new RangeError("An entry is not text.");
  return decoded?.text;
}

/** The CRC-32 of every entry, which stands 16 bytes into its record in the archive's directory. */
function listChecksums(data: Uint8Array): Set<number> {
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.length);
  const next = (from: number): number => bytes.indexOf("PK\x01\x02", from);
  const checksums = new Set<number>();
  for (let at = next(0); at >= 0 && at + 20 <= bytes.length; at = next(at + 4)) {
    checksums.add(bytes.readUInt32LE(at + 16));
  }
  return checksums;
}

/** Some Windows tools write backslashes, though the format forbids them. */
function foldPath(path: string): string {
  return path.toLowerCase().replaceAll("\\", "/");
}
