import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FEATURES } from "../src/app/app.ts";
import { VARIABLES } from "../src/app/config.ts";
import { listCommands, usagesOf } from "../src/runtime/commands.ts";
import { RETENTION_DAYS } from "../src/runtime/retention.ts";
import { ROOT, read, sourcesIn } from "./support/sources.ts";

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

test("the privacy page has a row for every table", () => {
  const tables = read("src/db/schema.ts").match(/(?<=^ {2})\w+(?=: Row &)/gm);
  const listed = rowsOf("docs/privacy.md").flatMap(([first]) => first.match(/(?<=`)\w+/g) ?? []);
  expect(listed.sort()).toEqual(tables.sort());
});

test("the privacy page gives the periods that pruning keeps to", () => {
  const kept = (table) =>
    rowsOf("docs/privacy.md")
      .find(([first]) => first.includes(`\`${table}\``))
      .at(-1);
  expect(kept("rounds")).toContain(`${RETENTION_DAYS.rounds} days`);
  expect(kept("word_lists")).toContain(`${RETENTION_DAYS.lists} days`);
  expect(kept("previews")).toContain(`${RETENTION_DAYS.requests} day`);
  expect(kept("outbox")).toContain(`${RETENTION_DAYS.parked} days`);
  expect(read("docs/privacy.md")).toContain(`erased after ${RETENTION_DAYS.uninstalled} days`);
});

test("the operating page names every gauge, and only lines that the bot logs", () => {
  const page = read("docs/operating.md");
  const gauges = read("src/runtime/health-routes.ts").match(/(?<=^ +\[")\w+/gm);
  expect(gauges.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);

  const source = sourcesIn("src").map(({ text }) => text);
  const [, logs] = /^### Logs$(.+?)^#/ms.exec(page);
  const lines = logs.match(/(?<=(?:^\| |`, )`)[^`]+ [^`]+/gm);
  expect(lines.filter((line) => !source.some((text) => text.includes(line)))).toEqual([]);
});

test("the changelog has a section for this version", () => {
  expect(read("CHANGELOG.md")).toContain(`\n## ${JSON.parse(read("package.json")).version}\n`);
});

test("the README links every page and the changelog", () => {
  const readme = read("README.md");
  expect([...PAGES, "CHANGELOG.md"].filter((page) => !readme.includes(`(${page})`))).toEqual([]);
});

const withoutCode = (page) => read(page).replace(/^ *```.*?```/gms, "");

/** The anchors that GitHub makes of a page's headings. */
function anchorsOf(page) {
  return withoutCode(page)
    .match(/(?<=^#+ ).+/gm)
    .map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, "")
        .replaceAll(" ", "-"),
    );
}

/** `target` is a path from the project's root, with or without an anchor. */
function isDead(target) {
  const [path, anchor] = target.split("#");
  return !existsSync(join(ROOT, path)) || (anchor && !anchorsOf(path).includes(anchor));
}

test.each(["README.md", "CHANGELOG.md", ...PAGES])("%s has no dead link or anchor", (page) => {
  const links = withoutCode(page).match(/(?<=\]\()(?!https?:)[^)]+/g) ?? [];
  const targetOf = (link) => (link.startsWith("#") ? page + link : join(page, "..", link));
  expect(links.filter((link) => isDead(targetOf(link)))).toEqual([]);
});

test("every page that the code names exists", () => {
  const inFolders = ["src", "test", "bench", "scripts", ".ci", ".slack"].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(folder, name)),
  );
  const files = [...inFolders, "Dockerfile", "compose.yaml", "manifest.yml", ".env.example"];
  const dead = files
    .filter((file) => statSync(join(ROOT, file)).isFile())
    .flatMap((file) =>
      (read(file).match(/(?<![\w/])docs\/[\w-]+\.\w+(#[\w-]+)?/g) ?? [])
        .filter(isDead)
        .map((target) => `${file}: ${target}`),
    );
  expect(dead).toEqual([]);
});
