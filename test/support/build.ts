import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { ROOT } from "./sources.ts";

/**
 * The source as JavaScript, for the tests that start a thread or a process. With a loader for
 * TypeScript, each such start takes three to five times as long.
 */
export const BUILD = join(ROOT, ".test-build");

function compile() {
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  const options = ["--noCheck", "--declaration", "false", "--outDir", BUILD];
  execFileSync(process.execPath, [tsc, ...options], { cwd: ROOT, stdio: "inherit" });
}

export default function setup(project) {
  compile();
  project.onTestsRerun(compile);
}
