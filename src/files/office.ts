// What .xlsx and .docx files share: both are zip archives of XML parts that link to each other.
import { createRequire } from "node:module";
import { posix } from "node:path";
import type * as Saxes from "saxes";
import type { Zip } from "./zip.ts";

export type Attributes = Readonly<Record<string, string>>;

/** Names have no prefix. `parents` are the names of the elements around it, the nearest last. */
type Visit = (name: string, attributes: Attributes, text: string, parents: string[]) => void;

const MAX_DEPTH = 100;

/** The paths that a part links to, by each link's id and by its type. The archive itself is `""`. */
export function linksOf({ readXml }: Zip, part: string): Map<string, string> {
  const { dir, base } = posix.parse(part);
  const links = elements(readXml(posix.join(dir, "_rels", `${base}.rels`)) ?? "", "Relationship");
  return new Map(
    links.flatMap(({ Id = "", Type = "", Target = "" }) => {
      const path = posix.resolve("/", dir, Target.replaceAll("\\", "/")).slice(1);
      return [Id, posix.basename(Type)].map((key) => [key, path] as const);
    }),
  );
}

export function elements(xml: string, wanted: string): Attributes[] {
  const found: Attributes[] = [];
  forEachElement(xml, (name, attributes) => name === wanted && found.push(attributes));
  return found;
}

/** Visits each element as it ends, with its text if it has no children. Throws for broken XML. */
export function forEachElement(xml: string, visit: Visit): void {
  if (xml === "") return;
  // Few files need the XML parser, so it loads late.
  const { SaxesParser }: typeof Saxes = createRequire(import.meta.url)("saxes");
  const parser = new SaxesParser();
  const path: string[] = [];
  let text = "";
  const addText = (more: string): void => {
    text += more;
  };
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("opentag", ({ name }) => {
    if (path.push(name.slice(name.indexOf(":") + 1)) > MAX_DEPTH)
      throw new RangeError("The XML is nested too deeply.");
    text = "";
  });
  parser.on("closetag", ({ attributes }) => visit(path.pop() ?? "", attributes, text, path));
  parser.write(xml).close();
}
