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
  "not-weekly" | "no-dates" | "days-twice" | "no-days" | "bad-time" | "bad-day" | "bad-zone",
  { word: string }
>;

export const DAY_NAMES = [
  "Sunday",
  "Monday",
  "Tuesday",
  "Wednesday",
  "Thursday",
  "Friday",
  "Saturday",
] as const;

const DAY_SETS = [
  [/^(?:daily|day|everyday)$/, [0, 1, 2, 3, 4, 5, 6]],
  [/^(?:(?:week|work|working|business)-?days?|m-f)$/, [1, 2, 3, 4, 5]],
  [/^weekends?$/, [0, 6]],
] as const;

const FILLER =
  /^(?:at|on|and|every|each|in|from|the|o['’]clock|mornings?|afternoons?|evenings?|time|please|)$/i;
const NOT_WEEKLY =
  /\b(?:other|alternat\w+|bi-?weekly|fortnight\w*|month\w*|second|2nd|every (?:two|three|four|\d) weeks)\b/i;
/** A start, an end or a date. By the time this is used, a range of days is one word. */
const DATE =
  /\b(?:until|till|through|thru|to|from(?! [\p{L}.]+-| ?,)|start\w*|begin\w*|end(?:s|ing)?|for|next|this|today|tomorrow|holidays?|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|\d\d?(?:st|nd|rd|th)|\d+[-/]\d+[-/]\d+|\d\d?\/\d\d?)\b/iu;
const REGIONS = "Europe America Asia Africa Australia Pacific Atlantic Indian".split(" ");
const DEFAULT_TIME = "09:00";
const EXCEPT = /^(?:except|excluding)$/i;
/** Anything that is meant as a time, valid or not. A digit inside a word belongs to a zone. */
const TIME = /(?<![^ ,;@(])(?:\d[\d:.h]*(?: ?[ap]\.?m\b\.?)?|noon|midday|midnight)(?![^ ,;)])/i;
const RANGE =
  / ?[-–—] ?|(?<=(?<![-–—])\b(?:mo|tu|we|th|fr|sa|su)[a-z]{0,8}\.?) (?:to|through|thru|until|till) /gi;

export interface TypedSchedule extends Omit<Schedule, "zone"> {
  readonly zone: string | undefined;
  readonly hasTime: boolean;
  /** `2:30` is read as at night, which may not be what was meant. */
  readonly mayMeanAfternoon: boolean;
}

/** Reads days, and perhaps a time and a zone, in any order: `weekdays 09:30 Europe/Paris`. */
export function parseSchedule(text: string): Success<TypedSchedule> | ScheduleRefusal {
  // A zone's name has no accents.
  const line = text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(/[\s!]+/g, " ");
  const [found] = TIME.exec(line) ?? [];
  const rest = line.replace(TIME, ",").replace(RANGE, "-");
  const [interval] = NOT_WEEKLY.exec(line) ?? [];
  if (interval) return { ok: false, reason: "not-weekly", word: interval };
  const [date] = DATE.exec(rest) ?? [];
  if (date) return { ok: false, reason: "no-dates", word: date };
  const typedTime = found ?? DEFAULT_TIME;
  const words = wordsOf(rest);
  const secondTime = words.find((word) => /^\d/.test(word));
  if (secondTime) return { ok: false, reason: "bad-time", word: secondTime };
  const [partOfDay] = /morning|afternoon|evening/i.exec(line) ?? [];
  const halfOfDay = partOfDay ? (/^m/i.test(partOfDay) ? "am" : "pm") : "";
  const time = parseTime(found ? found + halfOfDay : typedTime) ?? parseTime(typedTime);
  if (!time) return { ok: false, reason: "bad-time", word: typedTime };
  if (partOfDay && time.hour < 12 !== (halfOfDay === "am"))
    return { ok: false, reason: "bad-time", word: partOfDay };

  const days = new Set<number>();
  const others: string[] = [];
  let isException = false;
  for (const [at, word] of words.entries()) {
    const named = parseDays(word.toLowerCase());
    if (EXCEPT.test(word)) {
      const next = words[at + 1] ?? word;
      if (!parseDays(next.toLowerCase())) return { ok: false, reason: "no-dates", word: next };
      isException = true;
    } else if (!named) {
      others.push(word);
    } else if (!isException && named.some((day) => days.has(day)) && named.length !== days.size) {
      // In `daily mon-fri`, one of the two words would do nothing.
      return { ok: false, reason: "days-twice", word };
    }
    for (const day of named ?? []) days[isException ? "delete" : "add"](day);
  }

  const zone = others.length > 0 ? zoneNamed(others.join("_")) : undefined;
  const [unknown] = zone ? [] : others;
  if (unknown) {
    const isLast = days.size > 0 && line.indexOf(unknown) > line.indexOf(typedTime);
    return isLast
      ? { ok: false, reason: "bad-zone", word: others.join(" ") }
      : { ok: false, reason: "bad-day", word: unknown };
  }
  if (days.size === 0) return { ok: false, reason: "no-days", word: text };
  const mayMeanAfternoon = /^[1-5][:.]\d\d\.?$/.test(typedTime) && !halfOfDay;
  return {
    ok: true,
    days: [...days].sort(),
    ...time,
    zone,
    hasTime: found !== undefined,
    mayMeanAfternoon,
  };
}

/** `working days` becomes one word. */
function wordsOf(line: string): string[] {
  return line
    .replace(/\b(week|work|working|business) (?=days?\b)/gi, "$1")
    .replace(/\.(?!\d)/g, "")
    .split(/[ ,;&@()]|\+(?!\d)/)
    .map((word) => word.replace(/^-|-$/g, ""))
    .filter((word) => !FILLER.test(word));
}

export function nextRun({ days, hour, minute, zone }: Schedule, after: number): number {
  const cron = new Cron(`${minute} ${hour} * * ${days.join(",")}`, { timezone: zone });
  const next = cron.nextRun(new Date(after));
  if (!next) throw new RangeError("a weekly schedule always has a next run");
  return next.getTime();
}

/** Takes `Europe/Paris` or `Paris`. Abbreviations are refused: IST is three zones, and EST would ignore daylight saving. */
export function zoneNamed(name: string): string | undefined {
  if (!/\/|^(utc|gmt)$/i.test(name)) {
    const city = name.toLowerCase().replace(/(?<![a-z])[a-z]/g, (letter) => letter.toUpperCase());
    // Australia also has zones with names such as North and ACT, which are no cities.
    if (/^(?:North|South|West|Act|Nsw|Lhi)$/.test(city)) return undefined;
    return REGIONS.map((region) => zoneNamed(`${region}/${city}`)).find(Boolean);
  }
  try {
    const { timeZone } = new Intl.DateTimeFormat("en", { timeZone: name }).resolvedOptions();
    // Intl fixes the letter case, but also swaps in old names: Calcutta for Kolkata.
    return timeZone.toLowerCase() === name.toLowerCase() ? timeZone : name;
  } catch {
    return undefined;
  }
}

/** A bare hour is refused, because `9` may mean the morning or the evening. */
function parseTime(text: string): Pick<Schedule, "hour" | "minute"> | undefined {
  const typed = text.toLowerCase();
  if (/^[a-z]/.test(typed)) return { hour: typed.startsWith("midnight") ? 0 : 12, minute: 0 };
  const [, hours, minutes, half] =
    /^(\d\d?)(?:[:.h]?([0-5]\d)(?::00)?|h)?(?: ?([ap])\.?m)?\.?$/.exec(typed) ?? [];
  const hour = Number(hours);
  const minute = Number(minutes ?? 0);
  if (!half) return (minutes || typed.endsWith("h")) && hour < 24 ? { hour, minute } : undefined;
  if (hour < 1 || hour > 12) return undefined;
  return { hour: (hour % 12) + (half === "p" ? 12 : 0), minute };
}

/** Reads `weekdays`, `thu`, `mon-fri` or `mon/wed/fri`. */
function parseDays(word: string): readonly number[] | undefined {
  const ranges = word.split("/").filter(Boolean).map(parseRange);
  return ranges.every((range) => range !== undefined) ? ranges.flat() : undefined;
}

function parseRange(word: string): readonly number[] | undefined {
  const [, set] = DAY_SETS.find(([name]) => name.test(word)) ?? [];
  if (set) return set;
  const named = word.split("-").map(parseDay);
  if (named.includes(-1)) return undefined;
  // Three days with hyphens between them are a list.
  if (named.length !== 2) return named;
  const [first = 0, last = 0] = named;
  return Array.from({ length: ((last - first + 7) % 7) + 1 }, (_, step) => (first + step) % 7);
}

function parseDay(word: string): number {
  const start = word === "weds" ? "wed" : word;
  return start.length < 2
    ? -1
    : DAY_NAMES.findIndex((day) => `${day}s`.toLowerCase().startsWith(start));
}
