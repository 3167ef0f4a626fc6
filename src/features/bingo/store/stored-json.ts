// The shapes of bingo's JSON columns. A field that a release adds needs a default here, so that
// older rows stay readable.

import { z } from "zod";
import type { Counts } from "../../../core/bingo/counts.ts";
import type { Pause } from "../../../core/bingo/round.ts";
import {
  DEFAULT_RULES,
  parseSetting,
  type Rules,
  type Settings,
  TYPED_NAMES,
} from "../../../core/bingo/rules.ts";
import type { Schedule } from "../../../core/bingo/schedule.ts";
import type { Term } from "../../../core/bingo/term.ts";

const SETTING_FIELDS = Object.fromEntries(
  TYPED_NAMES.map((name) => [name, z.custom((value) => parseSetting(name, `${value}`)).optional()]),
);

/** A channel stores only the settings that were changed. A stored `days` is read as a `length`. */
export const SETTINGS = z.object(SETTING_FIELDS).transform(({ days, ...settings }) => ({
  ...parseSetting("days", `${days}`),
  ...settings,
})) as z.ZodType<Partial<Settings>>;

export const RULES: z.ZodType<Rules> = SETTINGS.and(
  z.object({
    size: z.number().optional(),
    isAutoSized: z.boolean().optional(),
    isLive: z.boolean().optional(),
    forecast: z.object({ players: z.number(), days: z.number() }).optional(),
  }),
).transform(({ size = DEFAULT_RULES.size, ...rules }) => ({ ...DEFAULT_RULES, ...rules, size }));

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
  messages: z.number().default(0),
  words: z.number().default(0),
  tallies: z.array(z.tuple([z.string(), z.number(), z.number()])).default([]),
  pace: z.object({ words: z.number(), days: z.number() }).optional(),
});

export const PAUSES: z.ZodType<Pause[]> = z.array(
  z.object({ from: z.number(), to: z.number().optional() }),
);

export const SQUARES = z.array(z.number());

export const LIVE_CARD = z.object({
  predictions: z.array(z.string()).optional(),
  hasTicked: z.boolean().optional(),
  claim: z
    .object({ squares: SQUARES, at: z.number(), post: z.number(), place: z.number().optional() })
    .optional(),
});

export const CLAIM_POSTS = z.array(
  z.object({ at: z.number(), ts: z.string().optional(), place: z.number().optional() }),
);

export const MANUAL_CANCELS = z.array(z.object({ term: z.number(), at: z.number() }));
