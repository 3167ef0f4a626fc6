import { BROUGHTON } from "../buzz/broughton.ts";
import { CORPORATE } from "./packs/corporate.ts";
import { STANDUP } from "./packs/standup.ts";
import { TECH } from "./packs/tech.ts";
import type { Term } from "./term.ts";

export const PACK_NAMES = ["standup", "corporate", "tech", "broughton"] as const;

export type PackName = (typeof PACK_NAMES)[number];

export const DEFAULT_PACK: PackName = "standup";

export const PACKS: Record<PackName, readonly Term[]> = {
  standup: STANDUP,
  corporate: CORPORATE,
  tech: TECH,
  broughton: BROUGHTON.flat().map((text) => ({ text, kind: "buzzword" })),
};
