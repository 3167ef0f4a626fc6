// What the posts of chat rounds and live rounds have in common.

import { MAX_PAUSE, type Round } from "../../../core/bingo/round.ts";
import type { Services } from "../../../runtime/feature.ts";
import { type Blocks, type ButtonSpec, paragraph } from "../../../slack/blocks.ts";
import { date, type Text, t, user } from "../../../slack/text.ts";
import { duration } from "../../../slack/wording.ts";
import { ACTIONS } from "../store/actions.ts";
import { type Channel, settingsOf } from "../store/channels.ts";

/** The privacy feature answers it. It also works for outsiders, who cannot type our commands. */
export const OPT_OUT_BUTTON = { label: "Opt out", action: "bingo_opt_out" };

export function joinButtons({ outcome }: Round, label = "Deal me in"): ButtonSpec[] {
  return outcome === null ? [{ label, action: ACTIONS.deal, style: "primary" }] : [];
}

/** An opening outlasts its round's row, and then forget-me could not take a name out of it. */
export function whoOpened({ openedBy, outcome }: Round): Text {
  return openedBy && outcome === null ? t`${user(openedBy)} opened a round` : "A round has opened";
}

/** The start of a result, if nobody won. */
export function noWinBlocks({ outcome, endedBy }: Round): Blocks {
  const who = endedBy ? user(endedBy) : "Someone";
  return [
    outcome === "ended" && paragraph(t`${who} ended the round. Nobody had won.`),
    outcome === "expired" && paragraph("Time is up, and nobody won this round."),
    outcome === "lapsed" &&
      paragraph(`This round was paused for ${duration(MAX_PAUSE)}, so it is over. Nobody had won.`),
  ];
}

/** A round that is overdue opens at once, or is skipped. */
export function nextRoundText(nextRunAt: number, now: number): Text {
  return nextRunAt > now ? t`The next round opens ${date(nextRunAt)}.` : "The schedule goes on.";
}

export function privacyNotice(
  channel: Channel | undefined,
  disabled: Services["disabled"],
): string {
  return (
    `${whatIsHeard(channel)} ` +
    (disabled.has("meetings") ? "" : "A meeting's transcript is heard if someone asks. ") +
    "Stored: which of the list's phrases were heard, message ids, speaker ids and counts, never message text. " +
    "If you do not want to be heard, press Opt out or type /bingo ignore-me on."
  );
}

function whatIsHeard(channel: Channel | undefined): string {
  const clips = settingsOf(channel).clips === "on" ? ", clips" : "";
  return `Heard: messages${clips} and thread replies in this channel while the round is open, and recent history to see which terms are common. ${appsHeard(channel)}`;
}

export function appsHeard(stored: Channel | undefined): string {
  if (settingsOf(stored).bots === "on") return "Apps and workflows are heard too.";
  const names = (stored?.apps ?? []).flatMap(({ name, isHeard }) => (isHeard ? name : []));
  return `Apps and workflows are not heard${names.length > 0 ? `, except ${names.join(", ")}` : ""}.`;
}
