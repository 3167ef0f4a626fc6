export const CHOICES = {
  "own-words": ["solo", "always", "never"],
  diagonals: ["off", "on"],
  win: ["auto", "call"],
  reactions: ["off", "on"],
  bots: ["off", "on"],
} as const;

export const RANGES = {
  size: { min: 3, max: 7 },
  days: { min: 1, max: 30 },
} as const;

/** A channel's settings, under the names that people type. A round keeps a copy as its rules. */
export type Rules = { readonly [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number] } & {
  readonly [Name in keyof typeof RANGES]: number;
};

export type SettingName = keyof Rules;

export const DEFAULT_RULES: Rules = {
  size: 4,
  "own-words": "solo",
  diagonals: "off",
  win: "auto",
  reactions: "off",
  bots: "off",
  days: 7,
};

export const SETTING_NAMES = Object.keys(DEFAULT_RULES) as SettingName[];

/** These are read from the channel, not from the round's copy, so they apply at once. */
export const IMMEDIATE_SETTINGS: readonly SettingName[] = ["reactions", "bots"];

/** Every value that a setting takes, as typed. */
export function valuesOf(name: SettingName): readonly string[] {
  if (name !== "size" && name !== "days") return CHOICES[name];
  const { min, max } = RANGES[name];
  return Array.from({ length: max - min + 1 }, (_, step) => String(min + step));
}

export function parseSetting(name: SettingName, typed: string): Partial<Rules> | undefined {
  const value = typed.toLowerCase();
  if (!valuesOf(name).includes(value)) return undefined;
  return { [name]: name in RANGES ? Number(value) : value };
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

export function shortfallOf(terms: readonly unknown[], { size }: Rules): Shortfall | undefined {
  const needed = size * size - terms.length;
  return needed > 0 ? { size, terms: terms.length, needed } : undefined;
}
