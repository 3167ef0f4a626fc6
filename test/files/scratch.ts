import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

/** A function that saves a file and gives its path, in a folder that goes when the tests end. */
export function scratchFiles() {
  const folder = mkdtempSync(join(tmpdir(), "buzzbingo-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (name, content) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
}
