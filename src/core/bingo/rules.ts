import { type Length, parseLength } from "./length.ts";

export const CHOICES = {
  "own-words": ["solo", "always", "never"],
  diagonals: ["off", "on"],
  win: ["auto", "call"],
  reactions: ["off", "on"],
  bots: ["off", "on"],
  clips: ["on", "off"],
  nudges: ["on", "off"],
  lock: ["off", "on"],
} as const;

export const RANGES = {
  size: { min: 3, max: 7 },
} as const;

type Choices = { readonly [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number] };

/** A channel's settings, under the names that people type. */
export type Settings = Choices & { readonly size: number | "auto"; readonly length: Length };

/** The players, and the working days of talk, that a round's cards are made for. */
export interface Forecast {
  readonly players: number;
  readonly days: number;
}

/** A round's copy of the settings, in which the size is a number. */
export type Rules = Settings & {
  readonly size: number;
  readonly isAutoSized?: boolean;
  /** A round for one talk. Its players tick their own squares, and a line must be claimed. */
  readonly isLive?: boolean;
  readonly forecast: Forecast;
};

export type SettingName = keyof Settings;

export const DEFAULT_SETTINGS: Settings = {
  size: "auto",
  "own-words": "solo",
  diagonals: "off",
  win: "auto",
  reactions: "off",
  bots: "off",
  clips: "on",
  nudges: "on",
  length: "7d",
  lock: "off",
};

/** Also what a stored round means by a rule that it lacks. */
export const DEFAULT_RULES: Rules = {
  ...DEFAULT_SETTINGS,
  size: 4,
  forecast: { players: 8, days: 5 },
};

export const SETTING_NAMES = Object.keys(DEFAULT_SETTINGS) as SettingName[];

/** `days 3` is another way to write `length 3d`, in a command, a form and stored settings. */
export const TYPED_NAMES = [...SETTING_NAMES, "days"] as const;

/** These are read from the channel, not from the round's copy, so they apply at once. */
const IMMEDIATE_SETTINGS: readonly SettingName[] = ["reactions", "bots", "clips", "nudges", "lock"];

export const ROUND_SETTINGS = SETTING_NAMES.filter((name) => !IMMEDIATE_SETTINGS.includes(name));

/** Whether a round that opened now would be played by other rules. */
export function rulesDiffer(rules: Rules, settings: Settings): boolean {
  const openedWith: Settings = rules.isAutoSized ? { ...rules, size: "auto" } : rules;
  return ROUND_SETTINGS.some((name) => openedWith[name] !== settings[name]);
}

/** The values that a form offers for a setting. Only `length` takes others too. */
export function valuesOf(name: SettingName): readonly string[] {
  if (name === "size") return ["auto", ...numbersFrom(RANGES.size.min, RANGES.size.max)];
  if (name !== "length") return CHOICES[name];
  const short = "5m 10m 15m 20m 30m 45m 1h 90m 2h 3h 4h 6h 8h 12h".split(" ");
  return [...short, ...numbersFrom(1, 30).map((days) => `${days}d`)];
}

function numbersFrom(min: number, max: number): string[] {
  return Array.from({ length: max - min + 1 }, (_, step) => String(min + step));
}

export function parseSetting(
  name: SettingName | "days",
  typed: string,
): Partial<Settings> | undefined {
  if (name === "days") return /^\d+$/.test(typed) ? parseSetting("length", `${typed}d`) : undefined;
  if (name === "length") {
    const length = parseLength(typed);
    return length && { length };
  }
  const value = typed.toLowerCase();
  if (!valuesOf(name).includes(value)) return undefined;
  return { [name]: /^\d/.test(value) ? Number(value) : value };
}

export function ownWordsCount(rules: Rules, playersDealt: number): boolean {
  return rules["own-words"] === "always" || (rules["own-words"] === "solo" && playersDealt < 2);
}

/** How far a list is from filling one card. */
export interface Shortfall {
  readonly size: number;
  readonly terms: number;
  readonly needed: number;
}

export function shortfallOf(terms: readonly unknown[], settings: Settings): Shortfall | undefined {
  const size = settings.size === "auto" ? RANGES.size.min : settings.size;
  const needed = size * size - terms.length;
  return needed > 0 ? { size, terms: terms.length, needed } : undefined;
}

/** The size of card that this many picked terms are meant for. */
export function sizeOfPick(terms: number): number {
  return Math.min(Math.max(Math.round(Math.sqrt(terms)), RANGES.size.min), RANGES.size.max);
}
