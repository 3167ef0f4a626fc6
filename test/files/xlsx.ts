import { zipSync } from "fflate";

export function zip(parts: Record<string, string | Buffer>): Buffer {
  const entries = Object.entries(parts).map(([path, content]) => [path, Buffer.from(content)]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { level: 1, mtime: "2024-01-01" }));
}

/** A workbook. Each sheet is rows of cells, or the XML of its rows. `strings` is XML too. */
export function xlsx(
  sheets: Record<string, string[][] | string>,
  { strings = "", styles = "", hidden = [] as string[] } = {},
): Buffer {
  const names = Object.keys(sheets);
  const cell = (text: string) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
  const rowsXml = (rows: string[][] | string = "") =>
    Array.isArray(rows) ? rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("") : rows;
  const state = (name: string) => (hidden.includes(name) ? "hidden" : "visible");
  const listed = names.map(
    (name, n) => `<sheet name="${name}" state="${state(name)}" r:id="r${n}"/>`,
  );
  const links = names.map((_, n) => `<Relationship Id="r${n}" Target="worksheets/${n}.xml"/>`);
  const stringsLink = '<Relationship Id="s" Type="x/sharedStrings" Target="/xl/strings.xml"/>';
  const stylesLink = '<Relationship Id="f" Type="x/styles" Target="styles.xml"/>';
  const sheetXml = (name: string) =>
    `<worksheet><sheetData>${rowsXml(sheets[name])}</sheetData></worksheet>`;
  return zip({
    "xl/workbook.xml": `<workbook><sheets>${listed.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${links.join("")}${stringsLink}${stylesLink}</Relationships>`,
    "xl/styles.xml": `<styleSheet>${styles}</styleSheet>`,
    "xl/strings.xml": `<sst>${strings}</sst>`,
    ...Object.fromEntries(names.map((name, n) => [`xl/worksheets/${n}.xml`, sheetXml(name)])),
  });
}

/** A Word document. Each paragraph is the XML of its runs. */
export function docx(paragraphs: string[], part = "word/document2.xml"): Buffer {
  const body = paragraphs.map((runs) => `<w:p>${runs}</w:p>`).join("");
  return zip({
    "_rels/.rels": `<Relationships><Relationship Id="a" Type="x/officeDocument" Target="/${part}"/></Relationships>`,
    [part]: `<w:document>${body}</w:document>`,
  });
}

/** The text in UTF-8 or UTF-16, after its byte order mark. */
export function withMark(text: string, encoding: string): Buffer {
  const bytes = Buffer.from(`\ufeff${text}`, encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}
