import { gzipSync } from "node:zlib";
import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { decodeText } from "../../src/files/decode.ts";
import { explainRefusal } from "../../src/files/refusal.ts";

const raw = (text) => Buffer.from(text, "latin1");
const WESTERN = [
  "AC Melon",
  "Café crème\r\nIt’s “€5”… naïve\r\n",
  "„groß“ und Größe\n",
  "«\u00a0Déjà été\u00a0» à l’école\n",
  "¿Qué? AÇÃO, informações\nÞórður á hæð\n",
  "5 m², 20°C, ½ × ¾, Acme™\n",
];
const RUSSIAN = "Привет, мир\nЧудо-женщина\n";
const JAPANESE = "こんにちは世界\n一番のヒーロー\n";

describe.each(["utf8", "utf16le", "utf16be"])("%s", (encoding) => {
  test.each([...WESTERN, RUSSIAN, JAPANESE, "wheel 🎡\n"])("reads %j", (text) => {
    for (const addBOM of [true, false]) {
      expect(decodeText(iconv.encode(text, encoding, { addBOM }))).toEqual({ ok: true, text });
    }
  });
});

test.each(WESTERN.slice(1))("reads %j in Windows-1252", (text) => {
  expect(decodeText(iconv.encode(text, "windows-1252"))).toMatchObject({
    text,
    guess: { encoding: "windows-1252" },
  });
});

test.each([
  ["Guðmundur\n", "Guðmundur"],
  ["x a•b\n", "a•b"],
  ["été", "été"],
  ["“CAFÉ”", "“CAFÉ"],
])("reads %j as Windows-1252, and shows a word", (text, sample) => {
  const guess = { encoding: "windows-1252", sample };
  expect(decodeText(iconv.encode(text, "windows-1252"))).toEqual({ ok: true, text, guess });
});

test.each(["utf32le", "utf32be", "gb18030"])("a byte order mark names %s", (encoding) => {
  expect(decodeText(iconv.encode("\ufeffcafé\n", encoding))).toEqual({ ok: true, text: "café\n" });
});

test.each([
  ["windows-1250", "Příliš žluťoučký\n"],
  ["windows-1254", "Işık ağacı\n"],
  ["Mac-Roman", "señor\n"],
  ["shift_jis", JAPANESE],
  ["UTF-32", RUSSIAN],
  ["utf8", RUSSIAN],
])("encoding=%s is no guess", (encoding, text) => {
  expect(decodeText(iconv.encode(text, encoding), encoding)).toEqual({ ok: true, text });
});

test("a byte order mark overrules a named encoding", () => {
  expect(decodeText(Buffer.from("\ufeffcafé"), "macintosh")).toEqual({ ok: true, text: "café" });
});

test.each([
  ["klingon", 'no encoding "klingon"'],
  ["base64", 'no encoding "base64"'],
  ["constructor", 'no encoding "constructor"'],
  ["utf-8", "line 2"],
  ["ascii", "line 2"],
])("encoding=%s is refused: %s", (encoding, cause) => {
  expect(explainRefusal(decodeText(raw("bat\ncaf\xe9"), encoding))).toContain(cause);
});

test.each(["", "BMW\n", "PK is a word/ name", "MZ", "\x1b[32mgreen\x1b[0m", "a\fb"])(
  "takes %j for the text that it is",
  (text) => expect(decodeText(raw(text))).toEqual({ ok: true, text }),
);

test("drops the end-of-file mark of DOS", () => {
  expect(decodeText(raw("bat\r\n\x1a"))).toEqual({ ok: true, text: "bat\r\n" });
});

test.each([
  ["windows-1251", RUSSIAN],
  ["koi8-r", RUSSIAN],
  ["windows-1253", "Καλημέρα κόσμε\n"],
  ["shift_jis", JAPANESE],
  ["euc-jp", JAPANESE],
  ["gbk", "你好世界\n"],
  ["euc-kr", "안녕하세요 세계\n"],
])("refuses %s rather than garble it", (encoding, text) => {
  const refusal = decodeText(iconv.encode(text, encoding));
  expect(refusal.reason).toBe("other-encoding");
  expect(explainRefusal(refusal)).toContain("Save it again as UTF-8");
});

test.each([
  ["image", raw("\x89PNG\r\n\x1a\n")],
  ["image", raw("\xff\xd8\xff\xe0")],
  ["image", raw("RIFF1234WEBPVP8 ")],
  ["image", raw('<svg xmlns="x"/>')],
  ["PDF", raw("%PDF-1.7\n1 0 obj")],
  ["RTF", raw("{\\rtf1\\ansi AC Melon}")],
  ["office", raw("PK\x03\x04\x14\0[Content_Types].xml")],
  ["office", raw("\xd0\xcf\x11\xe0\xa1\xb1")],
  ["archive", raw("PK\x03\x04\x14\0guesses.txt")],
  ["archive", gzipSync("AC Melon")],
  ["binary", Uint8Array.from({ length: 256 }, (_, byte) => byte)],
  ["binary", new Uint8Array(100)],
  ["Line 2 holds a NUL", raw("AC Melon\nAC\0Milan\n")],
  ["UTF-8, but line 2", Buffer.concat([Buffer.from("Café\n"), raw("Caf\xe9\n")])],
  ["UTF-8, but line 2", Buffer.from(RUSSIAN).subarray(0, -2)],
  ["UTF-16, but line 2", Buffer.from("\ufeffbat\r\nbit", "utf16le").subarray(0, -1)],
])("refuses with a message that says: %s", (cause, bytes) => {
  expect(explainRefusal(decodeText(bytes))).toContain(cause);
});

test("any printable text survives every Unicode encoding that is marked", () => {
  const encoding = fc.constantFrom("utf8", "utf16le", "utf16be");
  fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), encoding, (text, name) => {
      expect(decodeText(iconv.encode(text, name, { addBOM: true }))).toEqual({ ok: true, text });
    }),
  );
});

test("noise is never taken for text", () => {
  const noise = fc.noBias(fc.uint8Array({ minLength: 400, maxLength: 2000 }));
  fc.assert(
    fc.property(noise, (bytes) => !decodeText(bytes).ok),
    { numRuns: 300 },
  );
});
