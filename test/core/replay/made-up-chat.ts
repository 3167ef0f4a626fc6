import type { Term } from "../../../src/core/bingo/term.ts";
import { seededRandom } from "../../../src/core/random.ts";
import type { ChatMessage } from "../../../src/core/replay/talk.ts";

/** Terms that no pack knows and that are no inflections of each other. */
export function plainTerms(count: number): Term[] {
  return Array.from({ length: count }, (_, index) => ({ text: `topic${index}x` }));
}

/** Six people's messages of twelve words, in which the earlier terms are the commoner ones. */
export function madeUpChat(terms: readonly Term[], length: number, seed = "chat"): ChatMessage[] {
  const random = seededRandom(seed);
  return Array.from({ length }, () => {
    const said = terms.filter((_, rank) => random() < 0.3 / (rank + 6)).map(({ text }) => text);
    const filler = Array(Math.max(0, 12 - said.length)).fill("la");
    return { speaker: `U${Math.floor(random() * 6)}`, text: [...said, ...filler].join(", ") };
  });
}
