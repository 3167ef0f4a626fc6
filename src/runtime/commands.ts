import { quoted } from "../core/excerpt.ts";
import { nearest } from "../core/nearest.ts";
import { withoutStyledSpans, withoutStyling } from "../core/styling.ts";
import { bullets, type Message, message, note, paragraph } from "../slack/blocks.ts";
import { withoutLinkLabels } from "../slack/markup.ts";
import { channelsOnlyNote, isProbablyMember, notMemberNote } from "../slack/membership.ts";
import type { Reply } from "../slack/replies.ts";
import { bold, code, type Text, t } from "../slack/text.ts";
import { listed } from "../slack/wording.ts";
import type { CommandGroup, Feature, Subcommand, UserRequest } from "./feature.ts";

/** The groups of one slash command, joined. This table routes what is typed, and feeds help and the docs. */
export interface SlashCommand {
  readonly name: string;
  readonly about: string;
  readonly hints: NonNullable<CommandGroup["hints"]>;
  readonly subcommands: readonly (Subcommand &
    Pick<CommandGroup, "topic" | "needsChannel" | "isOff">)[];
}

const HELP_WORDS = ["help", "--help", "-h", "?"];

export function listCommands(features: readonly Feature[]): SlashCommand[] {
  const all = features.flatMap(({ commands = [] }) => commands);
  return [...new Set(all.map(({ command }) => command))].map((name) => {
    const groups = all.filter(({ command }) => command === name);
    return {
      name,
      about: groups.find(({ about }) => about)?.about ?? "",
      hints: groups.flatMap(({ hints = [] }) => hints),
      subcommands: groups.flatMap(({ subcommands, topic, needsChannel, isOff }) =>
        subcommands.map((subcommand) => ({ ...subcommand, topic, needsChannel, isOff })),
      ),
    };
  });
}

/** The lines of help for a command, or for the subcommands whose names start with `under`. */
export function usagesOf({ name, subcommands }: SlashCommand, under = ""): Usage[] {
  const usages = subcommands
    .filter((row) => !row.isOff && `${row.name} `.startsWith(under && `${under} `))
    .flatMap((row) => usagesOfRow(name, row));
  if (under) return usages;
  const topic = usages[0]?.topic;
  return subcommands.some(({ isBasic }) => isBasic)
    ? [
        ...usages,
        { usage: `${name} help [all]`, summary: "Lists the main commands, or all of them.", topic },
      ]
    : [...usages, { usage: `${name} help`, summary: `Lists the ways to use ${name}.`, topic }];
}

function helpFor(command: SlashCommand, under: string, wantsAll: boolean): Message {
  const basics = command.subcommands.filter(({ isBasic, isOff }) => isBasic && !isOff);
  if (under || wantsAll || basics.length === 0)
    return helpMessage(command.about, usagesOf(command, under));
  return message(
    paragraph(command.about),
    bullets(basics.flatMap((row) => usagesOfRow(command.name, row).slice(0, 1)).map(usageLine)),
    paragraph(t`${code(`${command.name} help all`)} lists the rest.`),
  );
}

function usageLine({ usage, summary }: Usage): Text {
  return t`${code(usage)}  ${summary}`;
}

function usagesOfRow(command: string, row: SlashCommand["subcommands"][number]): Usage[] {
  return [row, ...(row.examples ?? [])].map(({ args, summary }) => ({
    usage: [command, row.name, args].filter(Boolean).join(" "),
    summary,
    topic: row.topic,
  }));
}

/** Follows the typed words down the table as far as they lead, and runs that subcommand. */
export async function dispatch(
  command: SlashCommand,
  request: UserRequest,
  isDirect: boolean,
  name = "",
): Promise<Reply | undefined> {
  const text = withoutStyling(request.text).trim();
  const hint = !name && command.hints.find(([pattern]) => pattern.test(text));
  if (hint) return note(hint[1]);
  const [word, rest] = firstWord(text);
  const prefix = name && `${name} `;
  const next = command.subcommands
    .filter((row) => row.name !== name && row.name.startsWith(prefix))
    .map((row) => row.name.slice(prefix.length))
    .filter((remainder) => !remainder.includes(" "));
  // Styling or a sentence may end at this word, as in `*words use* tech` and `schedule off.`
  const typed = word.toLowerCase().replace(/^[*_~`]{1,3}|[*_~`.!]{1,3}$/g, "");
  if (next.includes(typed))
    return dispatch(command, { ...request, text: rest }, isDirect, prefix + typed);

  const meant = command.subcommands.find(({ aliases }) => aliases?.includes(prefix + typed));
  if (meant) return dispatch(command, { ...request, text: rest }, isDirect, meant.name);

  const row = command.subcommands.find((candidate) => candidate.name === name);
  if (row?.isOff) return turnedOffNote();
  const takesText = Boolean(row?.args ?? row?.examples);
  // "Help" may be a term after a subcommand, or the first word of a sentence.
  const helpIsText = takesText && (name !== "" || rest !== "");
  if (!row || (HELP_WORDS.includes(typed) && !helpIsText))
    return helpFor(command, name, rest !== "");
  const label = `${command.name} ${name}`.trim();
  if (word && !takesText) {
    // Someone who types `add` may mean `words add`.
    const deeper = command.subcommands.find((one) => !name && one.name.endsWith(` ${typed}`));
    if (next.length === 0)
      return misuseNote(`${label} takes no more words.`, usagesOfRow(command.name, row));
    const guess = deeper?.name ?? nearest(word, [...next, "help"]);
    if (guess) return unknownWordNote(label, word, next, guess);
    return note(
      t`${code(label)} does not know ${quoted(word)}. Type ${code(`${label} help`)} to see what it does.`,
    );
  }
  if (!word && row.needsArgs)
    return misuseNote(`${label} is incomplete.`, usagesOfRow(command.name, row));
  if (row.needsChannel && isDirect) return channelsOnlyNote();
  if (row.needsChannel && !(await isProbablyMember(request.workspace, request.channel)))
    return notMemberNote(request.workspace);
  const args = row.keepsStyling
    ? request.text.trim()
    : withoutStyledSpans(withoutLinkLabels(request.text));
  return row.run({ ...request, text: args });
}

export function firstWord(text: string): [word: string, rest: string] {
  const [word = ""] = text.trim().split(/\s/, 1);
  return [word, text.trim().slice(word.length).trim()];
}

/** One way to use a command, in full, from the slash to the arguments. */
interface Usage {
  readonly usage: string;
  readonly summary: string;
  /** The heading that help lists it under. */
  readonly topic?: string;
}

export function helpMessage(about: Text, usages: readonly Usage[]): Message {
  const topics = [...new Set(usages.map(({ topic }) => topic))];
  const linesOn = (topic: string | undefined): Text[] =>
    usages.filter((one) => one.topic === topic).map(usageLine);
  return message(
    paragraph(about),
    topics.map((topic) => [topic !== undefined && paragraph(bold(topic)), bullets(linesOn(topic))]),
  );
}

/** For a word that is none of those that may follow `prefix`. */
export function unknownWordNote(
  prefix: string,
  typed: string,
  known: readonly string[],
  guess: string | undefined = nearest(typed, known),
): Message {
  const problem = typed
    ? t`${code(prefix)} does not know ${quoted(typed)}.`
    : t`${code(prefix)} needs one more word.`;
  const fix =
    guess && typed
      ? t`Did you mean ${code(`${prefix} ${guess}`)}?`
      : t`It takes ${listed(known.map(code), known.length, "or")}.`;
  return note(t`${problem} ${fix}`);
}

export function turnedOffNote(): Message {
  return note("Whoever runs Buzzbingo here has turned that off.");
}

export function misuseNote(problem: string, usages: readonly Pick<Usage, "usage">[]): Message {
  return note(
    t`${problem} Type ${listed(
      usages.map(({ usage }) => code(usage)),
      5,
      "or",
    )}.`,
  );
}
