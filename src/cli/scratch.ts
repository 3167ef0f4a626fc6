// A backup and a restore write their file in a scratch folder, so that one which is cut short does
// not look whole.

import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { describeError } from "../slack/log.ts";

const PREFIX = ".buzzbingo-backup-";
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];
const WHOLE = { recursive: true, force: true };

/** `work` gets the path of a file that is not there yet. It will hold people's data, so it must not stay. */
export async function withScratchFile<T>(
  parent: string,
  work: (path: string) => Promise<T>,
): Promise<T> {
  // A process that was killed has left its folder behind. That may be another user's.
  for (const name of readdirSync(parent).filter((one) => one.startsWith(PREFIX))) {
    const pid = Number.parseInt(name.slice(PREFIX.length), 10);
    if (!isRunning(pid)) await rm(join(parent, name), WHOLE).catch(() => {});
  }
  const folder = join(parent, `${PREFIX}${process.pid}-${randomUUID()}`);
  const cleanUp = (signal?: string): void => {
    rmSync(folder, WHOLE);
    for (const one of SIGNALS) process.off(one, cleanUp);
    if (signal) process.kill(process.pid, signal);
  };
  for (const one of SIGNALS) process.on(one, cleanUp);
  try {
    mkdirSync(folder, { mode: 0o700 });
    return await work(join(folder, "scratch"));
  } finally {
    cleanUp();
  }
}

function isRunning(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return describeError(error).code === "EPERM";
  }
}

/** The time, for a file's name. */
export function timestamp(): string {
  return new Date().toISOString().replace(/:|\.\d+/g, "");
}
