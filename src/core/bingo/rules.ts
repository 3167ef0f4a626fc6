import { type Length, parseLength } from "./length.ts";

export const CHOICES = {
  "own-words": ["solo", "always", "never"],
  diagonals: ["off", "on"],
  win: ["auto", "call"],
  reactions: ["off", "on"],
  bots: ["off", "on"],
  clips: ["on", "off"],
  nudges: ["on", "off"],
  repeat: ["on", "off"],
  lock: ["off", "on"],
} as const;

export const RANGES = {
  size: { min: 3, max: 7 },
} as const;

/** After this many rounds without a touch, a player gets no nudge, and a run or a schedule rests. */
export const IDLE_ROUNDS = { nudge: 3, run: 3, schedule: 5 } as const;

type Choices = { readonly [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number] };

/** A channel's settings, under the names that people type. */
export type Settings = Choices & { readonly size: number | "auto"; readonly length: Length };

/** The players, and the working days of talk, that a round's cards are made for. */
export interface Forecast {
  readonly players: number;
  readonly days: number;
}

/** These are copied into a round when it opens. The other settings apply at once. */
export const ROUND_SETTINGS = ["size", "own-words", "diagonals", "win", "length"] as const;

/** How one round is played. */
export interface Rules extends Pick<Settings, "own-words" | "diagonals" | "length"> {
  readonly size: number;
  readonly isAutoSized?: boolean | undefined;
  /** With `claim`, a full line wins only once it is claimed and confirmed. */
  readonly win: Settings["win"] | "claim";
  readonly forecast: Forecast;
}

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
  repeat: "on",
  lock: "off",
};

export const SETTING_NAMES = Object.keys(DEFAULT_SETTINGS) as SettingName[];

/** Whether a round that opened now would be played by other rules. */
export function rulesDiffer(rules: Rules, settings: Settings): boolean {
  const openedWith = rules.isAutoSized ? { ...rules, size: "auto" } : rules;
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

export function parseSetting(name: SettingName, typed: string): Partial<Settings> | undefined {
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

export function shortfallOf(
  terms: readonly unknown[],
  settings: Pick<Settings, "size">,
): Shortfall | undefined {
  const size = settings.size === "auto" ? RANGES.size.min : settings.size;
  const needed = size * size - terms.length;
  return needed > 0 ? { size, terms: terms.length, needed } : undefined;
}

/** The size of card that this many picked terms are meant for. */
export function sizeOfPick(terms: number): number {
  return Math.min(Math.max(Math.round(Math.sqrt(terms)), RANGES.size.min), RANGES.size.max);
}
