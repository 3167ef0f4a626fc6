// The built bot, with counters. It is JavaScript so that no compiler adds threads or memory to it.
import { createHook } from "node:async_hooks";
import { readdirSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { startBot } from "../../dist/app.js";
import { readConfig } from "../../dist/config.js";
import { createLog } from "../../dist/slack/log.js";

const timers = new Set();
createHook({
  init: (id, type) => type === "Timeout" && timers.add(id),
  destroy: (id) => timers.delete(id),
}).enable();

let queries = 0;
const statement = Object.getPrototypeOf(new Sqlite().prepare("select 1"));
for (const method of ["all", "run"]) {
  const original = statement[method];
  statement[method] = function (...values) {
    queries += 1;
    return original.apply(this, values);
  };
}

const { port } = await startBot(readConfig(process.env), createLog("error"));
process.send(port);
process.on("disconnect", () => process.exit());
process.on("message", async () => {
  queries = 0;
  const before = process.cpuUsage();
  await setTimeout(10_000);
  const { user, system } = process.cpuUsage(before);
  globalThis.gc();
  const { heapUsed, rss } = process.memoryUsage();
  process.send({
    timers: timers.size,
    threads: readdirSync("/proc/self/task").length,
    queries,
    "CPU ms": Math.round((user + system) / 1_000),
    "heap MiB": Math.round(heapUsed / 2 ** 20),
    "resident MiB": Math.round(rss / 2 ** 20),
  });
});
