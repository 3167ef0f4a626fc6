import { existsSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { describeError } from "../slack/log.ts";
import { CliError } from "./command.ts";

/** Sets these variables in the file, for its owner alone. A write that fails leaves the old file. */
export function saveToEnvFile(file: string, values: Record<string, string>): void {
  const path = existsSync(file) ? realpathSync(file) : file;
  const draft = `${path}.${process.pid}`;
  try {
    // Latin-1 gives every byte back as it was, whatever the encoding of the comments is.
    const old = existsSync(path) ? readFileSync(path, "latin1") : "";
    const text = Object.entries(values).reduce(withVariable, old);
    writeFileSync(draft, text, { encoding: "latin1", mode: 0o600, flag: "wx" });
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw new CliError(
      `cannot write ${file} (${describeError(error).code}): run this in a folder that you may write to`,
    );
  }
}

function withVariable(text: string, [name, value]: [string, string]): string {
  // Spaces or a byte order mark may come before the name, and a comment after the value.
  const line = new RegExp(`^([^\\w#\\n]*(?:export +)?${name} *=)(?:[ \\t]*[^\\s#]+)*`, "gm");
  if (line.test(text)) return text.replace(line, (_, start) => start + value);
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  return `${text}${/[^\n]$/.test(text) ? newline : ""}${name}=${value}${newline}`;
}
