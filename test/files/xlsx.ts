import { deflateRawSync } from "node:zlib";

/** A zip archive that declares no checksums or unpacked sizes, since the reader must not trust them. */
export function zip(parts: Record<string, string | Buffer>): Buffer {
  const bodies: Buffer[] = [];
  const directory: Buffer[] = [];
  let offset = 0;
  for (const [path, content] of Object.entries(parts)) {
    const [name, packed] = [Buffer.from(path), deflateRawSync(content, { level: 1 })];
    const [header, entry] = [Buffer.alloc(30), Buffer.alloc(46)];
    header.write("PK\x03\x04");
    header.writeUInt16LE(name.length, 26);
    entry.write("PK\x01\x02");
    entry.writeUInt16LE(8, 10);
    entry.writeUInt32LE(packed.length, 20);
    entry.writeUInt16LE(name.length, 28);
    entry.writeUInt32LE(offset, 42);
    bodies.push(header, name, packed);
    directory.push(entry, name);
    offset += header.length + name.length + packed.length;
  }
  const end = Buffer.alloc(22);
  end.write("PK\x05\x06");
  end.writeUInt32LE(offset, 16);
  return Buffer.concat([...bodies, ...directory, end]);
}

/** A workbook. Each sheet is rows of cells, or the XML of its rows. `strings` is XML too. */
export function xlsx(
  sheets: Record<string, string[][] | string>,
  { strings = "", hidden = [] as string[] } = {},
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
  const sheetXml = (name: string) =>
    `<worksheet><sheetData>${rowsXml(sheets[name])}</sheetData></worksheet>`;
  return zip({
    "xl/workbook.xml": `<workbook><sheets>${listed.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${links.join("")}${stringsLink}</Relationships>`,
    "xl/strings.xml": `<sst>${strings}</sst>`,
    ...Object.fromEntries(names.map((name, n) => [`xl/worksheets/${n}.xml`, sheetXml(name)])),
  });
}
