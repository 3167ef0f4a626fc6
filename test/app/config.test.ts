import { expect, test } from "vitest";
import { hasSlackSettings, readConfig } from "../../src/app/config.ts";

const SOCKET = { SLACK_BOT_TOKEN: "xoxb-1", SLACK_APP_TOKEN: "xapp-1" };

test("two tokens are enough", () => {
  expect(readConfig({ ...SOCKET, PORT: "", LOG_LEVEL: " " })).toMatchObject({
    intake: { appToken: "xapp-1" },
    database: { engine: "sqlite", path: "data/buzzbingo.db" },
    port: 3000,
    healthPort: undefined,
    logLevel: "info",
  });
});

test.each([
  [{ SLACK_SIGNING_SECRET: "s" }, { intake: { appToken: "xapp-1" } }],
  [{ SLACK_SIGNING_SECRET: "s", SLACK_APP_TOKEN: "" }, { intake: { signingSecret: "s" } }],
  [{ SLACK_BOT_TOKEN: " xoxb-2\n" }, { access: { botToken: "xoxb-2" } }],
  [{ SLACK_CLIENT_ID: "1.2", PUBLIC_URL: "/" }, { access: { botToken: "xoxb-1" } }],
  [{ SLACK_API_URL: "http://127.0.0.1:1/api" }, { apiUrl: "http://127.0.0.1:1/api/" }],
  [{ DATABASE_URL: "sqlite:///var/b.db" }, { database: { path: "/var/b.db" } }],
  [{ DATABASE_URL: "postgresql://u@db/b" }, { database: { engine: "postgres" } }],
  [{ HTTPS_PROXY: "proxy:3128" }, { proxies: { httpProxy: "", httpsProxy: "http://proxy:3128" } }],
  [{ no_proxy: "a", NO_PROXY: "b" }, { proxies: { noProxy: "a" } }],
  [{ BUZZBINGO_DISABLE: "Buzz, meetings," }, { disabled: new Set(["buzz", "meetings"]) }],
  [
    { LOG_LEVEL: "WARN", HEALTH_PORT: "0" },
    { logLevel: "warn", healthPort: 0 },
  ],
])("%j", (environment, expected) => {
  expect(readConfig({ ...SOCKET, ...environment })).toMatchObject(expected);
});

test.each([
  ["SLACK_BOT_TOKEN", "xapp-secret"],
  ["SLACK_BOT_TOKEN", "xoxb-secret token"],
  ["SLACK_APP_TOKEN", "xoxb-secret"],
  ["SLACK_API_URL", "secret.example"],
  ["DATABASE_URL", "mysql://user:secret@db/b"],
  ["DATABASE_URL", "sqlite:"],
  ["HTTPS_PROXY", "ftp://user:secret@proxy"],
  ["HTTPS_PROXY", "http://user:secret%@proxy"],
  ["BUZZBINGO_DISABLE", "buzz,secret"],
  ["PORT", "70000"],
  ["HEALTH_PORT", "80a"],
  ["LOG_LEVEL", "loud"],
])("a wrong %s is named in one line that does not repeat it", (name, value) => {
  expect(() => readConfig({ ...SOCKET, [name]: value })).toThrow(
    new RegExp(`^${name} (?!.*secret).*$`),
  );
});

const INSTALLING = {
  SLACK_APP_TOKEN: "xapp-1",
  SLACK_CLIENT_ID: "1.2",
  SLACK_CLIENT_SECRET: "secret",
  PUBLIC_URL: "https://bingo.example.com",
  ENCRYPTION_KEY: "aB".repeat(32),
};

test.each([
  ["https://example.com/bingo/", "https://example.com/bingo"],
  ["https://example.com/slack/oauth_redirect", "https://example.com"],
  ["https://example.com/slack", "https://example.com/slack"],
  ["http://127.0.0.1:3000", "http://127.0.0.1:3000"],
  ["http://localhost/", "http://localhost"],
  ["http://[::1]:3000", "http://[::1]:3000"],
])("Add to Slack at %s needs no bot token", (PUBLIC_URL, publicUrl) => {
  expect(readConfig({ ...INSTALLING, PUBLIC_URL }).access).toMatchObject({ publicUrl });
});

test.each([
  ["SLACK_CLIENT_ID", ""],
  ["SLACK_CLIENT_SECRET", ""],
  ["PUBLIC_URL", ""],
  ["PUBLIC_URL", "secret.example.com"],
  ["PUBLIC_URL", "http://secret.example.com"],
  ["PUBLIC_URL", "http://127.0.0.1.secret.example.com"],
  ["PUBLIC_URL", "https://example.com/?secret"],
  ["ENCRYPTION_KEY", ""],
  ["ENCRYPTION_KEY", "secret".padEnd(64, "0")],
  ["ENCRYPTION_KEY", "a".repeat(63)],
  ["SLACK_BOT_TOKEN", "xoxb-secret"],
])("Add to Slack refuses %s=%s, and does not repeat it", (name, value) => {
  expect(() => readConfig({ ...INSTALLING, [name]: value })).toThrow(
    new RegExp(`^${name} (?!.*secret).*$`),
  );
});

test("any one Slack setting rules out the playground, and an empty one does not", () => {
  expect(hasSlackSettings({ SLACK_BOT_TOKEN: "", PORT: "1" })).toBe(false);
  expect(hasSlackSettings({ SLACK_SIGNING_SECRET: "s" })).toBe(true);
});
