import { PassThrough, Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { afterEach, expect, test, vi } from "vitest";
import { run } from "../../src/cli/blooper.ts";
import { scratchFiles } from "../files/scratch.ts";
import { launch } from "../support/cli.ts";

const save = scratchFiles();
const GUESSES = "owl\nAC Milan\nAC Melon\n";
const path = save("guesses.txt", GUESSES);

afterEach(() => vi.restoreAllMocks());

async function blooper(args, input = "") {
  const stdin = Object.assign(Readable.from([Buffer.from(input)]), { isTTY: input === "" });
  const stdout = new PassThrough();
  vi.spyOn(process, "stdin", "get").mockReturnValue(stdin);
  vi.spyOn(process, "stdout", "get").mockReturnValue(stdout);
  const printed = text(stdout);
  expect(await run(args)).toBe(0);
  stdout.end();
  return printed;
}

test("prints the largest groups first, then the counts", async () => {
  expect(await blooper([path])).toBe(
    "_C M_l_n  (2)\n  AC Melon\n  AC Milan\n\n_wl  (1)\n  owl\n\n3 lines, 2 patterns, 2 groups\n",
  );
});

test.each([[[path]], [["-"]], [[]]])("--json with %j prints sorted sentences", async (file) => {
  const printed = await blooper([...file, "--occurrences", "2", "--json"], GUESSES);
  expect(JSON.parse(printed)).toEqual({ "_C M_l_n": ["AC Melon", "AC Milan"] });
});

test("no groups is an answer, not an error", async () => {
  expect(await blooper([path, "length=99", "--json"])).toBe("{}\n");
  expect(await blooper([path, "length=99"])).toBe("3 lines, 2 patterns, 0 groups\n");
});

test("a line that names a property of every object is a line like any other", async () => {
  const printed = await blooper(["--json"], "__proto__\n");
  expect(Object.entries(JSON.parse(printed))).toEqual([["__pr_t___", ["__proto__"]]]);
});

test("counts exact duplicates", async () => {
  expect(await blooper(["--ignore", "case"], "bat\nBit\nbat\n")).toBe(
    "b_t  (2)\n  Bit\n  bat  (2 times)\n\n3 lines, 1 pattern, 1 group, 1 exact duplicate\n",
  );
  expect(await blooper(["--csv"], "bat\nowl\nbat\n")).toContain('b_t,1,bat,"1; 3",2\r\n');
});

test("input that is not UTF-8 needs its encoding", async () => {
  const input = Buffer.from("caf\xe9", "latin1");
  await expect(blooper([], input)).rejects.toThrow("add encoding=windows-1252");
  const printed = await blooper(["--json", "encoding=windows-1252"], input);
  expect(JSON.parse(printed)).toEqual({ c_fé: ["café"] });
});

test("says which column it read", async () => {
  const printed = await blooper(["--column", "Final guess"], "who,Final guess\nAl,owl\n");
  expect(printed).toContain('1 group (column 2 "Final guess", header row skipped)');
});

test("spells out terminal controls", async () => {
  expect(await blooper([], "\x1b[2Jb\u009bc\u202ed\n")).toContain("\\u001b[2Jb\\u009bc\\u202ed\n");
});

test("stops quietly when its reader has gone", async () => {
  const { child, ended } = launch(["blooper", path]);
  child.stdout.destroy();
  expect(await ended).toMatchObject({ status: 0, stderr: "" });
});

test.each([
  [[], 2, "Name a file, or pipe text in"],
  [[path, path], 2, "Name one file, not 2"],
  [[path, "--lenght", "3"], 2, "Did you mean length?"],
  [[path, "--length", "x"], 2, "takes a whole number"],
  [["missing.txt"], 1, "missing.txt: There is no such file"],
  [[save("two.csv", "guess,answer,\x1bc\na,b\n")], 1, '1 "guess", 2 "answer", 3 " c"'],
])("failure %# has its exit status and cause", async (args, exitCode, message) => {
  const failure = { exitCode, message: expect.stringContaining(message) };
  await expect(blooper(args)).rejects.toMatchObject(failure);
});
