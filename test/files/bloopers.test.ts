import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { bloopers } from "../../src/files/bloopers.ts";
import { crowdedText, filters, obviousBloopers } from "../core/blooper/model.ts";
import { scratchFiles } from "./scratch.ts";
import { xlsx } from "./xlsx.ts";

const save = scratchFiles();

const MILAN = ["_C M_l_n", new Set(["AC Melon", "AC Milan"])];
const SLAPSTICK = ["sl_pst_ck", new Set(["slapstick", "slipstack"])];
const WOMAN = ["W_nd_r W_m_n", new Set(["Winder Woman", "Wander Women", "Wonder Woman"])];
const BATMAN = ["B_tm_n _nd R_b_n", new Set(["Batman and Robin", "Batmen and Reban"])];
const GROUPS = [MILAN, SLAPSTICK, WOMAN, BATMAN];
const path = save("wheeloffortune.txt", GROUPS.flatMap(([, group]) => [...group]).join("\n"));

describe("the exercise's examples", () => {
  test.each([
    [undefined, GROUPS],
    [{ length: 13 }, [BATMAN]],
    [{ occurrences: 3 }, [WOMAN]],
    [{ occurrences: 2, length: 12 }, [WOMAN, BATMAN]],
  ])("with options %j", (options, expected) => {
    expect(bloopers(path, options)).toStrictEqual(new Map(expected));
  });
});

test("agrees with the obvious solution", () => {
  fc.assert(
    fc.property(crowdedText, filters, (text, options) => {
      expect(bloopers(save("any.txt", text), options)).toEqual(obviousBloopers(text, options));
    }),
  );
});

test.each([["all"], ["case, punctuation"], [["punctuation", "case"]]])("ignores %j", (ignore) => {
  const found = bloopers(save("a.txt", "Cat!\ncut\nowl"), { ignore, occurrences: 2 });
  expect(found).toEqual(new Map([["c_t", new Set(["Cat!", "cut"])]]));
});

test("sorts, and keeps what fits one pattern", () => {
  expect([...bloopers(path, { sort: "longest" })]).toEqual([BATMAN, WOMAN, SLAPSTICK, MILAN]);
  expect([...bloopers(path, { like: "slopstock" })]).toEqual([SLAPSTICK]);
});

test("reads another encoding only if it is named", () => {
  const file = save("old.txt", Buffer.from("se\x96or", "latin1"));
  expect([...bloopers(file, { encoding: "macintosh" }).keys()]).toEqual(["s_ñ_r"]);
  expect(() => bloopers(file)).toThrow(expect.objectContaining({ code: "other-encoding" }));
});

test("warns of what it left out", () => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  bloopers(save("a.xlsx", xlsx({ A: [["bat"]], B: [["bit"]] })));
  expect(warn.mock.calls[0][0]).toContain('Only the sheet "A" was read');
});

test("reads a column of a table, by a file URL too", () => {
  const table = pathToFileURL(save("a b.csv", "guess,answer\nAC Melon,x\nAC Milan,y\n"));
  expect(bloopers(table, { column: "guess" })).toEqual(new Map([MILAN]));
  expect(() => bloopers(table)).toThrow(expect.objectContaining({ code: "ambiguous-column" }));
});

test.each([
  [{ length: -1 }, 'length takes a whole number, not "-1"'],
  [{ length: "3" }, "the string '3'"],
  [{ occurrences: 1.5 }, "occurrences takes a whole number"],
  [{ occurrences: Number.NaN }, "NaN"],
  [{ column: 0 }, "a number from 1"],
  [{ occurences: 2 }, "Did you mean occurrences?"],
  [{ ignore: ["case", "vowels"] }, "ignore takes all, or any of"],
  [{ ignore: true }, "ignore takes"],
  [13, "as an object"],
])("refuses the options %o", (options, message) => {
  expect(() => bloopers(path, options)).toThrow(TypeError);
  expect(() => bloopers(path, options)).toThrow(message);
});

test("says why a file cannot be read", () => {
  expect(() => bloopers("missing.txt")).toThrow(/^missing.txt: There is no such file/);
  expect(() => bloopers("missing.txt")).toThrow(expect.objectContaining({ code: "ENOENT" }));
  expect(() => bloopers(dirname(path))).toThrow("directory");
  expect(() => bloopers(save("a.pdf", "%PDF-1.4"))).toThrow("is a PDF");
  expect(() => bloopers(0)).toThrow("the path of a file");
});
