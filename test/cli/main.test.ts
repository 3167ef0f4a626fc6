import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { launch, oneLine, run } from "../support/cli.ts";
import { scratchFolder } from "../support/database.ts";
import { ROOT, read } from "../support/sources.ts";
import { startTestBot } from "../support/test-bot.ts";

/** Nothing listens here, so a run that should not reach Slack cannot. */
const NOWHERE = { SLACK_API_URL: "http://127.0.0.1:9/api/" };

test("--version and --help answer on standard output", async () => {
  expect(await run(["--version"])).toMatchObject({
    status: 0,
    stdout: `${JSON.parse(read("package.json")).version}\n`,
  });
  expect(await run(["--help"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("playground"),
  });
  expect(await run(["start", "-h"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("SLACK_BOT_TOKEN"),
  });
});

test.each([
  [["doctr"], ".*Did you mean doctor"],
  [["manifest", "--nope"], "Unknown option '--nope'. See buzzbingo manifest --help"],
  [["manifest", "--url", "bingo.example.com"], "--url must be"],
])("%j is a usage error", async (args, message) => {
  expect(await run(args)).toEqual({ status: 2, stdout: "", stderr: oneLine(message) });
});

test("the process ends with the command's status", async () => {
  expect(await launch(["doctr"]).ended).toEqual({
    status: 2,
    stdout: "",
    stderr: oneLine("there is no"),
  });
});

test("manifest prints YAML whose link holds the same manifest", async () => {
  const { stdout } = await run(["manifest", "--url", "https://bingo.example.com/"]);
  const manifest = parse(stdout);
  const url = "https://bingo.example.com/slack/events";
  expect(manifest.settings).toMatchObject({
    socket_mode_enabled: false,
    event_subscriptions: { request_url: url },
    interactivity: { request_url: url },
  });
  expect(manifest.features.slash_commands.map((command) => command.url)).toEqual([url, url, url]);
  expect(
    parse(new URL(/https:..api.slack\S+/.exec(stdout)[0]).searchParams.get("manifest_yaml")),
  ).toEqual(manifest);
  expect(parse((await run(["manifest"])).stdout)).toEqual(parse(read("manifest.yml")));
});

describe("start", () => {
  test.each([
    [{ SLACK_APP_TOKEN: "xapp-1" }, "SLACK_BOT_TOKEN is not set"],
    [{ SLACK_BOT_TOKEN: "xoxb-1" }, "SLACK_APP_TOKEN is not set.*SLACK_SIGNING_SECRET"],
  ])("with only %j it fails rather than fall back to the playground", async (env, message) => {
    const result = await run(["start", "--or-playground"], { ...NOWHERE, ...env });
    expect(result).toEqual({ status: 1, stdout: "", stderr: oneLine(message) });
  });

  test.each([
    ["SLACK_BOT_TOKEN", "xoxb-wrong"],
    ["SLACK_APP_TOKEN", "xapp-wrong"],
    ["DATABASE_URL", "sqlite:."],
  ])("names a %s that does not work", async (name, value) => {
    const bot = await startTestBot({ start: false, allowRefusals: ["invalid_auth"] });
    expect(await run(["start"], { ...bot.environment, [name]: value })).toMatchObject({
      status: 1,
      stderr: oneLine(name),
    });
  });

  test.each([
    ["a folder", (path) => mkdirSync(path), "EISDIR"],
    ["a link to nothing", (path) => symlinkSync("secrets", path), "ENOENT"],
  ])("a .env that is %s is an error, and opens no playground", async (_, make, code) => {
    const folder = scratchFolder();
    make(join(folder, ".env"));
    expect(await run(["start", "--or-playground"], { PORT: "0" }, folder)).toEqual({
      status: 1,
      stdout: "",
      stderr: oneLine(`.env cannot be read .${code}`),
    });
  });
});

describe("doctor", () => {
  test("passes a good set-up, and makes no database", async () => {
    const { environment } = await startTestBot({ start: false, engine: "sqlite" });
    expect(await run(["doctor"], environment)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("Everything is in order"),
    });
    expect(existsSync(environment.DATABASE_URL.slice("sqlite:".length))).toBe(false);
  });

  test("tries HOST, if the bot would listen on it", async () => {
    const { environment } = await startTestBot({ start: false, engine: "sqlite" });
    const doctor = (more) => run(["doctor"], { ...environment, HOST: "bingo.invalid", ...more });
    expect(await doctor({ HEALTH_PORT: "0" })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("FIX  HOST is not an address to listen on"),
    });
    expect(await doctor({ HEALTH_PORT: "" })).toMatchObject({ status: 0 });
  });

  test("names every fix in one run", async () => {
    const manifest = read("manifest.yml").replace(/ *- (files:read|file_deleted)\n/g, "");
    const { environment } = await startTestBot({
      start: false,
      manifest,
      allowRefusals: ["invalid_auth"],
    });
    const wrong = {
      SLACK_APP_TOKEN: "xapp-wrong",
      DATABASE_URL: `sqlite:${join(ROOT, "package.json/b.db")}`,
      PORT: "x",
    };
    const { status, stdout } = await run(["doctor"], { ...environment, ...wrong });
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /FIX {2}SLACK_BOT_TOKEN lacks files:read.*reinstall.*\nFIX {2}SLACK_APP_TOKEN.*\nFIX {2}DATABASE_URL.*\nFIX {2}PORT/,
    );
    expect(stdout).not.toContain(environment.SLACK_BOT_TOKEN);
  });
});
