import { DEFAULT_SETTINGS } from "../../src/core/bingo/rules.ts";

/** The default settings, for eight players with 4×4 cards. */
export const RULES = { ...DEFAULT_SETTINGS, size: 4, forecast: { players: 8, days: 5 } };
