import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { type Browser, chromium } from "playwright-core";

const BIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const NAMES = ["chromium", "chromium-browser", "google-chrome"];

export function launchChromium(): Promise<Browser> {
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!executablePath) throw new Error(`Install Chromium: none of ${NAMES.join(", ")} is on PATH.`);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Runs the built `buzzbingo playground` on a free port. */
export async function launchPlayground(): Promise<{ url: string; stop(): Promise<unknown> }> {
  if (!existsSync(BIN)) throw new Error("Run `npm run build` first.");
  const child = spawn(process.execPath, [BIN, "playground"], {
    env: { ...process.env, HOST: "127.0.0.1", PORT: "0" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const stop = (): Promise<unknown> => {
    child.kill();
    return exited;
  };
  for await (const line of createInterface(child.stdout)) {
    const url = /http:\/\/\S+/.exec(line)?.[0];
    if (!url) continue;
    child.stdout.pipe(process.stderr);
    return { url, stop };
  }
  throw new Error("The playground ended without printing its URL.");
}
