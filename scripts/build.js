// Builds in a new folder, which replaces dist/ only if every step has passed.
import { spawnSync } from "node:child_process";
import { chmodSync, renameSync, rmSync } from "node:fs";

const NEXT = "dist.next";
const PAGE = ["main.tsx", "style.css", "index.html"].map((name) => `src/playground/page/${name}`);
const BUNDLE = "--bundle --minify --format=esm --loader:.html=copy --log-level=warning";

const remove = (folder) => rmSync(folder, { recursive: true, force: true });

function run(command) {
  if (spawnSync(command, { shell: true, stdio: "inherit" }).status === 0) return;
  remove(NEXT);
  console.error("The build failed, and dist/ is unchanged. If a tool is missing, run npm install.");
  process.exit(1);
}

remove(NEXT);
run(`tsc --outDir ${NEXT}`);
run(`esbuild ${PAGE.join(" ")} ${BUNDLE} --outdir=${NEXT}/playground/page`);
chmodSync(`${NEXT}/cli/main.js`, 0o755);
remove("dist");
renameSync(NEXT, "dist");
