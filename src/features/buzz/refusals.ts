// Slack and the command line share these lines. They repeat typed text, unescaped.
import type { DefinitionRefusal } from "../../core/buzz/definition.ts";
import { BUILT_IN_NAMES, BUZZ_LIMITS, TOPIC_LEXICONS } from "../../core/buzz/names.ts";
import type { BuzzRefusal } from "../../core/buzz/request.ts";
import { quoted } from "../../core/excerpt.ts";

const EXAMPLE = "/buzz define pirate salty, scurvy | parrot, deckhand";

export function explainBuzzRefusal(refusal: BuzzRefusal): string {
  switch (refusal.reason) {
    case "unclosed-quote":
      return 'A quote is never closed. Close it, as in seed="all hands".';
    case "target":
      return "A phrase is never aimed at anyone. Leave out the name or mention.";
    case "missing-seed":
      return 'The seed is empty. Write seed=monday, or seed="all hands" for several words.';
    case "long-seed":
      return `The seed is too long. Use at most ${BUZZ_LIMITS.seedLength} characters.`;
    case "post-with-value":
      return "post takes no value. Write post by itself, or leave it out.";
    case "number-with-count":
      return "A number names exactly one phrase. Leave out either the number or the count.";
    case "no-topic":
      return "The topic is missing. Put it after about, as in: corporate about the migration";
    case "long-topic":
      return `The topic is too long. Use at most ${BUZZ_LIMITS.topicLength} characters.`;
    case "topic-not-supported":
      return `Only ${TOPIC_LEXICONS.join(" and ")} take a topic. Name one of them, or start with about.`;
    case "wrong-number":
      return `${quoted(refusal.typed)} is not a phrase's number. Use three digits, such as 257 or 007, or count=3 for several phrases.`;
    case "wrong-count":
      return `${refusal.typed === "" ? "The count is empty" : `${quoted(refusal.typed)} is not a possible count`}. Use a whole number from 1 to ${BUZZ_LIMITS.phrasesPerDraw}, as in count=3.`;
    case "wrong-name":
      return `${quoted(refusal.typed)} is not a lexicon's name. The built-in ones are ${BUILT_IN_NAMES.join(", ")}.`;
    case "unknown-option":
      return `There is no option ${quoted(refusal.typed)}. ${refusal.suggestion ? `Did you mean ${refusal.suggestion}? ` : ""}The options are count=N, seed=TEXT and post.`;
    case "mistyped":
      return `There is no lexicon or option called ${quoted(refusal.typed)}. Did you mean ${refusal.suggestion}? If it is your topic, put about before it.`;
    case "given-twice":
      return `The ${refusal.what} is given twice. Keep one.`;
    case "two-lexicons":
      return `${quoted(refusal.first)} and ${quoted(refusal.second)} both look like names of lexicons. Name only one. Put about before a topic, and quotes around a seed of several words.`;
    case "number-with-lexicon":
      return `Only broughton has numbered phrases. Leave out either the number or ${quoted(refusal.lexicon)}.`;
  }
}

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
      return `Column ${refusal.column} is empty. Give it a word, or remove the extra |.`;
    case "long-column":
      return `Column ${refusal.column} is too long. Keep at most ${BUZZ_LIMITS.wordsPerColumn} entries in it.`;
    case "too-many-columns":
      return `The lexicon has ${refusal.columns} columns. Keep at most ${BUZZ_LIMITS.columnsPerLexicon}: separate words with commas, and columns with |.`;
    case "long-phrase":
      return `The lexicon's longest phrase would have ${refusal.length} characters, and the limit is ${BUZZ_LIMITS.phraseLength}. Shorten the longest entries, or check that commas separate them.`;
  }
}
