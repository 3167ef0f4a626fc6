import { PACK_NAMES } from "../../core/bingo/packs.ts";
import { SETTING_NAMES } from "../../core/bingo/rules.ts";
import { forgetQuestion } from "../views/notes.ts";
import type { SlashCommand, Subcommand } from "./command.ts";
import { cancel, deal, dealPicked, end, leave, pause, scores, status } from "./play.ts";
import { ignoreMe } from "./privacy.ts";
import { openSettings, schedule, scheduleOff, setOne } from "./settings.ts";
import { editWords, showWords, testWords, undoWords, usePack } from "./words.ts";
import { WORDS_IMPORT } from "./words-import.ts";

/** `args` is how help shows what may follow the name. */
function row(name: string, args: string, summary: string, run: Subcommand["run"]): Subcommand {
  const usage = ["/bingo", name, args].filter(Boolean).join(" ");
  const text = args === "" ? undefined : "optional";
  return { name, usages: [{ usage, summary }], text, needsChannel: true, run };
}

const needingText = (subcommand: Subcommand): Subcommand => ({ ...subcommand, text: "required" });
const anywhere = (subcommand: Subcommand): Subcommand => ({ ...subcommand, needsChannel: false });

export const BINGO: SlashCommand = {
  name: "/bingo",
  about:
    "Take a card of buzzwords. What people say in the channel cancels its squares, and a full line wins.",
  subcommands: [
    row("", "", "Deals your card, or shows it. Opens a round if none is open.", (call) =>
      deal(call),
    ),
    row("card", "a, b, c, …", "Joins with your own pick from the list, row by row.", dealPicked),
    needingText(row("cancel", "a, b", "Cancels by hand what you heard in a call.", cancel)),
    row("status", "", "Who is playing, how close they are, and the time left.", status),
    row("scores", "[week|month|all]", "Wins by player.", scores),
    row("leave", "", "Leaves the round, and scheduled ones too.", leave),
    row("pause", "", "Stops the hearing and the clock.", (call) => pause(call, true)),
    row("resume", "", "Starts them again.", (call) => pause(call, false)),
    row("end", "", "Ends the round for everyone.", end),

    row("words", "", "The list, and how often each term is heard.", showWords),
    needingText(
      row("words add", "a, b = c", "Adds terms. c is another spelling of b.", (call) =>
        editWords(call, "add"),
      ),
    ),
    needingText(row("words remove", "a, b", "Removes terms.", (call) => editWords(call, "remove"))),
    needingText(
      row("words set", "a, b, c, …", "Replaces the list.", (call) => editWords(call, "set")),
    ),
    row("words use", "<pack>", `Replaces it with a pack: ${PACK_NAMES.join(", ")}.`, usePack),
    WORDS_IMPORT,
    row("words undo", "", "Takes back the last change to the list.", undoWords),
    needingText(
      row("words test", "<sentence>", "Which terms that sentence would cancel.", testWords),
    ),

    row("set", "<name> <value>", `Changes a setting: ${SETTING_NAMES.join(", ")}.`, setOne),
    row("settings", "", "All the settings in a form.", openSettings),
    row(
      "schedule",
      "weekdays 09:30 [zone]",
      "Opens a round at that time. Also daily, or day names.",
      schedule,
    ),
    row("schedule off", "", "Stops the schedule.", scheduleOff),

    anywhere(row("ignore-me", "on|off", "Your messages are not heard, and you sit out.", ignoreMe)),
    anywhere(row("forget-me", "", "Deletes your data, after a confirmation.", forgetQuestion)),
  ],
};
