export { BuzzBingo, type Position } from "./core/bingo/buzz-bingo.ts";
export { pattern } from "./core/blooper/pattern.ts";
export { buzzphrase1, buzzphrase2 } from "./core/buzz/phrase.ts";
export type { Random } from "./core/random.ts";
export { bloopers } from "./files/bloopers.ts";
