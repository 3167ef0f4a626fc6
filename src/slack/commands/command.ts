import type { Actor } from "../../app/game.ts";
import type { Bot } from "../bot.ts";
import type { Responder } from "../responder.ts";
import type { Message } from "../views/blocks.ts";
import { helpMessage, misuseNote, type Usage, unknownWordNote } from "../views/help.ts";
import { channelsOnlyNote } from "../views/refusals.ts";

/** Someone asking for something, by a command or a button. */
export interface Request {
  readonly bot: Bot;
  readonly actor: Actor;
  readonly responder: Responder;
}

export interface Call extends Request {
  /** What follows the subcommand's name, as it was typed. */
  readonly text: string;
  readonly triggerId: string;
  readonly isDirectMessage: boolean;
}

/** What to reply in private. Undefined where the handler has answered in some other way. */
export type Answer = Promise<Message | undefined> | Message | undefined;

/** A row of the command table, which routes what is typed and feeds help and the docs. */
export interface Subcommand {
  /** The words that select it, such as `words add`. Empty for the bare command. */
  readonly name: string;
  readonly usages: readonly Usage[];
  /** Whether anything may follow the name. By default nothing may. */
  readonly text?: "optional" | "required";
  readonly needsChannel?: boolean;
  run(call: Call): Answer;
}

export interface SlashCommand {
  readonly name: `/${string}`;
  readonly about: string;
  readonly subcommands: readonly Subcommand[];
}

export function usagesOf({ name, subcommands }: SlashCommand, under = ""): Usage[] {
  const rows = subcommands.filter((row) => `${row.name} `.startsWith(under && `${under} `));
  const usages = rows.flatMap((row) => row.usages);
  const help = {
    usage: `${name} help`,
    summary: `Lists the uses of ${name}.`,
    topic: usages[0]?.topic,
  };
  return [...usages, ...(under ? [] : [help])];
}

/** Follows the typed words down the table as far as they lead, and runs that row. */
export function dispatch(command: SlashCommand, call: Call, name = ""): Answer {
  const [word, rest] = firstWord(call.text);
  const prefix = name && `${name} `;
  const next = command.subcommands
    .filter((row) => row.name !== name && row.name.startsWith(prefix))
    .map((row) => row.name.slice(prefix.length))
    .filter((remainder) => !remainder.includes(" "));
  const typed = word.toLowerCase();
  if (next.includes(typed)) return dispatch(command, { ...call, text: rest }, prefix + typed);

  const row = command.subcommands.find((candidate) => candidate.name === name);
  const asksForHelp = ["help", "--help", "-h", "?"].includes(typed);
  // Further down, "help" may be a term or a sentence.
  if (!row || (asksForHelp && (name === "" || !row.text))) {
    return helpMessage(command.about, usagesOf(command, name));
  }
  const label = `${command.name} ${name}`.trim();
  if (word && !row.text) {
    return next.length > 0
      ? unknownWordNote(label, word, [...next, "help"])
      : misuseNote(`Nothing may follow ${label}.`, row.usages);
  }
  if (!word && row.text === "required") return misuseNote(`${label} needs more.`, row.usages);
  if (row.needsChannel && call.isDirectMessage) return channelsOnlyNote();
  return row.run({ ...call, text: call.text.trim() });
}

export function firstWord(text: string): [word: string, rest: string] {
  const [word = ""] = text.trim().split(/\s/, 1);
  return [word, text.trim().slice(word.length).trim()];
}
