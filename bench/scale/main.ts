// The built bot under loads that could stall it, while a bystander types /buzz. See docs/measurements.md.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { BUILT_BOT, quantile, Rig, whole } from "../bot/rig.ts";
import { loadChat } from "../bot/workload.ts";
import { postgresDatabase, sqliteDatabase } from "../chaos/database.ts";
import { LOADS, type Load } from "./loads.ts";

const { values } = parseArgs({
  options: { chat: { type: "string" }, only: { type: "string" }, database: { type: "string" } },
});
const chat = loadChat(values.chat);
const serverUrl = process.env.TEST_POSTGRES_URL;

/** Runs `work`, and meanwhile asks for a phrase twenty times a second. */
async function watch(rig: Rig, work: () => Promise<string>): Promise<string> {
  const bystander = rig.slack.addUser("bystander");
  await rig.ask(bystander, "/buzz");
  await rig.usage();
  const times: number[] = [];
  let isDone = false;
  const ask = async (): Promise<void> => {
    while (!isDone) {
      const start = performance.now();
      await rig.ask(bystander, "/buzz");
      times.push(performance.now() - start);
      await setTimeout(50);
    }
  };
  const finished = work().finally(() => {
    isDone = true;
  });
  const [result] = await Promise.all([finished, ask()]);
  const { stallMs } = await rig.usage();
  return `longest stall ${whole(stallMs)} ms; /buzz p99 ${whole(quantile(times, 0.99))} ms of ${times.length}; ${result}`;
}

async function run(load: Load, engine: string): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "buzzbingo-scale-"));
  const database =
    engine === "sqlite" ? sqliteDatabase(folder) : await postgresDatabase(serverUrl ?? "");
  const rig = await Rig.start({
    app: BUILT_BOT,
    people: load.people,
    chat,
    databaseUrl: database.url,
  });
  try {
    const report = (line: string): void => console.log(`  ${line}`);
    console.log(`${load.title} (${engine})`);
    await load.run({
      rig,
      database,
      chat,
      report,
      measure: async (work) => report(await watch(rig, work)),
    });
  } finally {
    await rig.stop();
    await database.close();
    rmSync(folder, { recursive: true });
  }
}

for (const engine of values.database
  ? [values.database]
  : ["sqlite", ...(serverUrl ? ["postgres"] : [])]) {
  for (const [name, load] of Object.entries(LOADS)) {
    if ((values.only?.split(",").includes(name) ?? true) && (load.engine ?? engine) === engine)
      await run(load, engine);
  }
}
