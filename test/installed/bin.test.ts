// Run by .ci/check-tarball, on a copy that was installed without the development dependencies.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../support/database.ts";
import { openOffice, textOf } from "../support/office.ts";

/** Resolves to the first thing that the command prints. */
async function launch(command, env) {
  const child = spawn(process.env.BUZZBINGO_BIN, [command], {
    cwd: scratchFolder(),
    env: { PATH: process.env.PATH, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(child, "exit");
  onTestFinished(() => child.kill() && exit);
  return String(await Promise.race([once(child.stdout, "data"), exit]));
}

test("start deals a card and analyses a file", async () => {
  const office = await openOffice({ start: false });
  const { ada, channel } = office;
  expect(await launch("start", office.environment)).toContain("Buzzbingo is running");
  expect((await office.card(ada)).terms).toHaveLength(16);
  const share = await ada.post(channel, "", {
    files: [{ name: "a.txt", content: "AC Milan\nAC Melon\n" }],
  });
  await office.run(ada, "/blooper");
  await expect.poll(() => textOf(channel.replies(share.ts))).toContain("_C M_l_n");
});

test("playground serves its page", async () => {
  const [url] = /http\S+/.exec(await launch("playground", { PORT: "0" }));
  for (const path of ["/", "/main.js", "/style.css"]) {
    expect((await fetch(new URL(path, url))).status).toBe(200);
  }
});
