import fc from "fast-check";
import { expect, test } from "vitest";
import { parseSource } from "../../../src/slack/files/file-source.ts";

const SITE = "https://acme.slack.com";
const FILE = { kind: "files", files: ["F0AB12"] };
const MESSAGE = { kind: "message", message: "1700000000.000100" };

test.each([
  [`${SITE}/files/U1/F0AB12/a.txt`, FILE],
  [`<${SITE}/files/U1/F0AB12|a.txt>`, FILE],
  ["https://acme.enterprise.slack.com/files/W1/F0AB12/a.txt?origin_team=T1", FILE],
  ["https://files.slack.com/files-pri/T1-F0AB12/download/a.txt", FILE],
  [`${SITE}/archives/C1/p1700000000000100`, MESSAGE],
  [
    `<${SITE}/archives/C1/p1700000000000100?thread_ts=1.000002&cid=C1>`,
    { ...MESSAGE, thread: "1.000002" },
  ],
])("%s is read", (link, source) => {
  expect(parseSource([link], "C1")).toEqual({ ok: true, source });
});

test.each([
  [["a.txt"], "not-a-link"],
  [["https://example.com/a.txt"], "not-a-link"],
  [[`${SITE}/archives/C1`], "not-a-link"],
  [[`${SITE}/archives/C2/p1700000000000100`], "other-channel"],
  [[`${SITE}/files/U1/F1/a`, `${SITE}/files/U1/F2/b`], "several-links"],
])("%j is refused as %s", (words, reason) => {
  expect(parseSource(words, "C1")).toEqual({ ok: false, reason });
});

test("nothing of a link is kept but its id", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), (tail) => {
      expect(parseSource([`${SITE}/files/U1/F0AB12/${tail}`], "C1").source).toEqual(FILE);
    }),
  );
});
