// What was wrong with a word list, as plain text that Slack and the command line share.
import type { ParseRefusal, SkipReason } from "../core/bingo/list-parser.ts";
import { quoted } from "../core/excerpt.ts";
import { LIMITS } from "../core/limits.ts";

export const SKIPPED_AS: Record<SkipReason, string> = {
  note: "Skipped as headings or notes",
  repeat: "Skipped as repeats",
  "too-long": `Skipped as over the limit of ${LIMITS.termLength} characters a term`,
  "no-word": "Skipped, with no word that I could hear",
  "too-many-spellings": `Skipped as over the limit of ${LIMITS.spellingsPerTerm} spellings a term`,
};

export function explainParseRefusal(refusal: ParseRefusal): string {
  switch (refusal.reason) {
    case "no-terms":
      return "I found no terms. Put commas between them, or one on each line.";
    case "bad-json":
      return 'That is not valid JSON. Check its commas and quotes, as in ["synergy", "deep dive"].';
    case "transcript":
      return "That is a transcript, not a word list. Use a file with one term a line, or a table of terms.";
    case "no-family-name":
      return "A family needs a name, a colon and its phrases, such as “Famous last words: almost done, should be fine”.";
    case "bad-family-name":
      return `${quoted(refusal.name)} cannot name a family. Use words, up to ${LIMITS.termLength} characters.`;
    case "large-family":
      return `${quoted(refusal.term)} is over the limit of ${LIMITS.phrasesPerFamily} phrases a family. Split it in two.`;
    case "too-many-spellings":
      return `${quoted(refusal.term)} would be over the limit of ${LIMITS.spellingsPerTerm} spellings a term. Give it fewer, or make it a family.`;
    case "too-many-terms":
      return `That is too many: the limit is ${LIMITS.termsPerList.toLocaleString("en")} terms a list. Use fewer.`;
    case "too-many-phrases":
      return `That is too many: the limit is ${LIMITS.phrasesPerList.toLocaleString("en")} phrases a list. Use fewer.`;
  }
}
