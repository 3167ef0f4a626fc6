import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { launch } from "../support/cli.ts";
import { scratchFolder } from "../support/database.ts";

test("with no Slack setting, start prints the playground's one URL, and keeps nothing", async () => {
  const folder = scratchFolder();
  const { child, output, ended } = launch(["start", "--or-playground"], { PORT: "0" }, folder);
  await expect.poll(() => output.stdout).toContain("http");
  expect(output.stdout.match(/http\S+/g)).toEqual([
    expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+/),
  ]);
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ status: 0, stderr: "" });
  expect(existsSync(join(folder, "data"))).toBe(false);
});
