import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeText } from "../../src/files/decode.ts";
import { explainRefusal } from "../../src/files/refusal.ts";
import { withMark } from "./xlsx.ts";

const raw = (text) => Buffer.from(text, "latin1");

const LEGACY = [
  ["windows-1252", "It\x92s \x93\x805\x94, caf\xe9", "It’s “€5”, café"],
  ["windows-1250", "P\xf8\xedli\x9a \x9elu\x9dou\xe8k\xfd", "Příliš žluťoučký"],
  ["Windows-1254", "i\xfebirli\xf0i", "işbirliği"],
  ["cp1251", "\xcf\xf0\xe8\xe2\xe5\xf2", "Привет"],
  ["macintosh", "se\x96or", "señor"],
  ["shift_jis", "\x90\xa2\x8aE", "世界"],
];

test.each(LEGACY)("%s is read if it is named", (encoding, bytes, text) => {
  expect(decodeText(raw(bytes), encoding)).toEqual({ ok: true, text });
});

test.each(LEGACY)("%s is refused with both fixes if it is not named", (_, bytes) => {
  const refusal = decodeText(raw(`plain\n${bytes}`));
  expect(refusal.reason).toBe("other-encoding");
  expect(explainRefusal(refusal)).toContain(
    "line 2. Save it as UTF-8, or add encoding=windows-1252",
  );
});

test("any text survives UTF-8, and a byte order mark overrules a named encoding", () => {
  const encoding = fc.constantFrom("utf-8", "utf-16le", "utf-16be");
  fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), encoding, (text, name) => {
      expect(decodeText(Buffer.from(text))).toEqual({ ok: true, text });
      expect(decodeText(withMark(text, name), "macintosh")).toEqual({ ok: true, text });
    }),
  );
});

test("UTF-16 without a mark must be named, and the refusal says how", () => {
  for (const text of ["bat", "café"]) {
    const bytes = Buffer.from(text, "utf16le");
    expect(explainRefusal(decodeText(bytes))).toContain("encoding=utf-16le");
    expect(decodeText(bytes, "utf-16le")).toEqual({ ok: true, text });
  }
});

test.each([
  ["unknown-encoding", raw("bat"), "klingon", 'no encoding "klingon"'],
  ["unknown-encoding", raw("bat"), "cp437", "Save the file as UTF-8"],
  ["unknown-encoding", raw("bat"), "constructor", 'no encoding "constructor"'],
  ["unknown-encoding", raw("bat"), "iso-2022-kr", "no encoding"],
  ["damaged-text", raw("bat\ncaf\xe9"), "utf-8", "line 2"],
  ["damaged-text", withMark("bat\r\nbit", "utf-16le").subarray(0, -1), undefined, "line 2"],
  ["nul-character", raw("AC Melon\nAC\0Milan\n"), undefined, "Line 2 holds a NUL"],
  ["not-text", raw("\x89PNG\r\n\x1a\n\0\0"), undefined, "binary data"],
])("refusal %#: %s", (reason, bytes, encoding, cause) => {
  const refusal = decodeText(bytes, encoding);
  expect(refusal.reason).toBe(reason);
  expect(explainRefusal(refusal)).toContain(cause);
});

test("noise is never taken for text", () => {
  const noise = fc.noBias(fc.uint8Array({ minLength: 400, maxLength: 2000 }));
  fc.assert(fc.property(noise, (bytes) => !decodeText(bytes).ok));
});
