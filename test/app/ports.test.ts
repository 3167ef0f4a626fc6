import { expect, test } from "vitest";
import { takePort } from "../support/ports.ts";
import { startTestBot } from "../support/test-bot.ts";

async function get(port, path, method = "GET") {
  const response = await fetch(`http://127.0.0.1:${port}${path}`, { method });
  return [response.status, await response.text()];
}

test("with a port of its own, health is there in full and PORT has only /livez", async () => {
  const { port, healthPort } = (await startTestBot({ transport: "http" })).replica;
  expect(await get(port, "/livez?from=host")).toEqual([200, '{"ok":true}']);
  expect(await get(port, "/livez", "HEAD")).toEqual([200, ""]);
  expect(await get(port, "/healthz")).toEqual([404, ""]);
  expect(await get(port, "/metrics")).toEqual([404, ""]);
  expect(await get(healthPort, "/slack/events", "POST")).toEqual([404, ""]);
  expect(await get(healthPort, "/healthz")).toEqual([200, expect.stringContaining('"http":"up"')]);
  const [, metrics] = await get(healthPort, "/metrics");
  expect(metrics).toMatch(/^(# HELP (\w+) .+\n# TYPE \2 gauge\n\2 -?\d+\n)+$/);
  expect(metrics).toContain("\nbuzzbingo_healthy 1\n");
});

test("one port serves Slack and health, and says only up or down", async () => {
  const bot = await startTestBot({ transport: "http", start: false });
  const { port, free } = await takePort();
  Object.assign(bot.environment, { PORT: port, HEALTH_PORT: port });
  await expect(bot.startReplica()).rejects.toThrow(`PORT ${port} is in use`);
  await free();
  await bot.startReplica();
  expect(await bot.ask(bot.ada, "/buzz 257")).toContain("systematized");
  expect(await get(port, "/healthz")).toEqual([200, '{"ok":true}']);
  expect(await get(port, "/metrics")).toEqual([404, ""]);

  await bot.sql.schema.dropTable("probes").execute();
  expect(await get(port, "/healthz")).toEqual([503, '{"ok":false}']);
  expect(await get(port, "/livez")).toEqual([200, '{"ok":true}']);
});

test("Socket Mode leaves PORT closed", async () => {
  expect((await startTestBot()).replica.port).toBeUndefined();
});
