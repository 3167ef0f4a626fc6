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
import { DAY_NAMES, type TypedSchedule } from "../../../core/bingo/schedule.ts";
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
import { appsHeard } from "../round/opening-view.ts";
import { explainShortfall } from "../round/refusal-view.ts";
import { ACTIONS } from "../store/actions.ts";
import { type Channel, settingsOf } from "../store/channels.ts";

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
  lock: "on: only whoever locks it, and workspace admins, can change the list, the settings and the schedule, or end a round.",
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

export function badValueNote(name: SettingName | "days", typed: string): Message {
  const problem = typed ? `${name} cannot be ${quoted(typed)}` : `${name} needs a value`;
  const example = name === "days" ? 2 : name === "length" ? "45m" : valuesOf(name)[1];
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
  const describe = (settings: Partial<Settings>): Text[] =>
    Object.entries(settings).map(([name, value]) => t`${name} is now ${bold(value)}`);
  const [own, others] = [describe(change), describe(meanwhile)];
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

export function scheduleMessage(
  stored: Channel | undefined,
  shortfall?: Shortfall,
  typed?: TypedSchedule,
): Message {
  if (!stored?.schedule || !stored.nextRunAt) {
    return note(t`No schedule is set. To set one: ${code("/bingo schedule weekdays 09:30")}`);
  }
  const { days, hour, minute, zone } = stored.schedule;
  const time = [hour, minute].map((part) => `${part}`.padStart(2, "0")).join(":");
  return message(
    paragraph(
      t`A round opens ${bold(t`${namesOf(days)} at ${time}`)} (${zone}) if none is open, and the regulars are dealt in. Next: ${date(stored.nextRunAt)}. To stop: ${code("/bingo schedule off")}`,
    ),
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

function namesOf(days: readonly number[]): Text {
  if (days.length === 7) return "daily";
  if (days.join("") === "12345") return "on weekdays";
  return t`on ${listed(days.map((day) => `${DAY_NAMES[day]}s`))}`;
}

function allowed(name: SettingName | "days"): Text {
  if (name === "size") return `${RANGES.size.min} to ${RANGES.size.max}, or auto`;
  if (name === "length") return `${LENGTHS.min} to ${LENGTHS.max}`;
  return name === "days"
    ? `1 to ${Number.parseInt(LENGTHS.max, 10)}`
    : listed(CHOICES[name], 3, "or");
}
