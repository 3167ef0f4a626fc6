// Slack and the command line share these lines. They repeat typed text, unescaped.
import type { DefinitionRefusal } from "../../core/buzz/definition.ts";
import { BUZZ_LIMITS } from "../../core/buzz/names.ts";
import { quoted } from "../../core/excerpt.ts";

const EXAMPLE = "/buzz define pirate salty, scurvy | parrot, deckhand";

export function explainDefinitionRefusal(refusal: DefinitionRefusal): string {
  switch (refusal.reason) {
    case "no-name":
      return `The lexicon has no name. Put one before its words: ${EXAMPLE}`;
    case "no-words":
      return `The lexicon has no words. Separate words with commas, and columns with |, as in ${EXAMPLE}`;
    case "invalid-name":
      return `${quoted(refusal.name)} cannot name a lexicon. Use up to ${BUZZ_LIMITS.nameLength} letters, digits, hyphens or underscores, starting with a letter or digit, and not digits alone.`;
    case "reserved-name":
      return `${quoted(refusal.name)} already means something to /buzz. Choose another name, such as our-${refusal.name}.`;
    case "empty-column":
      return `Column ${refusal.column} is empty. Give it a word, or remove the spare bar.`;
    case "long-column":
      return `Column ${refusal.column} is too long. Keep at most ${BUZZ_LIMITS.wordsPerColumn} entries in it.`;
    case "too-many-columns":
      return `The lexicon has ${refusal.columns} columns. Keep at most ${BUZZ_LIMITS.columnsPerLexicon}: separate words with commas, and columns with |.`;
    case "long-phrase":
      return `Its longest phrase would have ${refusal.length} characters, and the limit is ${BUZZ_LIMITS.phraseLength}. Shorten the longest entries, or check that commas separate them.`;
  }
}
