import { expect, test } from "vitest";
import { parse } from "yaml";
import { FEATURES } from "../src/app/app.ts";
import { listCommands } from "../src/runtime/commands.ts";
import { scopesOf } from "../src/runtime/switches.ts";
import { ACCESS_EVENTS } from "../src/runtime/workspaces.ts";
import { read, sourcesIn } from "./support/sources.ts";

const manifest = parse(read("manifest.yml"));
const events = manifest.settings.event_subscriptions.bot_events;
const source = ["slack", "runtime", "features"]
  .flatMap((folder) => sourcesIn(`src/${folder}`))
  .map(({ text }) => text)
  .join("\n");

/** What Slack requires for each method that the bot calls, where it calls it. */
const SCOPES = {
  "auth.test": [],
  "bots.info": ["users:read"],
  "chat.delete": ["chat:write"],
  "chat.postEphemeral": ["chat:write"],
  "chat.postMessage": ["chat:write"],
  "chat.update": ["chat:write"],
  "conversations.history": ["channels:history", "groups:history", "im:history"],
  "conversations.info": ["channels:read", "groups:read"],
  "conversations.members": ["channels:read", "groups:read"],
  "conversations.open": ["im:write"],
  "conversations.replies": ["channels:history", "groups:history"],
  "files.completeUploadExternal": ["files:write"],
  "files.delete": ["files:write"],
  "files.getUploadURLExternal": ["files:write"],
  "files.info": ["files:read"],
  "files.list": ["files:read"],
  "reactions.add": ["reactions:write"],
  "users.info": ["users:read"],
  "users.list": ["users:read"],
  "views.open": [],
  "views.publish": [],
};

test("it asks for exactly the scopes of the methods that the code calls", () => {
  const called = [...source.matchAll(/\bapi\.(\w+)\s*\.(\w+)\(/g)].map(
    ([, family, name]) => `${family}.${name}`,
  );
  expect(new Set(called)).toEqual(new Set(Object.keys(SCOPES)));
  expect(new Set(manifest.oauth_config.scopes.bot)).toEqual(
    new Set(["commands", ...Object.values(SCOPES).flat()]),
  );
});

test("it subscribes to exactly the events that the code listens to", () => {
  const listeners = [ACCESS_EVENTS, ...FEATURES.map((feature) => feature.events ?? {})];
  // Slack sends this notice to every app.
  expect(new Set(["app_rate_limited", ...events.map((name) => name.split(".")[0])])).toEqual(
    new Set(["message", ...listeners.flatMap(Object.keys)]),
  );
});

test("the features declare exactly these scopes", () => {
  expect(scopesOf(FEATURES, new Set())).toEqual(manifest.oauth_config.scopes.bot);
});

test("it declares the commands of the table", () => {
  expect(manifest.features.slash_commands.map(({ command }) => command)).toEqual(
    listCommands(FEATURES).map(({ name }) => name),
  );
});
