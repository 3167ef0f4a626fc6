// The shapes of bingo's JSON columns. A change of shape needs a migration that rewrites the rows.

import { z } from "zod";
import type { Counts } from "../../../core/bingo/counts.ts";
import type { Length } from "../../../core/bingo/length.ts";
import type { Pause } from "../../../core/bingo/round.ts";
import {
  CHOICES,
  parseSetting,
  type Rules,
  SETTING_NAMES,
  type SettingName,
  type Settings,
} from "../../../core/bingo/rules.ts";
import type { Schedule } from "../../../core/bingo/schedule.ts";
import type { Term } from "../../../core/bingo/term.ts";

function setting<Value>(name: SettingName): z.ZodType<Value> {
  return z.custom<Value>((value) => parseSetting(name, `${value}`));
}

/** A channel stores only the settings that were changed. */
export const SETTINGS: z.ZodType<Partial<Settings>> = z.object(
  Object.fromEntries(SETTING_NAMES.map((name) => [name, setting(name).optional()])),
);

export const RULES: z.ZodType<Rules> = z.object({
  size: z.number().and(setting("size")),
  isAutoSized: z.boolean().optional(),
  "own-words": z.enum(CHOICES["own-words"]),
  diagonals: z.enum(CHOICES.diagonals),
  win: z.enum([...CHOICES.win, "claim"]),
  length: setting<Length>("length"),
  forecast: z.object({ players: z.number(), days: z.number() }),
});

export const OTHER_APPS = z.array(
  z.object({ id: z.string(), name: z.string(), isHeard: z.boolean(), askedAt: z.number() }),
);

export const SCHEDULE: z.ZodType<Schedule> = z.object({
  days: z.array(z.number()),
  hour: z.number(),
  minute: z.number(),
  zone: z.string(),
});

export const TERMS: z.ZodType<readonly Term[]> = z.array(
  z.object({
    text: z.string(),
    spellings: z.array(z.string()).optional(),
    phrases: z.array(z.string()).optional(),
    kind: z.enum(["everyday", "buzzword"]).optional(),
    perMillion: z.number().optional(),
    addedTo: z.enum(["list", "round"]).optional(),
  }),
);

export const COUNTS: z.ZodType<Counts> = z.object({
  messages: z.number(),
  words: z.number(),
  tallies: z.array(z.tuple([z.string(), z.number(), z.number()])),
  pace: z.object({ words: z.number(), days: z.number() }).optional(),
});

export const PAUSES: z.ZodType<Pause[]> = z.array(
  z.object({ from: z.number(), to: z.number().optional() }),
);

export const SQUARES = z.array(z.number());

export const LIVE_CARD = z.object({
  predictions: z.array(z.string()).optional(),
  hasTicked: z.boolean().optional(),
  hasClaimed: z.boolean().optional(),
  claim: z
    .object({
      squares: SQUARES,
      at: z.number(),
      post: z.number(),
      isConfirmed: z.boolean().optional(),
    })
    .optional(),
});

export const LIVE_ROUND = z.object({
  claimPosts: z.array(z.number()),
  lines: z.array(z.object({ cardId: z.number(), post: z.number() })),
  interrupted: z.number().nullable(),
});

export const MANUAL_CANCELS = z.array(z.object({ term: z.number(), at: z.number() }));
