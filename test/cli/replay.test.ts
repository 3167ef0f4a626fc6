import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { CliError, UsageError } from "../../src/cli/command.ts";
import { run } from "../../src/cli/replay.ts";
import { PACKS } from "../../src/core/bingo/packs.ts";
import { madeUpChat, plainTerms } from "../core/replay/made-up-chat.ts";
import { zip as zipOf } from "../files/xlsx.ts";

const root = mkdtempSync(join(tmpdir(), "buzzbingo-replay-"));
afterAll(() => rmSync(root, { recursive: true }));
afterEach(() => vi.restoreAllMocks());

function save(name: string, content: unknown): string {
  const path = join(root, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
  return path;
}

function printed(...args: string[]): string {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  expect(run(["--rounds", "2", ...args])).toBe(0);
  return String(log.mock.lastCall);
}

const reportOf = (...args: string[]) => JSON.parse(printed("--json", ...args));

const messages = madeUpChat(PACKS.standup.slice(0, 100), 700).map(({ speaker, text }, index) => ({
  type: "message",
  user: speaker,
  ts: `${1_700_000_000 + index}.000100`,
  text,
}));
const exported = join(root, "export");
const day = save("export/dev/2025-01-06.json", messages.slice(0, 250));
save("export/dev/2025-01-07.json", messages.slice(250, 400));
save("export/random/2025-01-06.json", messages.slice(400));
save("export/users.json", [{ id: "U1" }]);
const zip = join(root, "Acme Slack export.zip");
writeFileSync(
  zip,
  zipOf({
    "users.json": "[]",
    "dev/2025-01-06.json": JSON.stringify(messages.slice(0, 400)),
    "random\\2025-01-06.json": JSON.stringify(messages.slice(400)),
    "__MACOSX/dev/._2025-01-06.json": "junk",
  }),
);

const cues = ["Ann: Let's circle", "Ann: back later.", "Bob: Sounds good."].map(
  (text, at) => `00:00:0${at}.000 --> 00:00:0${at + 1}.000\n${text}`,
);
const meeting = save("call.vtt", ["WEBVTT", ...cues].join("\n\n"));

test("a transcript is one working day, and a phrase may cross its cues", () => {
  const report = reportOf(meeting);
  expect(report).toMatchObject({ messages: 2, firstRounds: { perDay: 2, days: 1 } });
  expect(report.neverHeard).toHaveLength(PACKS.cliches.length - 2);
});

test.each([
  ["a document", [save("memo.txt", "Let us circle back.\n\nSynergy.")], { messages: 2 }],
  ["a zip", [zip], { channels: 2, messages: 700 }],
  ["a channel of a zip", [zip, "--channel", "Dev"], { channels: 1, messages: 400 }],
  ["a channel with a Windows path", [zip, "--channel", "random"], { channels: 1, messages: 300 }],
  ["a folder above the export", [root], { channels: 2, messages: 700 }],
  ["a working day of its own", [day, "--per-day", "40"], { firstRounds: { perDay: 40, days: 5 } }],
  ["short rounds", [day, "--length", "45m"], { firstRounds: { days: 1 }, unit: "day", limit: 1 }],
  ["a whole export", [exported], { channels: 2, messages: 700 }],
  ["a channel by name", [exported, "--channel", "#random"], { channels: 1, messages: 300 }],
  ["a channel's folder", [dirname(day)], { channels: 1, messages: 400 }],
  ["one file", [day], { channels: 1, messages: 250 }],
  ["a stand-up", [exported, "--standup"], { unit: "day", limit: 7 }],
])("replays %s", (_, args, expected) => {
  expect(reportOf(...args)).toMatchObject(expected);
});

test("prints the dealer's figures beside those of uniform cards", () => {
  const text = printed(day, "--players", "2", "--pack", "standup");
  expect(text).toMatch(/^250 messages \([\d,]+ words\) in 1 channel\n\n2 first rounds, at 15 /);
  expect(text).toMatch(/commonest words +[1-9]\d+%/);
  expect(text).toMatch(/drawn at random\n {2}.+ · .+ · .+\n/);
  expect(text).toMatch(/Rounds back to back +Buzzbingo +Uniform\n/);
  expect(text).toMatch(/Won within 200 messages +\d+% +\d+%/);
  expect(text).toMatch(/Wins of seat 2 +\d+ +\d+\n\nNever heard: .+ and \d+ more/);
});

test("tries a list from a file", () => {
  const unsaid = plainTerms(8).map(({ text }) => text);
  const list = save("list.txt", ["marzipan = think", ...unsaid].join("\n"));
  expect(reportOf(day, "--words", list, "--size", "3").neverHeard).toEqual(unsaid);
});

test.each([
  [[], "Name one Slack export"],
  [[day, day], "Name one Slack export"],
  [[day, "--size", "8"], '--size takes a whole number from 3 to 7, not "8"'],
  [[day, "--per-day", "0"], "--per-day takes a whole number"],
  [[day, "--players", "2.5"], "--players takes a whole number"],
  [[day, "--pack", "legal"], "Use cliches, talk, standup, corporate, tech"],
  [[day, "--pack", "tech", "--words", "a.txt"], "not both"],
  [[day, "--column", "2"], "add --words FILE"],
])("a wrong command line names the cure (%#)", (args, message) => {
  expect(() => run(args)).toThrow(UsageError);
  expect(() => run(args)).toThrow(message);
});

test.each([
  [[join(root, "missing")], "no such file"],
  [[save("export.zip", "PK")], "This zip cannot be read"],
  [[save("cut.json", "[{")], "cut.json: This is not valid JSON"],
  [[join(exported, "users.json")], "not a list of Slack messages"],
  [[dirname(save("notes/todo.txt", ""))], "No day files"],
  [[save("plan.vtt", "Buy milk")], "no WebVTT or SRT captions"],
  [[save("empty.json", [])], "No messages by people"],
  [[save("brief.json", messages.slice(0, 5)), "--standup"], "Too little talk"],
  [[exported, "--channel", "ops"], "It has dev, random"],
  [[day, "--pack", "broughton", "--size", "6"], "Add 6 more"],
  [[day, "--words", join(root, "missing.txt")], "no such file"],
  [[day, "--words", save("long.txt", "x".repeat(61))], "limit of 60 characters"],
])("bad input names the cure (%#)", (args, message) => {
  expect(() => run(args)).toThrow(CliError);
  expect(() => run(args)).toThrow(message);
});
