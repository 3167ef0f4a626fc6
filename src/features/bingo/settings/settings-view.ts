import type { View } from "@slack/types";
import { z } from "zod";
import { LENGTHS } from "../../../core/bingo/length.ts";
import {
  CHOICES,
  RANGES,
  SETTING_NAMES,
  type SettingName,
  type Settings,
  type Shortfall,
  valuesOf,
} from "../../../core/bingo/rules.ts";
import { DAY_NAMES, type Schedule, type TypedSchedule } from "../../../core/bingo/schedule.ts";
import { quoted } from "../../../core/excerpt.ts";
import {
  type Blocks,
  bullets,
  buttons,
  choice,
  footnote,
  type Message,
  message,
  modal,
  note,
  paragraph,
} from "../../../slack/blocks.ts";
import { bold, channel, code, date, type Text, t } from "../../../slack/text.ts";
import { joined, listed } from "../../../slack/wording.ts";
import { explainShortfall } from "../round/refusal-view.ts";
import { ACTIONS } from "../store/actions.ts";
import { type Channel, settingsOf } from "../store/channels.ts";
import { appsHeard } from "../views/post-view.ts";

/** What a change to a channel's list or settings means for play. */
export const CONSEQUENCES = z.object({
  /** An open round that goes on with the list or the rules that it opened with. */
  outdatedRound: z.number().optional(),
  shortfall: z.object({ size: z.number(), terms: z.number(), needed: z.number() }).optional(),
});

export type Consequences = z.output<typeof CONSEQUENCES>;

/** What the modal must remember until it is submitted. */
interface SettingsForm {
  readonly channel: string;
  readonly responseUrl: string;
  readonly shown: Settings;
}

const MEANINGS: Record<SettingName, string> = {
  size: "Squares along each side of a card. auto: 3 to 5, by how many terms a round is likely to hear.",
  "own-words":
    "Whether your words cancel your own squares. solo: they do until a second player joins.",
  diagonals: "Whether a diagonal is a line.",
  win: "auto: a full line wins at once. call: you must then use the word “bingo” in a message.",
  reactions: "Add a bee to each message that cancels a square. Applies at once.",
  bots: "on: hear every app and workflow. off: only those allowed one by one. Applies at once.",
  clips: "Hear the audio and video clips that Slack transcribes. Applies at once.",
  nudges: "Send each player one DM a round, when they are first one square away. Applies at once.",
  length: "How long a round runs before the closest card wins. m is minutes, h hours and d days.",
  repeat:
    "When a round of a day or more is won or runs out, open the next for its players. Applies at once.",
  lock: "on: only whoever locks it, and workspace admins, can change the list, the settings and the schedule, open a talk, or pause or end a round.",
};

export function settingsModal(form: SettingsForm, stored: Channel | undefined): View {
  return modal(
    {
      title: "Bingo settings",
      form: { callback: ACTIONS.settings, submit: "Save", state: JSON.stringify(form) },
    },
    paragraph(t`For everyone in ${channel(form.channel)}. ${appsHeard(stored)}`),
    SETTING_NAMES.map((name) =>
      choice({
        name,
        label: name,
        hint: MEANINGS[name],
        // A command can set a length that is not among the usual ones.
        values: [...new Set([...valuesOf(name), `${form.shown[name]}`])],
        chosen: `${form.shown[name]}`,
      }),
    ),
  );
}

export function settingsMessage(stored: Channel | undefined): Message {
  const settings = settingsOf(stored);
  return message(
    paragraph(t`To change one: ${code("/bingo set <name> <value>")}`),
    bullets(
      SETTING_NAMES.map(
        (name) => t`${code(name)} is ${bold(settings[name])} (${allowed(name)}). ${MEANINGS[name]}`,
      ),
    ),
    footnote(appsHeard(stored)),
  );
}

export function badValueNote(name: SettingName, typed: string): Message {
  const problem = typed ? `${name} cannot be ${quoted(typed)}` : `${name} needs a value`;
  const example = name === "length" ? "45m" : valuesOf(name)[1];
  return note(
    t`${problem}. It takes ${allowed(name)}, as in ${code(`/bingo set ${name} ${example}`)}.`,
  );
}

/** `meanwhile` is what others changed while a form was open. */
export function settingsChangeMessage(
  change: Partial<Settings>,
  consequences: Consequences,
  meanwhile: Partial<Settings> = {},
): Message {
  const changes = (settings: Partial<Settings>): Text[] =>
    Object.entries(settings).map(([name, value]) => t`${name} is now ${bold(value)}`);
  const [own, others] = [changes(change), changes(meanwhile)];
  const nothing = others.length > 0 ? "You changed nothing." : "The settings are unchanged.";
  return message(
    paragraph([
      own.length > 0 ? t`Saved: ${joined(own, ", ")}.` : nothing,
      others.length > 0 &&
        t` While your form was open, someone else made a change: ${joined(others, ", ")}.`,
    ]),
    consequenceBlocks(consequences),
  );
}

export function consequenceBlocks({ outdatedRound, shortfall }: Consequences): Blocks {
  return [
    shortfall && paragraph(explainShortfall(shortfall)),
    outdatedRound !== undefined && [
      paragraph(
        "The open round keeps the list and rules that it opened with, so this applies from the next round. A restart applies it now, and deals everyone a new card.",
      ),
      buttons({ label: "Restart round", action: ACTIONS.restart, value: `${outdatedRound}` }),
    ],
  ];
}

export interface ScheduleReport {
  readonly schedule: Schedule | null;
  /** When a round will open, if the open one runs its full time. Null if the schedule rests. */
  readonly next: number | "paused" | null;
  /** Whether a round opens earlier if the open one is won. */
  readonly maySkip: boolean;
}

export function scheduleMessage(
  { schedule, next, maySkip }: ScheduleReport,
  {
    typed,
    replaced,
    shortfall,
  }: { typed?: TypedSchedule; replaced?: Schedule | null; shortfall?: Shortfall | undefined } = {},
): Message {
  if (!schedule)
    return note(t`No schedule is set. To set one: ${code("/bingo schedule weekdays 09:30")}`);
  const time = timeOf(schedule);
  const when =
    next === null
      ? t`It is resting, because nobody was playing. ${code("/bingo")} wakes it.`
      : next === "paused"
        ? "None opens while the open round is paused."
        : t`Next: ${date(next)}${maySkip && ", or earlier if the open round ends early"}.`;
  return message(
    paragraph(
      t`A round opens ${describe(schedule)} if none is open, and the regulars are dealt in. ${when} To stop: ${code("/bingo schedule off")}`,
    ),
    !!replaced &&
      paragraph(t`This replaces the schedule ${describe(replaced)}. A channel has only one.`),
    typed?.hasTime === false &&
      paragraph(
        t`You gave no time, so I chose ${time}. To change it, set the schedule again with one.`,
      ),
    typed?.mayMeanAfternoon &&
      paragraph(
        t`That is at night. If you meant the afternoon, write ${code(`${time.slice(1)}pm`)}.`,
      ),
    shortfall && paragraph(explainShortfall(shortfall)),
  );
}

function describe(schedule: Schedule): Text {
  return t`${bold(t`${namesOf(schedule.days)} at ${timeOf(schedule)}`)} (${schedule.zone})`;
}

function timeOf({ hour, minute }: Schedule): string {
  return [hour, minute].map((part) => `${part}`.padStart(2, "0")).join(":");
}

function namesOf(days: readonly number[]): Text {
  if (days.length === 7) return "daily";
  if (days.join("") === "12345") return "on weekdays";
  return t`on ${listed(days.map((day) => `${DAY_NAMES[day]}s`))}`;
}

function allowed(name: SettingName): Text {
  if (name === "size") return `${RANGES.size.min} to ${RANGES.size.max}, or auto`;
  if (name === "length") return `${LENGTHS.min} to ${LENGTHS.max}`;
  return listed(CHOICES[name], 3, "or");
}
