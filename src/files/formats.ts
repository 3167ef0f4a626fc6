export type FormatKind = "image" | "pdf" | "office" | "rtf" | "archive" | "binary";

/** How other formats begin, one character a byte. None could begin an ordinary sentence. */
const SIGNATURES: readonly (readonly [FormatKind, readonly string[]])[] = [
  ["pdf", ["%PDF-"]],
  ["rtf", ["{\\rtf"]],
  ["image", ["\x89PNG", "\xff\xd8\xff", "GIF87a", "GIF89a", "II*\0", "MM\0*", "8BPS\0", "%!PS-"]],
  ["office", ["\xd0\xcf\x11\xe0"]],
  ["archive", ["PK\x03\x04", "PK\x05\x06", "\x1f\x8b", "7z\xbc\xaf", "Rar!\x1a", "\xfd7zXZ"]],
  ["archive", ["\x28\xb5\x2f\xfd"]],
  ["binary", ["\x7fELF", "SQLite format 3\0"]],
];

/** Formats whose mark is not at the very start. They are tried first: an .xlsx is also a ZIP. */
const MARKS: readonly (readonly [FormatKind, RegExp])[] = [
  ["office", /^PK\p{Cc}.*(\[Content_Types\]\.xml|_rels\/|xl\/|word\/|ppt\/|opendocument|\.iwa)/su],
  ["office", /^<\?xml.*(<\?mso-application|<office:document)/s],
  ["image", /^(RIFF.{4}WEBP|.{4}ftyp(hei[cx]|mif1|avif)|BM.{4}\0{4}|(<\?xml.*)?<svg\s)/s],
  ["archive", /^(BZh\d1AY&SY|.{257}ustar[\0 ].*\0)/s],
];

const HEAD_BYTES = 2048;

/** The kind of a file that is not plain text, told by its content, since names can lie. */
export function recogniseFormat(bytes: Buffer): FormatKind | undefined {
  const head = bytes.toString("latin1", 0, HEAD_BYTES);
  const marked = MARKS.find(([, mark]) => mark.test(head));
  const signed = SIGNATURES.find(([, starts]) => starts.some((start) => head.startsWith(start)));
  return (marked ?? signed)?.[0];
}
