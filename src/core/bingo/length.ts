import { DAY, HOUR, MINUTE } from "../time.ts";

const UNITS = { d: DAY, h: HOUR, m: MINUTE } as const;
type Unit = keyof typeof UNITS;

/** How long a round runs, in the largest unit that gives a whole number: `45m`, `8h` or `3d`. */
export type Length = `${number}${Unit}`;

export const LENGTHS = { min: "1m", max: "30d" } as const;

const PART = /(\d{1,5}(?:\.\d+)?) ?(mins?|minutes?|hrs?|hours?|days?|[mhd])(?![a-z]) ?/gy;

/** Reads `45m`, `2 hours` or `1h30m`. */
export function parseLength(typed: string): Length | undefined {
  const parts = [...typed.toLowerCase().matchAll(PART)];
  if (parts.map(([part]) => part).join("").length !== typed.length) return undefined;
  const exact = parts.reduce(
    (sum, [, amount, unit = ""]) => sum + Number(amount) * UNITS[unit[0] as Unit],
    0,
  );
  if (exact < millisecondsIn(LENGTHS.min) || exact > millisecondsIn(LENGTHS.max)) return undefined;
  const time = Math.round(exact / MINUTE) * MINUTE;
  const largest = (["d", "h"] as const).find((name) => time % UNITS[name] === 0) ?? "m";
  return `${time / UNITS[largest]}${largest}`;
}

export function millisecondsIn(length: Length): number {
  return Number.parseInt(length, 10) * UNITS[length.at(-1) as Unit];
}

export function lengthInWords(length: Length): string {
  const amount = Number.parseInt(length, 10);
  const unit = { d: "day", h: "hour", m: "minute" }[length.at(-1) as Unit];
  return `${amount} ${unit}${amount === 1 ? "" : "s"}`;
}

export function isUnderADay(length: Length): boolean {
  return millisecondsIn(length) < DAY;
}

/** People open a short round when they are about to talk, so it holds a whole day's talk. */
export function daysOfTalk(length: Length): number {
  const days = Math.max(1, Math.round(millisecondsIn(length) / DAY));
  return 5 * Math.floor(days / 7) + Math.min(days % 7, 5);
}

/** A round that opens late keeps its length, unless it would then run into a later day's round. */
export function deadlineOf(length: Length, openedAt: number, dueAt: number = openedAt): number {
  const time = millisecondsIn(length);
  return Math.min(openedAt + time, dueAt + Math.ceil(time / DAY) * DAY);
}
