import { Cron } from "croner";
import type { Refusal, Success } from "../result.ts";

export interface Schedule {
  /** Sorted; 0 is Sunday. */
  readonly days: readonly number[];
  readonly hour: number;
  readonly minute: number;
  /** An IANA name, so that the time follows daylight saving. */
  readonly zone: string;
}

export type ScheduleRefusal = Refusal<
  "no-time" | "no-days" | "bad-time" | "bad-day" | "bad-zone",
  { word: string }
>;

export const SILENT_ROUNDS_TO_STOP = 5;

export const DAY_NAMES = [
  "Sunday",
  "Monday",
  "Tuesday",
  "Wednesday",
  "Thursday",
  "Friday",
  "Saturday",
] as const;

const DAY_SETS = new Map([
  ["daily", [0, 1, 2, 3, 4, 5, 6]],
  ["day", [0, 1, 2, 3, 4, 5, 6]],
  ["weekdays", [1, 2, 3, 4, 5]],
  ["weekday", [1, 2, 3, 4, 5]],
  ["weekends", [0, 6]],
]);

const FILLERS = new Set(["at", "on", "and", "every", "in"]);

/** Reads `weekdays 09:30 Europe/Paris`, `mon,thu 9am` or `mon-fri 9.30`. The zone may be absent. */
export function parseSchedule(
  text: string,
): Success<Omit<Schedule, "zone"> & { zone: string | undefined }> | ScheduleRefusal {
  const words = text
    .replace(/(?<=\d)\s(?=[ap]m\b)/i, "")
    .split(/[\s,]+/)
    .filter((word) => word && !FILLERS.has(word.toLowerCase()));
  const timeAt = words.findIndex((word) => /^\d/.test(word));
  const [timeWord, ...zoneWords] = timeAt < 0 ? [] : words.slice(timeAt);
  if (!timeWord) return { ok: false, reason: "no-time", word: text };
  const time = parseTime(timeWord);
  if (!time) return { ok: false, reason: "bad-time", word: timeWord };

  const days = new Set<number>();
  for (const word of words.slice(0, timeAt)) {
    const named = parseDays(word.toLowerCase());
    if (!named) return { ok: false, reason: "bad-day", word };
    for (const day of named) days.add(day);
  }
  if (days.size === 0) return { ok: false, reason: "no-days", word: text };

  const zoneWord = zoneWords.join("_");
  const zone = zoneWord ? zoneNamed(zoneWord) : undefined;
  if (zoneWord && !zone) return { ok: false, reason: "bad-zone", word: zoneWords.join(" ") };
  return { ok: true, days: [...days].sort(), ...time, zone };
}

export function nextRun({ days, hour, minute, zone }: Schedule, after: number): number {
  const cron = new Cron(`${minute} ${hour} * * ${days.join(",")}`, { timezone: zone });
  const next = cron.nextRun(new Date(after));
  if (!next) throw new RangeError("a weekly schedule always has a next run");
  return next.getTime();
}

/** Abbreviations are refused: IST is three zones, and EST would ignore daylight saving. */
export function zoneNamed(name: string): string | undefined {
  if (!/\/|^(utc|gmt)$/i.test(name)) return undefined;
  try {
    const { timeZone } = new Intl.DateTimeFormat("en", { timeZone: name }).resolvedOptions();
    // Intl fixes the letter case, but also swaps in old names: Calcutta for Kolkata.
    return timeZone.toLowerCase() === name.toLowerCase() ? timeZone : name;
  } catch {
    return undefined;
  }
}

function parseTime(word: string): Pick<Schedule, "hour" | "minute"> | undefined {
  const [, hours, minutes, half] = /^(\d\d?)(?:[:.]([0-5]\d))?([ap]m)?$/i.exec(word) ?? [];
  const hour = Number(hours);
  const minute = Number(minutes ?? 0);
  if (!half) return minutes && hour < 24 ? { hour, minute } : undefined;
  if (hour < 1 || hour > 12) return undefined;
  return { hour: (hour % 12) + (half.toLowerCase() === "pm" ? 12 : 0), minute };
}

function parseDays(word: string): readonly number[] | undefined {
  const set = DAY_SETS.get(word);
  if (set) return set;
  const [first = -1, last = first, ...more] = word.split(/[-–]/).map(parseDay);
  if (first < 0 || last < 0 || more.length > 0) return undefined;
  return Array.from({ length: ((last - first + 7) % 7) + 1 }, (_, step) => (first + step) % 7);
}

function parseDay(word: string): number {
  return word.length < 3
    ? -1
    : DAY_NAMES.findIndex((day) => `${day}s`.toLowerCase().startsWith(word));
}
