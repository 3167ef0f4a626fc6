import { type OptionTable, someText, wholeNumber } from "../options.ts";
import { READ_OPTIONS, type ReadOptions } from "../read-options.ts";
import { IGNORABLE, type Ignorable } from "./ignore.ts";
import { type GroupQuery, SORTS } from "./pattern-index.ts";

export interface BlooperOptions extends ReadOptions, GroupQuery {
  /** The differences between two lines that do not keep them apart. */
  readonly ignore?: readonly Ignorable[] | undefined;
}

const COUNT = {
  takes: "a whole number",
  type: "number",
  check: (value: unknown) => wholeNumber(value, 0),
} as const;

export const BLOOPER_OPTIONS = {
  length: { ...COUNT, example: "length=2" },
  occurrences: { ...COUNT, example: "occurrences=2" },
  ignore: {
    takes: `all, or any of ${IGNORABLE.join(", ")}`,
    example: "ignore=case,spaces",
    check: ignorables,
  },
  sort: {
    takes: SORTS.join(" or "),
    example: "sort=longest",
    check: (value) => SORTS.find((sort) => sort === someText(value)?.toLowerCase()),
  },
  like: { takes: "a sentence", example: 'like="big cat"', type: "text", check: someText },
  ...READ_OPTIONS,
} satisfies OptionTable;

/** Reads `all`, `case,accents` or `["case", "accents"]`. */
function ignorables(value: unknown): Ignorable[] | undefined {
  const parts = [value].flat().map(someText);
  if (parts.includes(undefined)) return undefined;
  const names =
    parts
      .join()
      .toLowerCase()
      .replaceAll(" and ", ",")
      .match(/[^\s,+]+/g) ?? [];
  const kindsOf = (name: string): Ignorable[] =>
    IGNORABLE.filter((kind) => name === "all" || kind === name || kind === `${name}s`);
  if (names.some((name) => kindsOf(name).length === 0)) return undefined;
  return [...new Set(names.flatMap(kindsOf))];
}
