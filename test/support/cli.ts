import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { BUILD } from "./build.ts";
import { scratchFolder } from "./database.ts";

/** Starts `buzzbingo` with only these variables, in a folder of its own. */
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

export const run = (...how) => launch(...how).ended;
export const oneLine = (pattern) =>
  expect.stringMatching(new RegExp(`^buzzbingo: ${pattern}.*\n$`));
