import { builtInLexicon, drawPhrases } from "../core/buzz/lexicons.ts";
import { BUILT_IN_NAMES, BUZZ_LIMITS, foldName, OPTION_NAMES } from "../core/buzz/names.ts";
import { parseBuzzWords } from "../core/buzz/request.ts";
import { quoted } from "../core/excerpt.ts";
import { nearest } from "../core/nearest.ts";
import { explainBuzzRefusal } from "../features/buzz/refusals.ts";
import { UsageError } from "./command.ts";

export const usage: string = `Usage: buzzbingo buzz [LEXICON | NUMBER] [about TOPIC] [--count N] [--seed TEXT]
       buzzbingo buzz lists

Prints buzz-phrases, one a line.

  LEXICON      ${BUILT_IN_NAMES.join(", ")} (default: broughton)
  NUMBER       three digits, such as 257: that phrase of Broughton's table
  about TOPIC  what corporate or standup should talk about
  --count N    how many phrases, from 1 to ${BUZZ_LIMITS.phrasesPerDraw}
  --seed TEXT  the same seed gives the same phrases, here and in Slack

count=N and seed=TEXT work too, as in Slack.`;

export function run(args: string[]): number {
  process.stdout.write(`${answer(args).join("\n")}\n`);
  return 0;
}

function answer(args: string[]): readonly string[] {
  const first = foldName(args[0] ?? "");
  if (first === "help") return [usage];
  if (first === "lists") return BUILT_IN_NAMES;
  if (first === "define" || first === "delete") {
    throw new UsageError(`Your own lexicons belong to a workspace. Use /buzz ${first} in Slack.`);
  }

  // Slack's parser rather than parseArgs, so that a request means the same in both places.
  const parsed = parseBuzzWords(args);
  if (!parsed.ok) throw new UsageError(explainBuzzRefusal(parsed));
  const { request } = parsed;
  if (request.lexicon === "about")
    throw new UsageError(explainBuzzRefusal({ ok: false, reason: "no-topic" }));
  const lexicon = builtInLexicon(request.lexicon);
  if (!lexicon) throw new UsageError(explainUnknownLexicon(request.lexicon));

  // A typed number need not be repeated, and a pipe gets the bare phrase.
  const showNumbers = process.stdout.isTTY && request.number === undefined;
  return drawPhrases(lexicon, request, Math.random).map(({ text, number }) =>
    showNumbers && number !== undefined ? `${text} (${number})` : text,
  );
}

function explainUnknownLexicon(name: string): string {
  const suggestion = nearest(name, [...BUILT_IN_NAMES, ...OPTION_NAMES]);
  const fix = suggestion
    ? `Did you mean ${suggestion}?`
    : `Choose from ${BUILT_IN_NAMES.join(", ")}; a workspace's own lexicons work only in Slack.`;
  return `There is no lexicon ${quoted(name)}. ${fix}`;
}
