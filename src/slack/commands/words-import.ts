import { parseBlooperOptions } from "../../core/blooper/blooper-options.ts";
import { parseSource } from "../../core/blooper/job.ts";
import { problemsNote } from "../views/blooper-notes.ts";
import { misuseNote } from "../views/help.ts";
import { askForFiles } from "./blooper.ts";
import type { Answer, Call } from "./command.ts";

export const IMPORT_ARGS = "[link] [add] [column=NAME]";

const USAGES = [{ usage: `/bingo words import ${IMPORT_ARGS}` }];

export function askForImport(call: Call): Answer {
  const parsed = parseBlooperOptions(call.text);
  if (!parsed.ok && parsed.option === "column") return problemsNote([parsed]);
  if (!parsed.ok || Object.keys(parsed.options).some((name) => name !== "column")) {
    return misuseNote("The only option of an import is column.", USAGES);
  }
  const links = parsed.words.filter((word) => word.toLowerCase() !== "add");
  const linked = parseSource(links, call.actor.channel);
  if (!linked.ok && linked.reason === "not-a-link") {
    const problem =
      "An import takes the link of a file or message in Slack, or finds the latest text file.";
    return misuseNote(problem, USAGES);
  }
  if (!linked.ok) return problemsNote([linked]);
  const edit = links.length < parsed.words.length ? "add" : "set";
  return askForFiles(call, { kind: "import", edit, column: parsed.options.column }, linked.source);
}
