// Slack and the command line share these lines. They repeat typed text, unescaped.
import type { DefinitionRefusal } from "../../core/buzz/definition.ts";
import { BUZZ_LIMITS, TOPIC_LEXICONS } from "../../core/buzz/names.ts";
import type { BuzzRefusal, BuzzRequest, Doubt } from "../../core/buzz/request.ts";
import { quoted } from "../../core/excerpt.ts";
import { explainOptionRefusal } from "../../core/options.ts";

const EXAMPLE = "/buzz define pirate salty, scurvy | parrot, deckhand";

export function explainBuzzRefusal(refusal: BuzzRefusal): string {
  switch (refusal.reason) {
    case "target":
      return "A phrase is never aimed at anyone. Leave out the name or mention.";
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
    case "mistyped":
      return `There is no lexicon called ${quoted(refusal.typed)}. Did you mean ${refusal.suggestion}? If it is your topic, put about before it.`;
    case "number-with-lexicon":
      return `Only broughton has numbered phrases. Leave out either the number or ${quoted(refusal.lexicon)}.`;
    default:
      return explainOptionRefusal(refusal);
  }
}

export function explainDoubt(doubt: Doubt, { topic = "", seed = "", post }: BuzzRequest): string {
  if (doubt === "seed")
    return `I took ${quoted(seed)} as the seed. To end a seed sooner, put it in quotes.`;
  const options =
    " Options look like count=3. To skip the preview, write about before the topic and --post after it.";
  const mayMeanOption = post || /\b(?:count|seed|post)\b/i.test(topic);
  return `There is no lexicon called ${quoted(topic)}, so I took that as the topic.${mayMeanOption ? options : ""}`;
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
