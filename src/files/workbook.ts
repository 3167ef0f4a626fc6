// Reads one sheet of an .xlsx file. The Excel libraries are asynchronous, and `bloopers()` is not.
import { createRequire } from "node:module";
import type * as Saxes from "saxes";
import { excerpt } from "../core/excerpt.ts";
import { LIMITS } from "../core/limits.ts";
import { Joiner, replaceAll } from "../core/long-text.ts";
import type { Refusal, Success } from "../core/result.ts";
import { joinLines } from "../core/text-lines.ts";
import { findNamed } from "./table/header.ts";
import { MAX_COLUMNS } from "./table/rows.ts";
import { openZip, TooLargeError } from "./zip.ts";

/** The sheet that was read, and the later ones that were passed over if none was asked for. */
export interface SheetChoice {
  readonly name: string;
  readonly others: readonly string[];
}

export type WorkbookRefusal =
  | Refusal<"unknown-sheet", { sheet: string; sheets: readonly string[] }>
  | Refusal<"too-large-unpacked" | "damaged-workbook">;

type ReadPart = (path: string) => string | undefined;
type Attributes = Readonly<Record<string, string>>;

const MAX_ROWS = 1_048_576;
const MAX_DEPTH = 100;

/**
 * A sheet as CSV text whose line N is row N. The default is the first visible sheet with any text.
 * Undefined if the bytes are not a workbook.
 */
export function readWorkbook(
  bytes: Uint8Array,
  wanted: string | number | undefined,
): Success<{ text: string; sheet: SheetChoice }> | WorkbookRefusal | undefined {
  try {
    const read = openZip(bytes, LIMITS.unpackedBytes)?.readXml;
    const workbook = read?.("xl/workbook.xml");
    return read && workbook ? chooseSheet(read, workbook, wanted) : undefined;
  } catch (error) {
    return {
      ok: false,
      reason: error instanceof TooLargeError ? "too-large-unpacked" : "damaged-workbook",
    };
  }
}

function chooseSheet(
  read: ReadPart,
  workbook: string,
  wanted: string | number | undefined,
): Success<{ text: string; sheet: SheetChoice }> | WorkbookRefusal {
  const links = elements(read("xl/_rels/workbook.xml.rels") ?? "", "Relationship");
  const paths = new Map(
    links.map(({ Id, Target = "" }) => [Id, Target.replace(/^(\/?xl\/|\.\/)?/, "xl/")]),
  );
  const sheets = elements(workbook, "sheet").filter(({ state = "visible" }) => state === "visible");
  const names = sheets.map(({ name = "" }) => name);
  const candidates =
    wanted === undefined ? [...names.keys()] : findNamed(names, wanted).slice(0, 1);
  const stringsLink = links.find(({ Type }) => Type?.endsWith("/sharedStrings"));
  const strings = sharedStrings(read(paths.get(stringsLink?.Id) ?? "") ?? "");

  for (const index of candidates) {
    const [, id] = Object.entries(sheets[index] ?? {}).find(([key]) => key.endsWith(":id")) ?? [];
    const xml = read(paths.get(id) ?? "");
    if (xml === undefined) return { ok: false, reason: "damaged-workbook" };
    const text = sheetAsCsv(xml, strings);
    if (text === "" && index !== candidates.at(-1)) continue;
    const others = wanted === undefined ? names.slice(index + 1) : [];
    return { ok: true, text, sheet: { name: names[index] ?? "", others } };
  }
  return { ok: false, reason: "unknown-sheet", sheet: excerpt(String(wanted ?? 1)), sheets: names };
}

function sharedStrings(xml: string): string[] {
  const strings: string[] = [];
  forEachElement(xml, (name, _, text) => name === "si" && strings.push(text));
  return strings;
}

function sheetAsCsv(xml: string, strings: readonly string[]): string {
  const rows: { number: number; line: string; width: number }[] = [];
  let row = { number: 0, line: "", width: 1 };
  let column = 0;
  let width = 1;
  let size = 0;
  // One long string can fill a million cells, and one far cell pads every row.
  const checkSize = (): void => {
    if (size + width * rows.length > LIMITS.unpackedBytes) throw new TooLargeError();
  };
  forEachElement(xml, (name, { r, t }, value) => {
    if (name === "c") {
      column = r ? columnNumber(r) : column + 1;
      const stored = t === "s" && value ? (strings[Number(value)] ?? "") : value;
      size += stored.length;
      checkSize();
      const text = cellText(t, stored);
      if (text === "") return;
      if (column > MAX_COLUMNS) throw new RangeError("A cell is outside the sheet.");
      row.line += `${",".repeat(column - row.width)}"${replaceAll(text, /"/, '""')}"`;
      row.width = column;
      width = Math.max(width, column);
    } else if (name === "row") {
      const number = r ? Number(r) : row.number + 1;
      if (!(number > row.number && number <= MAX_ROWS))
        throw new RangeError("A row is out of order.");
      if (row.line) rows.push({ ...row, number });
      row = { number, line: "", width: 1 };
      column = 0;
    }
  });
  checkSize();

  const csv = new Joiner("");
  rows.forEach((row, index) => {
    const gap = row.number - (rows[index - 1]?.number ?? 1);
    csv.add("\n".repeat(gap) + row.line + ",".repeat(width - row.width));
  });
  return csv.toString();
}

function cellText(type: string | undefined, stored: string): string {
  if (type === "b") return stored === "1" ? "TRUE" : "FALSE";
  // Excel writes a control character as, for example, `_x000D_`.
  const decode = (_: string, hex: string): string => String.fromCharCode(Number.parseInt(hex, 16));
  return joinLines(stored.replace(/_x([\dA-F]{4})_/g, decode));
}

/** `C7` is in column 3. */
function columnNumber(reference: string): number {
  const letters = /^[A-Z]{0,4}/.exec(reference)?.[0] ?? "";
  return [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);
}

function elements(xml: string, wanted: string): Attributes[] {
  const found: Attributes[] = [];
  forEachElement(xml, (name, attributes) => name === wanted && found.push(attributes));
  return found;
}

/** Visits each element as it ends. A cell or a shared string comes with its value. */
function forEachElement(
  xml: string,
  visit: (name: string, attributes: Attributes, value: string) => void,
): void {
  if (xml === "") return;
  // Few files need the parser, so it loads late.
  const { SaxesParser }: typeof Saxes = createRequire(import.meta.url)("saxes");
  const parser = new SaxesParser();
  const path: string[] = [];
  let value = "";
  const addText = (text: string): void => {
    // `rPh` holds a hint on how to pronounce the text.
    if ((path.at(-1) === "t" || path.at(-1) === "v") && path.at(-2) !== "rPh") value += text;
  };
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("opentag", (tag) => {
    const name = tag.name.slice(tag.name.indexOf(":") + 1);
    if (path.push(name) > MAX_DEPTH) throw new RangeError("The XML is nested too deeply.");
    if (name === "c" || name === "si") value = "";
  });
  parser.on("closetag", (tag) => visit(path.pop() ?? "", tag.attributes, value));
  parser.write(xml).close();
}
