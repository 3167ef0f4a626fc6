import { posix } from "node:path";
import { expect, test } from "vitest";
import { read, sourcesIn } from "./support/sources.ts";

/** For each folder: the other folders, and the packages, that it may import. */
const MAY_IMPORT = {
  core: /^(core|seedrandom|croner|lru-cache|fastest-levenshtein|node:assert)$/,
  store: /^(store|core|kysely|better-sqlite3|pg|lru-cache|node:.*)$/,
  app: /^(app|core|store|lru-cache|node:crypto)$/,
  files: /^(files|core|iconv-lite|zod|tsx.*|node:.*)$/,
  slack: /^(slack|features|app|core|files|@slack\/.*|pino|lru-cache|node:.*)$/,
  "fake-slack": /^(fake-slack|@slack\/types|ws|yaml|zod|node:.*)$/,
  playground: /^(playground|fake-slack|@slack\/types|zod|react.*|node:.*)$/,
};

function importsOf({ path, text }) {
  return [...text.matchAll(/(?:from |import\(|^import )"([^" ]+)"/gm)].map(([, target]) =>
    target.startsWith(".") ? posix.join(path, "..", target) : target,
  );
}

test.each(Object.entries(MAY_IMPORT))("src/%s keeps the import rule", (folder, allowed) => {
  const strays = sourcesIn(`src/${folder}`).flatMap((file) =>
    importsOf(file)
      .filter((target) => !allowed.test(target.replace(/^src\/([^/]+).*/, "$1")))
      .map((target) => `${file.path} imports ${target}`),
  );
  expect(strays).toEqual([]);
});

test("the library loads neither Bolt nor a database", () => {
  const reached = new Set(["src/index.ts"]);
  for (const path of reached) {
    if (path.startsWith("src/"))
      for (const target of importsOf({ path, text: read(path) })) reached.add(target);
  }
  expect(reached).toContain("src/core/bingo/lines.ts");
  expect([...reached].filter((path) => /slack|store|kysely|sqlite|^pg/.test(path))).toEqual([]);
});

test("the core reads no clock", () => {
  const readers = sourcesIn("src/core").filter(({ text }) => /Date\.now|new Date\(\)/.test(text));
  expect(readers.map(({ path }) => path)).toEqual([]);
});

test("no view asks Slack to interpret text", () => {
  const markup = sourcesIn("src/slack").filter(({ text }) =>
    /type: "(mrkdwn|markdown)"/.test(text),
  );
  expect(markup.map(({ path }) => path)).toEqual([]);
});
