import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { Readable, Writable } from "node:stream";
import { format } from "node:util";
import { expect, onTestFinished, vi } from "vitest";
import { runCli } from "../../src/cli/commands.ts";
import { BUILD } from "./build.ts";
import { scratchFolder } from "./database.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

/** Like `run`, but starts a process. It is for what only a process has: signals, a pid, its end. */
export function launch(args, env = {}, cwd = scratchFolder()) {
  const child = spawn(process.execPath, [join(BUILD, "cli/main.js"), ...args], { env, cwd });
  onTestFinished(() => child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].on("data", (chunk) => {
      output[stream] += chunk;
    });
  }
  return { child, output, ended: once(child, "close").then(([status]) => ({ status, ...output })) };
}

/**
 * Runs `buzzbingo` in this process, with only these variables and in a folder of its own. It borrows
 * the process's variables, folder and streams, so two must never run at once.
 */
export async function run(args, env = {}, cwd = scratchFolder(), input = "") {
  const output = { stdout: "", stderr: "" };
  const spies = [
    vi.spyOn(process, "stdin", "get").mockReturnValue(Readable.from([Buffer.from(input)])),
  ];
  for (const [name, method] of [
    ["stdout", "log"],
    ["stderr", "error"],
  ]) {
    const stream = new Writable({
      write(chunk, _, done) {
        output[name] += chunk;
        done();
      },
    });
    spies.push(
      vi.spyOn(process, name, "get").mockReturnValue(stream),
      vi
        .spyOn(console, method)
        .mockImplementation((...parts) => stream.write(`${format(...parts)}\n`)),
    );
  }
  const before = { env: process.env, cwd: process.cwd() };
  const listeners = SIGNALS.flatMap((signal) => process.listeners(signal));
  process.env = { ...env };
  process.chdir(cwd);
  try {
    return { status: await runCli(args), ...output };
  } finally {
    process.env = before.env;
    process.chdir(before.cwd);
    for (const spy of spies) spy.mockRestore();
    for (const signal of SIGNALS) {
      for (const listener of process.listeners(signal))
        if (!listeners.includes(listener)) process.off(signal, listener);
    }
  }
}

export const oneLine = (pattern) =>
  expect.stringMatching(new RegExp(`^buzzbingo: ${pattern}.*\n$`));
