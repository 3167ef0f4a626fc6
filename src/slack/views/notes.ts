import type { CardState } from "../../app/bingo/card-state.ts";
import type { Skip } from "../../core/bingo/schedule.ts";
import { ACTIONS } from "./actions.ts";
import { buttons, type Message, message, note, paragraph } from "./blocks.ts";
import { bold, code, t } from "./text.ts";
import { count, duration, listed } from "./wording.ts";

// Short private messages about one person's game.

export function ownWordsNote(
  { terms, standing }: CardState,
  cancelled: readonly number[],
): Message {
  const names = cancelled.map((term) => bold(terms[term]?.text));
  return note(
    t`Heard ${listed(names)}: you are ${count(standing.toGo, "square")} from a line. Your own words count until a second player joins.`,
  );
}

export function nudgeNote(): Message {
  return note("You have a full line. To win, use the word “bingo” in a message here.");
}

export function scheduleSkippedNote(skip: Skip): Message {
  const why =
    skip.reason === "paused"
      ? t`the last one is still paused. Type ${code("/bingo resume")} or ${code("/bingo end")}.`
      : t`the list needs ${count(skip.needed, "more term")}. Add some with ${code("/bingo words add")}.`;
  return note(t`The scheduled round did not open: ${why}`);
}

export function ignoreNote(isIgnored: boolean): Message {
  return note(
    isIgnored
      ? t`Your messages are not heard in any channel, and you sit out. To undo that: ${code("/bingo ignore-me off")}.`
      : t`Your messages are heard while a round is open, and ${code("/bingo")} deals you in. To opt out: ${code("/bingo ignore-me on")}.`,
  );
}

export function forgetQuestion(): Message {
  return message(
    paragraph(
      "Delete your data? Your cards, wins and lexicons go, in every channel, and your id is taken off everything else. This cannot be undone.",
    ),
    buttons(
      { label: "Yes, forget me", action: ACTIONS.forget, style: "danger" },
      { label: "Cancel", action: ACTIONS.dismiss },
    ),
  );
}

export function forgottenNote(isIgnored: boolean): Message {
  return note(
    isIgnored
      ? "Your data is deleted. Only your wish not to be heard is kept."
      : t`Your data is deleted. What you write from now on is still heard in open rounds, unless you type ${code("/bingo ignore-me on")}.`,
  );
}

export function deletedCardNote(): Message {
  return note("This card was deleted with the rest of your data.");
}

export function busyNote(wait: number): Message {
  return note(`Slack has asked me to slow down. Please try again in about ${duration(wait)}.`);
}

export function failureNote(): Message {
  return note(
    "Sorry, something went wrong on my side. Please try again; if it keeps happening, tell whoever runs Buzzbingo.",
  );
}
