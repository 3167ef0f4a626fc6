import type { CommandGroup } from "../../../runtime/feature.ts";
import { code, t } from "../../../slack/text.ts";

/** Each of these could mean two things, so the bot does neither, and names the likelier one first. */
export const HINTS: CommandGroup["hints"] = [
  [
    /^undo\b/i,
    t`To take back a square that you cancelled by hand, type ${code("/bingo uncancel <square>")}. To take back the last change to the list, type ${code("/bingo words undo")}.`,
  ],
  [
    /^(stop|quit)\b/i,
    t`To end the round for everyone, type ${code("/bingo end")}. To stop playing yourself, type ${code("/bingo leave")}.`,
  ],
  [
    /^((start|new|play) )?\d/i,
    t`To choose how long rounds run, type ${code("/bingo set length 45m")}, and then ${code("/bingo")}. For a talk or a call, type ${code("/bingo live 45m")}.`,
  ],
  [
    /^show (?!card$)/i,
    t`${code("/bingo")} shows your card, and ${code("/bingo words show <term>")} what cancels a square.`,
  ],
];
