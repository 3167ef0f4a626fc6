import * as fs from "node:fs";
import { join } from "node:path";
import { parse } from "dotenv";
import { expect, test } from "vitest";
import { saveToEnvFile } from "../../src/cli/env-file.ts";
import { scratchFolder } from "../support/database.ts";
import { read } from "../support/sources.ts";

const TOKENS = { SLACK_BOT_TOKEN: "BOT", SLACK_APP_TOKEN: "APP" };

test.each([
  [
    "comments and CRLF",
    '# Caf\xe9\r\n# SLACK_APP_TOKEN=\r\nexport SLACK_BOT_TOKEN="xoxb-old" # Acme\r\nPORT=1',
    "# Caf\xe9\r\n# SLACK_APP_TOKEN=\r\nexport SLACK_BOT_TOKEN=BOT # Acme\r\nPORT=1\r\nSLACK_APP_TOKEN=APP\r\n",
  ],
  [
    "a byte order mark and a repeat",
    "\xef\xbb\xbfSLACK_APP_TOKEN=\nSLACK_BOT_TOKEN = a b\nMY_SLACK_BOT_TOKEN=c\nSLACK_APP_TOKEN=d\n",
    "\xef\xbb\xbfSLACK_APP_TOKEN=APP\nSLACK_BOT_TOKEN =BOT\nMY_SLACK_BOT_TOKEN=c\nSLACK_APP_TOKEN=APP\n",
  ],
])("a file with %s keeps its other bytes, and becomes private", (_, before, after) => {
  const file = join(scratchFolder(), ".env");
  fs.writeFileSync(file, before, { encoding: "latin1", mode: 0o666 });
  saveToEnvFile(file, TOKENS);
  expect(fs.readFileSync(file, "latin1")).toBe(after);
  expect(parse(fs.readFileSync(file))).toMatchObject(TOKENS);
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
});

test("a link stays a link", () => {
  const folder = scratchFolder();
  fs.writeFileSync(join(folder, "secrets"), read(".env.example"));
  fs.symlinkSync("secrets", join(folder, ".env"));
  saveToEnvFile(join(folder, ".env"), TOKENS);
  expect(parse(fs.readFileSync(join(folder, "secrets")))).toEqual(TOKENS);
});

test("a file that cannot be written is named, and no copy of the tokens stays", () => {
  const folder = scratchFolder();
  fs.mkdirSync(join(folder, ".env"));
  expect(() => saveToEnvFile(join(folder, ".env"), TOKENS)).toThrow(/cannot write .*\.env/);
  expect(fs.readdirSync(folder)).toEqual([".env"]);
});
