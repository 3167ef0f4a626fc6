import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FEATURES } from "../src/app/app.ts";
import { VARIABLES } from "../src/app/config.ts";
import { listCommands, usagesOf } from "../src/runtime/commands.ts";
import { RETENTION_DAYS } from "../src/runtime/retention.ts";
import { ROOT, read } from "./support/sources.ts";

const PAGES = readdirSync(join(ROOT, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

/** The cells of every table row in a page. */
function rowsOf(page) {
  return read(page)
    .split("\n")
    .filter((line) => line.startsWith("|"))
    .map((line) =>
      line
        .split(/(?<!\\)\|/)
        .slice(1, -1)
        .map((cell) => cell.trim().replace(/\\(.)/g, "$1")),
    );
}

test("the commands page is the command table, word for word", () => {
  const table = listCommands(FEATURES)
    .flatMap((command) => usagesOf(command))
    .map(({ usage, summary }) => [`\`${usage}\``, summary]);
  expect(rowsOf("docs/commands.md").filter(([first]) => /^`[/@]/.test(first))).toEqual(table);
});

test.each(["docs/setup.md", ".env.example"])("%s names every variable", (page) => {
  expect(VARIABLES.filter((name) => !read(page).includes(name))).toEqual([]);
});

test("the privacy page gives the periods that pruning keeps to", () => {
  const kept = (what) =>
    rowsOf("docs/privacy.md")
      .find(([first]) => first.startsWith(what))
      .at(-1);
  expect(kept("Sightings")).toContain(`${RETENTION_DAYS.rounds} days`);
  expect(kept("Word lists")).toContain(`${RETENTION_DAYS.lists} days`);
  expect(kept("Phrase previews")).toContain(`${RETENTION_DAYS.requests} day`);
  expect(kept("The outbox")).toContain(`${RETENTION_DAYS.parked} days`);
});

test("the README links every page, and no link is dead", () => {
  expect(PAGES.filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
  for (const page of ["README.md", ...PAGES]) {
    const targets = [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(
      ([, target]) => target,
    );
    expect(
      targets.filter((target) => !existsSync(join(ROOT, page, "..", target))),
      page,
    ).toEqual([]);
  }
});
