import fc from "fast-check";
import { expect, test } from "vitest";
import { answerPost, csvName, needsCsv } from "../../../src/features/blooper/answer-view.ts";
import { analyseFile } from "../../../src/files/analysis.ts";

function reportOn(lines, name = "a.txt", options = { occurrences: 2 }) {
  const bytes = Buffer.from(lines.join("\n"));
  return { ...analyseFile({ bytes, name: "a.txt", options }), name, options };
}

const leavesOf = (node) => (node.elements ? node.elements.flatMap(leavesOf) : [node]);
const styled = (blocks, style) =>
  blocks.flatMap(leavesOf).flatMap((leaf) => (leaf.style?.[style] ? leaf.text : []));

test("the largest group leads, its pattern is code, and only the vowels that differ are bold", () => {
  const report = reportOn(["cat", "cut", "a big deal", "a bug deal", "a bag dual"]);
  const { blocks } = answerPost(report, false).payload;
  expect(styled(blocks, "code")).toEqual(["_ b_g d__l", "c_t"]);
  expect(styled(blocks, "bold").join(" ")).toBe("a.txt i e u e a u a u");
  expect(needsCsv(report)).toBe(false);
});

test("a file's lines and name stay text", () => {
  const report = reportOn(["<!channel> *a*", "<!channel> *e*"], "<@U1>.txt");
  const { text, blocks } = answerPost(report, false).payload;
  expect(text).not.toMatch(/[<>]/);
  expect(new Set(blocks.flatMap(leavesOf).map(({ type }) => type))).toEqual(
    new Set(["text", "plain_text"]),
  );
});

test.each([
  ["Season 4 (final).csv", "Season-4-final-bloopers.csv"],
  ["../<x>.txt", "x-bloopers.csv"],
  ["🎉", "bloopers.csv"],
])("the CSV of %s is named %s", (name, expected) => {
  expect(csvName({ name })).toBe(expected);
});

test("any file's answer fits, shows a group, and has every sentence unless it needs a CSV", () => {
  const group = fc.record({
    unit: fc.constantFrom("_", "x_", "&_", "&&&&&&_", "😀_", '"_\\', "語_ ", "a long word_"),
    repeats: fc.oneof(fc.integer({ min: 1, max: 6 }), fc.integer({ min: 1, max: 400 })),
    size: fc.integer({ min: 2, max: 30 }),
  });
  const linesOf = ({ unit, repeats, size }, n) =>
    Array.from({ length: size }, (_, variant) => {
      const body = unit.replace("_", "aeiou"[variant % 5]).repeat(repeats);
      return `${n}${body}${"aeiouAE"[variant % 7]}`;
    });
  const file = fc.array(group, { minLength: 1, maxLength: 30 });
  fc.assert(
    fc.property(file, fc.boolean(), (groups, hasCsv) => {
      const lines = groups.flatMap(linesOf);
      const report = reportOn(lines, "&".repeat(300));
      const { text, blocks } = answerPost(report, hasCsv).payload;
      expect(blocks.length).toBeLessThanOrEqual(50);
      expect(Buffer.byteLength(JSON.stringify(blocks))).toBeLessThan(11_000);
      expect(
        blocks.flatMap(leavesOf).every((leaf) => leaf.text.length > 0 && leaf.text.isWellFormed()),
      ).toBe(true);
      expect(styled(blocks, "code")[0]).toContain(
        report.groups[0].pattern.slice(0, 30).replace(/[\ud800-\udbff]$/, ""),
      );
      const isAllThere = lines.every((line) => text.includes(line.replaceAll("&", "&amp;")));
      expect(needsCsv(report)).toBe(!isAllThere);
    }),
    { numRuns: 40 },
  );
});
