import { posix } from "node:path";
import { expect, test } from "vitest";
import { read, sourcesIn } from "./support/sources.ts";

/** For each folder: the other folders, and the packages, that it may import. */
const MAY_IMPORT = {
  core: /^(core|seedrandom|croner|lru-cache|fastest-levenshtein|node:assert)$/,
  db: /^(db|kysely|better-sqlite3|pg|lru-cache|zod|node:.*)$/,
  jobs: /^(jobs|db|core|kysely|zod|node:crypto)$/,
  files:
    /^(files|core|@exodus\/bytes.*|papaparse|@plussub\/.*|saxes|fflate|numfmt|entities|zod|tsx.*|node:.*)$/,
  slack: /^(slack|core|files|@slack\/.*|pino|undici|p-limit|lru-cache|zod|node:.*)$/,
  runtime:
    /^(runtime|jobs|slack|db|files|core|@slack\/.*|entities|kysely|p-limit|lru-cache|zod|node:.*)$/,
  features:
    /^(features|runtime|jobs|slack|db|files|core|@slack\/.*|kysely|p-limit|lru-cache|zod|node:.*)$/,
  "fake-slack": /^(fake-slack|@slack\/types|entities|ws|yaml|zod|node:.*)$/,
  playground: /^(playground|fake-slack|@slack\/types|p-limit|ws|zod|react.*|node:.*)$/,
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

const IMPORTS = sourcesIn("src").flatMap((file) =>
  importsOf(file)
    .filter((target) => target.startsWith("src/"))
    .map((target) => [file.path, target]),
);

test("no feature imports another", () => {
  const featureOf = (path) => /^src\/features\/([^/]+)/.exec(path)?.[1];
  const crossings = IMPORTS.filter(
    ([from, to]) => featureOf(from) && featureOf(to) && featureOf(from) !== featureOf(to),
  );
  expect(crossings).toEqual([]);
});

test("a folder of bingo imports only those below it", () => {
  const folders = "/speech/words/play/settings/posts/round/chat/live/views/store".split("/");
  const rankOf = (path) => folders.indexOf(posix.dirname(path).split("/")[3] ?? "");
  const upwards = IMPORTS.filter(
    ([from, to]) =>
      to.startsWith("src/features/bingo/") &&
      from.startsWith("src/features/") &&
      (rankOf(from) < 0 || rankOf(to) < rankOf(from)),
  );
  expect(upwards).toEqual([]);
});

/** Strips the edges that cannot be part of a cycle. What is left is in one, or between two. */
function cyclesIn(edges) {
  const [starts, ends] = [0, 1].map((side) => new Set(edges.map((edge) => edge[side])));
  const left = edges.filter(([from, to]) => from !== to && ends.has(from) && starts.has(to));
  return left.length === edges.length
    ? [...new Set(left.map((edge) => edge.join(" > ")))]
    : cyclesIn(left);
}

test("the cycle check finds a cycle", () => {
  expect(cyclesIn(["ab", "bc", "cb", "cd"].map((edge) => [...edge]))).toEqual(["b > c", "c > b"]);
});

test("no files import each other, even through others", () => {
  expect(cyclesIn(IMPORTS)).toEqual([]);
});

test.each([2, 3, 4, 5])("no folders import each other, %i levels deep", (depth) => {
  // A folder's own files count as one more folder beside its subfolders.
  const folderOf = (path) => posix.dirname(path).split("/").slice(0, depth).join("/");
  expect(cyclesIn(IMPORTS.map((edge) => edge.map(folderOf)))).toEqual([]);
});

test("the library loads neither Bolt nor a database", () => {
  const reached = new Set(["src/index.ts"]);
  for (const path of reached) {
    if (path.startsWith("src/"))
      for (const target of importsOf({ path, text: read(path) })) reached.add(target);
  }
  expect(reached).toContain("src/core/bingo/lines.ts");
  expect([...reached].filter((path) => /slack|src\/db|kysely|sqlite|^pg/.test(path))).toEqual([]);
});

test("the core reads no clock", () => {
  const readers = sourcesIn("src/core").filter(({ text }) => /Date\.now|new Date\(\)/.test(text));
  expect(readers.map(({ path }) => path)).toEqual([]);
});

test("no view asks Slack to interpret text", () => {
  const markup = ["slack", "runtime", "features"]
    .flatMap((folder) => sourcesIn(`src/${folder}`))
    .filter(({ text }) => /type: "(mrkdwn|markdown)"/.test(text));
  expect(markup.map(({ path }) => path)).toEqual([]);
});

/** The lines of a folder's files that match. Imports have their own rule. */
function linesMatching(folder, pattern) {
  return sourcesIn(`src/${folder}`).flatMap(({ path, text }) =>
    text
      .split("\n")
      .filter((line) => pattern.test(line) && !/ from "/.test(line))
      .map((line) => `${path}: ${line.trim()}`),
  );
}

test.each(["runtime", "jobs"])("src/%s names no feature", (folder) => {
  const feature = /(?<!buzz)bingo|buzz(?!bingo)|blooper|shakespeare|meeting/i;
  expect(linesMatching(folder, feature)).toEqual([]);
});

test("src/runtime and src/jobs import nothing of a feature's rules", () => {
  const strays = IMPORTS.filter(
    ([from, to]) => /^src\/(runtime|jobs)\//.test(from) && /bingo|buzz|blooper|hearing/.test(to),
  );
  expect(strays).toEqual([]);
});

test("the core knows none of Slack's markup", () => {
  // It looks for a mention or an entity, or for a pattern that matches `<…>`.
  const markup = /<[@#]|<!(?:here|channel)|<\[[@#!]|<\[\^<>|&(?:amp|lt|gt);/;
  expect(linesMatching("core", markup)).toEqual([]);
});
