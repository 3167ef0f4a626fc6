// Reads one sheet of an .xlsx file. The Excel libraries are asynchronous, and `bloopers()` is not.
import { createRequire } from "node:module";
import { posix } from "node:path";
import type * as Numfmt from "numfmt";
import type * as Saxes from "saxes";
import { excerpt } from "../core/excerpt.ts";
import { LIMITS } from "../core/limits.ts";
import { Joiner, replaceAll } from "../core/long-text.ts";
import type { Refusal, Success } from "../core/result.ts";
import { joinLines } from "../core/text-lines.ts";
import { findNamed } from "./table/header.ts";
import { MAX_COLUMNS } from "./table/rows.ts";
import { openZip, TooLargeError, type Zip } from "./zip.ts";

/** The sheet that was read, and the later ones that were passed over if none was asked for. */
export interface SheetChoice {
  readonly name: string;
  readonly others: readonly string[];
  /** How many of the rows that were read are hidden. */
  readonly hiddenRows: number;
  /** The numbers of the hidden columns that have text. */
  readonly hiddenColumns: readonly number[];
}

export type WorkbookRefusal =
  | Refusal<"unknown-sheet", { sheet: string; sheets: readonly string[] }>
  | Refusal<"ambiguous-sheet", { sheets: readonly string[] }>
  | Refusal<"too-large-unpacked" | "damaged-workbook">;

export interface SheetOptions {
  readonly sheet?: string | number | undefined;
  /** Set if someone can answer a question. Then a doubt about the sheet or column is a refusal. */
  readonly canAsk?: boolean | undefined;
}

type Sheet = Success<{ text: string; sheet: SheetChoice }> | WorkbookRefusal;
type ReadPart = Zip["readXml"];
type Attributes = Readonly<Record<string, string>>;
type ShowCell = (attributes: Attributes, value: string) => string;

const MAX_ROWS = 1_048_576;
const MAX_DEPTH = 100;
/** Each sheet that is looked at costs a pass over the archive's directory. */
const MAX_SHEETS_SEARCHED = 100;
/** Excel's own limit. */
const MAX_FORMAT_LENGTH = 255;
const DAYS_FROM_1900_TO_1904 = 1_462;
const HAS_VALUE = /<(?:\w{1,20}:)?[vt](?: [^<>]{0,50})?>(?!<\/)/;

// Few files need the XML parser and the number formats, so they load late.
const load = createRequire(import.meta.url);

/**
 * A sheet as CSV text whose line N is row N. The default is the first visible sheet with any text.
 * Undefined if the bytes are not a workbook.
 */
export function readWorkbook(bytes: Uint8Array, options: SheetOptions = {}): Sheet | undefined {
  try {
    const read = openZip(bytes, LIMITS.unpackedBytes)?.readXml;
    if (!read) return undefined;
    const path = linksOf(read, "").get("officeDocument") ?? "xl/workbook.xml";
    const workbook = path.endsWith(".bin") ? undefined : read(path);
    if (!workbook || !/<(?:\w{1,20}:)?workbook[\s>]/.test(workbook)) return undefined;
    return chooseSheet(read, workbook, linksOf(read, path), options);
  } catch (error) {
    return {
      ok: false,
      reason: error instanceof TooLargeError ? "too-large-unpacked" : "damaged-workbook",
    };
  }
}

/** The paths of the parts that a part links to, by each link's id and by its type. */
function linksOf(read: ReadPart, part: string): Map<string, string> {
  const { dir, base } = posix.parse(part);
  const links = elements(read(posix.join(dir, "_rels", `${base}.rels`)) ?? "", "Relationship");
  return new Map(
    links.flatMap(({ Id = "", Type = "", Target = "" }) => {
      const path = posix.resolve("/", dir, Target.replaceAll("\\", "/")).slice(1);
      return [Id, posix.basename(Type)].map((key) => [key, path] as const);
    }),
  );
}

function chooseSheet(
  read: ReadPart,
  workbook: string,
  links: ReadonlyMap<string, string>,
  { sheet: wanted, canAsk }: SheetOptions,
): Sheet {
  const readLinked = (key: string): string | undefined => read(links.get(key) ?? "");
  const sheets = elements(workbook, "sheet").filter(({ state = "visible" }) => state === "visible");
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
  const strings = sharedStrings(readLinked("sharedStrings") ?? "");
  const show = createCellFormatter(workbook, readLinked("styles") ?? "", strings);

  for (const [at, index] of candidates.entries()) {
    const { text, ...hidden } = sheetAsCsv(readSheet(index), show);
    if (text === "" && index !== candidates.at(-1)) continue;
    const others = candidates
      .slice(at + 1)
      .filter((other) => !canAsk || HAS_VALUE.test(readSheet(other)))
      .map((other) => names[other] ?? "");
    const name = names[index] ?? "";
    return canAsk && others.length > 0
      ? { ok: false, reason: "ambiguous-sheet", sheets: [name, ...others] }
      : { ok: true, text, sheet: { name, others, ...hidden } };
  }
  return { ok: false, reason: "unknown-sheet", sheet: excerpt(String(wanted ?? 1)), sheets: names };
}

/** A cell stores 1.1 or a count of days, and its style makes that `110%` or `24/7`. */
function createCellFormatter(workbook: string, styles: string, strings: string[]): ShowCell {
  const { format, getFormatFromId, getFormatInfo, parseDate }: typeof Numfmt = load("numfmt");
  const custom = new Map<string | undefined, string | undefined>();
  const formatIds: string[] = [];
  forEachElement(styles, (name, { numFmtId = "0", formatCode }, _, parent) => {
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

function sharedStrings(xml: string): string[] {
  const strings: string[] = [];
  forEachElement(xml, (name, _, text) => name === "si" && strings.push(text));
  return strings;
}

function sheetAsCsv(
  xml: string,
  show: ShowCell,
): { text: string } & Omit<SheetChoice, "name" | "others"> {
  const rows: { number: number; line: string; width: number }[] = [];
  let row = { number: 0, line: "", width: 1 };
  let column = 0;
  let width = 1;
  let size = 0;
  let hiddenRows = 0;
  const hiddenSpans: [number, number][] = [];
  const filled = new Set<number>();
  // One long string can fill a million cells, and one far cell pads every row.
  const checkSize = (): void => {
    if (size + width * rows.length > LIMITS.unpackedBytes) throw new TooLargeError();
  };
  forEachElement(xml, (name, attributes, value) => {
    const { r, hidden, min, max } = attributes;
    const isHidden = hidden === "1" || hidden === "true";
    if (name === "col" && isHidden) hiddenSpans.push([Number(min), Number(max)]);
    if (name === "c") {
      column = r ? columnNumber(r) : column + 1;
      const stored = show(attributes, value);
      size += stored.length;
      checkSize();
      const text = cellText(stored);
      if (text === "") return;
      if (column > MAX_COLUMNS) throw new RangeError("A cell is outside the sheet.");
      row.line += `${",".repeat(column - row.width)}"${replaceAll(text, /"/, '""')}"`;
      row.width = column;
      width = Math.max(width, column);
      filled.add(column);
    } else if (name === "row") {
      const number = r ? Number(r) : row.number + 1;
      if (!(number > row.number && number <= MAX_ROWS))
        throw new RangeError("A row is out of order.");
      if (row.line) rows.push({ ...row, number });
      if (row.line && isHidden) hiddenRows++;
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
  const spans = hiddenSpans.slice(0, MAX_COLUMNS);
  const hiddenColumns = [...filled].filter((at) => spans.some(([a, b]) => a <= at && at <= b));
  return { text: csv.toString(), hiddenRows, hiddenColumns };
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

function elements(xml: string, wanted: string): Attributes[] {
  const found: Attributes[] = [];
  forEachElement(xml, (name, attributes) => name === wanted && found.push(attributes));
  return found;
}

/** Visits each element as it ends. A cell or a shared string comes with its value. */
function forEachElement(
  xml: string,
  visit: (name: string, attributes: Attributes, value: string, parent: string | undefined) => void,
): void {
  if (xml === "") return;
  const { SaxesParser }: typeof Saxes = load("saxes");
  const parser = new SaxesParser();
  const path: string[] = [];
  // An inline string (`t`) is what a cell shows, even if it also has a value (`v`).
  let found = { t: "", v: "" };
  const addText = (text: string): void => {
    const name = path.at(-1);
    // `rPh` holds a hint on how to pronounce the text.
    if ((name === "t" || name === "v") && path.at(-2) !== "rPh") found[name] += text;
  };
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("opentag", (tag) => {
    const name = tag.name.slice(tag.name.indexOf(":") + 1);
    if (path.push(name) > MAX_DEPTH) throw new RangeError("The XML is nested too deeply.");
    if (name === "c" || name === "si") found = { t: "", v: "" };
  });
  parser.on("closetag", (tag) =>
    visit(path.pop() ?? "", tag.attributes, found.t || found.v, path.at(-1)),
  );
  parser.write(xml).close();
}
