import { BINGO } from "./bingo.ts";
import { BLOOPER } from "./blooper.ts";
import { BUZZ } from "./buzz.ts";
import type { SlashCommand } from "./command.ts";

export const COMMANDS: readonly SlashCommand[] = [BINGO, BUZZ, BLOOPER];
