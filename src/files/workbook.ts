// Reads one sheet of an .xlsx file. The Excel libraries are asynchronous, and `bloopers()` is not.
import { createRequire } from "node:module";
import type * as Numfmt from "numfmt";
import { excerpt } from "../core/excerpt.ts";
import { LIMITS } from "../core/limits.ts";
import type { ReadOptions } from "../core/read-options.ts";
import type { Refusal, Success } from "../core/result.ts";
import { joinLines } from "../core/text-lines.ts";
import { type Attributes, elements, forEachElement, linksOf } from "./office.ts";
import { findNamed } from "./table/header.ts";
import { MAX_COLUMNS, type Row } from "./table/rows.ts";
import { type Table, tableOf } from "./table/table.ts";
import { openZip, TooLargeError, type Zip } from "./zip.ts";

/** The sheet that was read, and the later ones that were passed over if none was asked for. */
export interface SheetChoice {
  readonly name: string;
  readonly others: readonly string[];
  /** How many hidden rows and columns had text. They are left out. */
  readonly hidden: { readonly rows: number; readonly columns: number };
}

export type WorkbookRefusal =
  | Refusal<"unknown-sheet", { sheet: string; sheets: readonly string[] }>
  | Refusal<"ambiguous-sheet", { sheets: readonly string[] }>
  | Refusal<"too-large-unpacked" | "damaged-workbook">;

type SheetOptions = ReadOptions & { readonly canAsk?: boolean | undefined };
type Sheet = Success<{ table: Table; sheet: SheetChoice }> | WorkbookRefusal;
type ShowCell = (attributes: Attributes, value: string) => string;

const MAX_ROWS = 1_048_576;
/** Each sheet that is looked at costs a pass over the archive's directory. */
const MAX_SHEETS_SEARCHED = 100;
/** Excel's own limit. */
const MAX_FORMAT_LENGTH = 255;
const DAYS_FROM_1900_TO_1904 = 1_462;
const HAS_VALUE = /<(?:\w{1,20}:)?[vt](?: [^<>]{0,50})?>(?!<\/)/;

/** The default is the first visible sheet with any text. */
export function readWorkbook(bytes: Uint8Array, options: SheetOptions = {}): Sheet {
  try {
    return chooseSheet(openZip(bytes, LIMITS.unpackedBytes), options);
  } catch (error) {
    const reason = error instanceof TooLargeError ? "too-large-unpacked" : "damaged-workbook";
    return { ok: false, reason };
  }
}

function chooseSheet(zip: Zip, { sheet: wanted, column, canAsk }: SheetOptions): Sheet {
  const path = linksOf(zip, "").get("officeDocument") ?? "xl/workbook.xml";
  const workbook = zip.readXml(path) ?? "";
  const links = linksOf(zip, path);
  const readLinked = (key: string): string | undefined => zip.readXml(links.get(key) ?? "");
  const sheets = elements(workbook, "sheet").filter(({ state = "visible" }) => state === "visible");
  if (sheets.length === 0) throw new RangeError("A workbook has a visible sheet.");
  const names = sheets.map(({ name = "" }) => name);
  const readSheet = (index: number): string => {
    const [, id] = Object.entries(sheets[index] ?? {}).find(([key]) => key.endsWith(":id")) ?? [];
    const xml = id && readLinked(id);
    if (!xml) throw new RangeError("A sheet is missing.");
    return xml;
  };
  const candidates =
    wanted === undefined
      ? [...names.keys()].slice(0, MAX_SHEETS_SEARCHED)
      : findNamed(names, wanted).slice(0, 1);
  const strings: string[] = [];
  forEachValue(
    readLinked("sharedStrings") ?? "",
    (name, _, text) => name === "si" && strings.push(text),
  );
  const show = createCellFormatter(workbook, readLinked("styles") ?? "", strings);

  for (const [at, index] of candidates.entries()) {
    const { rows, width, hidden } = readSheetRows(readSheet(index), show);
    if (rows.length === 0 && index !== candidates.at(-1)) continue;
    const others = candidates
      .slice(at + 1)
      .filter((other) => !canAsk || HAS_VALUE.test(readSheet(other)))
      .map((other) => names[other] ?? "");
    const name = names[index] ?? "";
    return canAsk && others.length > 0
      ? { ok: false, reason: "ambiguous-sheet", sheets: [name, ...others] }
      : { ok: true, table: tableOf(rows, width, { column }), sheet: { name, others, hidden } };
  }
  return { ok: false, reason: "unknown-sheet", sheet: excerpt(String(wanted ?? 1)), sheets: names };
}

/** A cell stores 1.1 or a count of days, and its style makes that `110%` or `24/7`. */
function createCellFormatter(workbook: string, styles: string, strings: string[]): ShowCell {
  // Few files need the number formats, so they load late.
  const { format, getFormatFromId, getFormatInfo, parseDate }: typeof Numfmt = createRequire(
    import.meta.url,
  )("numfmt");
  const custom = new Map<string | undefined, string | undefined>();
  const formatIds: string[] = [];
  forEachElement(styles, (name, { numFmtId = "0", formatCode }, _, parents) => {
    const parent = parents.at(-1);
    if (parent === "numFmts") custom.set(numFmtId, formatCode?.slice(0, MAX_FORMAT_LENGTH));
    if (parent === "cellXfs" && name === "xf") formatIds.push(numFmtId);
  });
  const codes = formatIds.map((id) => custom.get(id) ?? getFormatFromId(Number(id)));
  const is1904 = /\sdate1904=["'](?:1|true)/.test(workbook);

  return ({ t: type = "n", s: style = "0" }, value) => {
    if (value === "") return "";
    if (type === "b") return value === "1" || value === "true" ? "TRUE" : "FALSE";
    if (type === "s") return strings[Number(value)] ?? "";
    const code = codes[Number(style)] || "General";
    const number =
      type === "d" ? parseDate(value.replace("T", " ").replace(/Z$/, ""))?.value : Number(value);
    const isNumber = (type === "n" || type === "d") && Number.isFinite(number);
    // A narrow cell would show a long whole number in short, which loses its digits.
    if (!isNumber || (code === "General" && (type === "d" || /^\d+$/.test(value)))) return value;
    const isShifted = is1904 && type === "n" && /^date/.test(getFormatInfo(code).type);
    const shown = Number(number) + (isShifted ? DAYS_FROM_1900_TO_1904 : 0);
    return format(code, shown, { throws: false, invalid: value, overflow: value, nbsp: false });
  };
}

function readSheetRows(
  xml: string,
  show: ShowCell,
): { rows: Row[]; width: number } & Pick<SheetChoice, "hidden"> {
  const rows: Row[] = [];
  let cells: string[] = [];
  let [number, column, width, size, hiddenRows] = [0, 0, 1, 0, 0];
  const isHiddenColumn = new Uint8Array(MAX_COLUMNS + 1);
  const hiddenColumns = new Set<number>();
  forEachValue(xml, (name, attributes, value) => {
    const { r, min, max } = attributes;
    if (name === "col" && isHidden(attributes))
      isHiddenColumn.fill(1, Number(min), Number(max) + 1);
    if (name === "c") {
      column = r ? columnNumber(r) : column + 1;
      const stored = show(attributes, value);
      // One long string can fill a million cells, and one far cell widens every row.
      size += stored.length;
      if (size + width * rows.length > LIMITS.unpackedBytes) throw new TooLargeError();
      const text = cellText(stored).trim();
      if (text === "") return;
      if (column > MAX_COLUMNS) throw new RangeError("A cell is outside the sheet.");
      if (isHiddenColumn[column]) hiddenColumns.add(column);
      else cells[column - 1] = text;
    } else if (name === "row") {
      const next = r ? Number(r) : number + 1;
      if (!(next > number && next <= MAX_ROWS)) throw new RangeError("A row is out of order.");
      number = next;
      if (cells.length > 0 && isHidden(attributes)) hiddenRows++;
      else if (cells.length > 0) {
        // A copy takes no more memory than its cells need.
        rows.push({ cells: cells.slice(), number, line: number });
        width = Math.max(width, cells.length);
      }
      [cells, column] = [[], 0];
    }
  });
  return { rows, width, hidden: { rows: hiddenRows, columns: hiddenColumns.size } };
}

function isHidden({ hidden, ht: height, width }: Attributes): boolean {
  return hidden === "1" || hidden === "true" || Number(height ?? width) === 0;
}

function cellText(stored: string): string {
  // Excel writes a control character as, for example, `_x000D_`.
  const decode = (_: string, hex: string): string => String.fromCharCode(Number.parseInt(hex, 16));
  return joinLines(stored.replace(/_x([\dA-F]{4})_/g, decode));
}

/** `C7` is in column 3. */
function columnNumber(reference: string): number {
  const letters = /^[A-Z]{0,4}/.exec(reference)?.[0] ?? "";
  return [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);
}

/** Visits each element as it ends. A cell or a shared string comes with its value. */
function forEachValue(
  xml: string,
  visit: (name: string, attributes: Attributes, value: string) => void,
): void {
  let found = { t: "", v: "" };
  forEachElement(xml, (name, attributes, text, parents) => {
    // `rPh` holds a hint on how to pronounce the text.
    if ((name === "t" || name === "v") && !parents.includes("rPh")) found[name] += text;
    // An inline string (`t`) is what a cell shows, even if it also has a value (`v`).
    visit(name, attributes, found.t || found.v);
    if (name === "c" || name === "si") found = { t: "", v: "" };
  });
}
