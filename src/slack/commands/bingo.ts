import { PACK_NAMES } from "../../core/bingo/packs.ts";
import { SETTING_NAMES } from "../../core/bingo/rules.ts";
import { forgetQuestion } from "../views/notes.ts";
import type { SlashCommand, Subcommand } from "./command.ts";
import { cancel, deal, dealPicked, end, leave, pause, scores, status } from "./play.ts";
import { ignoreMe } from "./privacy.ts";
import { openSettings, schedule, scheduleOff, setOne } from "./settings.ts";
import { editWords, showWords, testWords, undoWords, usePack } from "./words.ts";
import { askForImport, IMPORT_ARGS } from "./words-import.ts";

interface Row extends Pick<Subcommand, "name" | "run"> {
  /** How help shows what may follow the name. */
  readonly args?: string;
  /** Set where the handler has nothing better than the usage to say to a bare name. */
  readonly needsArgs?: true;
  readonly summary: string;
}

const PLAYING: readonly Row[] = [
  {
    name: "",
    summary: "Deals your card, or shows it. Opens a round if none is open.",
    run: (call) => deal(call),
  },
  {
    name: "card",
    args: "a, b, c, …",
    summary: "Joins with your own pick from the list, row by row.",
    run: dealPicked,
  },
  {
    name: "cancel",
    args: "a, b",
    needsArgs: true,
    summary: "Cancels by hand what you heard in a call.",
    run: cancel,
  },
  {
    name: "status",
    summary: "Who is playing, how close they are, and the time left.",
    run: status,
  },
  { name: "scores", args: "[week|month|all]", summary: "Wins by player.", run: scores },
  { name: "leave", summary: "Leaves the round, and scheduled ones too.", run: leave },
  {
    name: "pause",
    summary: "Stops the round's hearing and its clock.",
    run: (call) => pause(call, true),
  },
  { name: "resume", summary: "Goes on with a paused round.", run: (call) => pause(call, false) },
  { name: "end", summary: "Ends the round for everyone.", run: end },
];

const WORDS: readonly Row[] = [
  { name: "words", summary: "The list, and how often each term is heard.", run: showWords },
  {
    name: "words add",
    args: "a, b = c",
    needsArgs: true,
    summary: "Adds terms. c is another spelling of b.",
    run: (call) => editWords(call, "add"),
  },
  {
    name: "words remove",
    args: "a, b",
    needsArgs: true,
    summary: "Removes terms.",
    run: (call) => editWords(call, "remove"),
  },
  {
    name: "words set",
    args: "a, b, c, …",
    needsArgs: true,
    summary: "Replaces the list.",
    run: (call) => editWords(call, "set"),
  },
  {
    name: "words use",
    args: "<pack>",
    summary: `Replaces the list with a pack: ${PACK_NAMES.join(", ")}.`,
    run: usePack,
  },
  {
    name: "words import",
    args: IMPORT_ARGS,
    summary: "Replaces the list with a shared text or CSV file, or adds to it.",
    run: askForImport,
  },
  { name: "words undo", summary: "Takes back the last change to the list.", run: undoWords },
  {
    name: "words test",
    args: "<sentence>",
    needsArgs: true,
    summary: "Which terms that sentence would cancel.",
    run: testWords,
  },
];

const SETTINGS: readonly Row[] = [
  {
    name: "set",
    args: "<name> <value>",
    summary: `Changes a setting: ${SETTING_NAMES.join(", ")}.`,
    run: setOne,
  },
  { name: "settings", summary: "All the settings in a form.", run: openSettings },
  {
    name: "schedule",
    args: "weekdays 09:30 [zone]",
    summary: "Opens a round at that time. Also daily, or day names.",
    run: schedule,
  },
  { name: "schedule off", summary: "Stops the schedule.", run: scheduleOff },
];

const PRIVACY: readonly Row[] = [
  {
    name: "ignore-me",
    args: "on|off",
    summary: "Your messages are not heard, and you sit out.",
    run: ignoreMe,
  },
  { name: "forget-me", summary: "Deletes your data, after a confirmation.", run: forgetQuestion },
];

function topic(title: string, rows: readonly Row[], needsChannel = true): Subcommand[] {
  return rows.map(({ name, args, needsArgs, summary, run }) => ({
    name,
    usages: [{ usage: ["/bingo", name, args].filter(Boolean).join(" "), summary, topic: title }],
    text: args === undefined ? undefined : needsArgs ? "required" : "optional",
    needsChannel,
    run,
  }));
}

export const BINGO: SlashCommand = {
  name: "/bingo",
  about:
    "Take a card of buzzwords. What people say in the channel cancels its squares, and a full line wins.",
  subcommands: [
    ...topic("Playing", PLAYING),
    ...topic("The word list", WORDS),
    ...topic("The channel's settings", SETTINGS),
    ...topic("Your privacy", PRIVACY, false),
  ],
};
