import { BINGO } from "./bingo.ts";
import { BUZZ } from "./buzz.ts";
import type { SlashCommand } from "./command.ts";

export const COMMANDS: readonly SlashCommand[] = [BINGO, BUZZ];
