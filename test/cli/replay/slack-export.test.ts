import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { readChannel } from "../../../src/cli/replay/slack-export.ts";

const folder = mkdtempSync(join(tmpdir(), "buzzbingo-export-"));
afterAll(() => rmSync(folder, { recursive: true }));

function textsIn(entries: object[], prefix = "") {
  const file = join(folder, "2025-01-06.json");
  const messages = entries.map((entry) => ({ type: "message", user: "U1", ts: "1.0", ...entry }));
  writeFileSync(file, prefix + JSON.stringify(messages));
  const read = readChannel({ name: "dev", files: [file] });
  return read.ok ? read.messages.map(({ text }) => text) : read;
}

test.each([
  {},
  { thread_ts: "0.5" },
  { subtype: "me_message" },
  { subtype: "thread_broadcast" },
  { subtype: "file_share" },
])("hears a message with %j", (fields) => {
  expect(textsIn([{ text: "synergy", ...fields }])).toEqual(["synergy"]);
});

test.each([
  { subtype: "channel_join" },
  { subtype: "channel_topic" },
  { subtype: "tombstone" },
  { subtype: "bot_message" },
  { bot_id: "B1" },
  { user: "USLACKBOT" },
  { user: undefined },
  { ts: undefined },
])("skips a message with %j", (fields) => {
  expect(textsIn([{ text: "synergy", ...fields }])).toEqual([]);
});

test("puts messages in the order of their times, once each", () => {
  const late = { ts: "10.000001", text: "late" };
  expect(textsIn([late, { ts: "9.000002", text: "early" }, late])).toEqual(["early", "late"]);
});

test("reads a file that was saved with a byte order mark", () => {
  expect(textsIn([{ text: "synergy" }], "\ufeff")).toEqual(["synergy"]);
});

test("reads replies nested in their parent, but not Slack's own pointers to them", () => {
  const replies = [
    { user: "U2", ts: "2.0" },
    { user: "U2", ts: "3.0", text: "nested" },
  ];
  const entries = [
    { user: "U2", ts: "2.0", text: "apart" },
    { text: "parent", replies },
  ];
  expect(textsIn(entries)).toEqual(["parent", "apart", "nested"]);
});

test.each([
  (replies) => ({ replies: { messages: replies } }),
  (replies) => ({ slackdump_thread_replies: replies }),
])("reads replies as another exporter nests them (%#)", (nest) => {
  const replies = [{ user: "U2", ts: "3.0", text: "nested" }];
  expect(textsIn([{ text: "parent", ...nest(replies) }])).toEqual(["parent", "nested"]);
});

test("reads a time that is written as a date", () => {
  const entries = [
    { ts: "2025-01-06T09:00:00Z", text: "late" },
    { ts: "1736150000.1", text: "early" },
  ];
  expect(textsIn(entries)).toEqual(["early", "late"]);
});
