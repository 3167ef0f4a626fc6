import { MAX_PLACES, SMALL_ROOM } from "../../../core/bingo/claims.ts";
import { lengthInWords } from "../../../core/bingo/length.ts";
import { isPaused } from "../../../core/bingo/round.ts";
import type { Services } from "../../../runtime/feature.ts";
import {
  buttons,
  footnote,
  type Message,
  message,
  note,
  paragraph,
} from "../../../slack/blocks.ts";
import { bold, code, italic, t, user } from "../../../slack/text.ts";
import { count } from "../../../slack/wording.ts";
import { howToWin } from "../cards/card-view.ts";
import { ACTIONS } from "../store/actions.ts";
import { type Channel, settingsOf } from "../store/channels.ts";
import type { RoundReport } from "../store/reports.ts";

/** The privacy feature answers it. It also works for outsiders, who cannot type our commands. */
const OPT_OUT_BUTTON = { label: "Opt out", action: "bingo_opt_out" };

export function greetingPost(): Message {
  return note(
    t`Hello! Type ${code("/bingo")} for a private card of buzzwords. What people then say here cancels its squares, and a full line wins. For a talk or a call, type ${code("/bingo live")}. I count terms in recent history, so that I can deal cards that can be won. I never store what you write. ${code("/bingo help")} has the rest.`,
  );
}

/** A channel's first opening explains the game. Later ones are short, and a button has the rest. */
export function openingPost(report: RoundReport, disabled: Services["disabled"]): Message {
  const { channel, round, terms, standings } = report;
  const { size } = round.rules;
  // An audience is new to the game, whatever the channel has played.
  const isFirst = round.number <= 1 || round.rules.isLive;
  const opener = round.openedBy ? t`${user(round.openedBy)} opened a round` : "A round has opened";
  const atOnce = standings.filter(({ card }) => card.dealtAt === round.openedAt).length;
  const dealtIn = round.isScheduled
    ? round.playersDealt > 0 && ", and the regulars are dealt in"
    : atOnce > 1 && ", and the last round's players are dealt in";
  const editor = round.listChangedBy && t`, last changed by ${user(round.listChangedBy)}`;
  const length = lengthInWords(round.rules.length);
  const talk = t` for one talk, of up to ${length}. Take a private ${size}×${size} card, and tap each word when you hear it. ${howToWin(round.rules)} With more than ${SMALL_ROOM} players, there are ${MAX_PLACES} places.`;
  const rules = isFirst
    ? t`What is said here cancels squares on private ${size}×${size} cards. ${howToWin(round.rules)}${round.rules["own-words"] === "always" && " Your own words count too."} The round runs for up to ${length}, on a list of ${count(terms.length, "term")}${editor ?? false}. If time runs out, the closest card wins.`
    : `What you say here counts for up to ${length}.`;
  const progress = round.outcome === null ? progressOf(report) : "This round is over.";
  return message(
    paragraph(
      round.rules.isLive
        ? t`${bold("Live buzzword bingo.")} ${opener}${talk}`
        : t`${bold("Buzzword bingo.")} ${opener}${dealtIn}. ${rules}`,
    ),
    progress !== "" && paragraph(italic(progress)),
    buttons(
      ...(round.outcome === null ? [DEAL_BUTTON] : []),
      OPT_OUT_BUTTON,
      ...(isFirst ? [] : [{ label: "What is heard?", action: ACTIONS.whatIsHeard }]),
    ),
    isFirst && footnote(privacyNotice(channel, disabled)),
  );
}

const DEAL_BUTTON = { label: "Deal me in", action: ACTIONS.deal, style: "primary" } as const;

/** How an open round stands, without any name. Empty until there is something to say. */
export function progressOf({ round, standings }: RoundReport): string {
  // A tap queues no update, so this would be out of date in a live round.
  if (round.rules.isLive) return isPaused(round) ? "Paused." : "";
  const toGo = standings[0]?.toGo ?? round.rules.size;
  const best = toGo === 0 ? "has a full line" : `is ${count(toGo, "square")} from a line`;
  const parts = [isPaused(round) && "Paused.", toGo < round.rules.size && `The best card ${best}.`];
  return parts.filter(Boolean).join(" ");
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

export function whatIsHeard(channel: Channel | undefined): string {
  const clips = settingsOf(channel).clips === "on" ? ", clips" : "";
  return `Heard: messages${clips} and thread replies in this channel while the round is open, and recent history to see which terms are common. ${appsHeard(channel)}`;
}

export function appsHeard(stored: Channel | undefined): string {
  if (settingsOf(stored).bots === "on") return "Apps and workflows are heard too.";
  const names = (stored?.apps ?? []).flatMap(({ name, isHeard }) => (isHeard ? name : []));
  return `Apps and workflows are not heard${names.length > 0 ? `, except ${names.join(", ")}` : ""}.`;
}

export function pausePost(kind: "paused" | "resumed", by: string): Message {
  return note(
    kind === "paused"
      ? t`${user(by)} paused the round. Nothing is heard, and its clock stops, until someone types ${code("/bingo resume")}.`
      : t`${user(by)} resumed the round.`,
  );
}
