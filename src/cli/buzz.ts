import { builtInLexicon, drawPhrases } from "../core/buzz/lexicons.ts";
import { BUILT_IN_NAMES, BUZZ_LIMITS, foldName } from "../core/buzz/names.ts";
import { BUZZ_OPTIONS, readBuzzWords } from "../core/buzz/request.ts";
import { quoted } from "../core/excerpt.ts";
import { explainBuzzRefusal } from "../features/buzz/refusals.ts";
import { UsageError } from "./command.ts";
import { parseArguments } from "./options.ts";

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

  const typed = parseArguments(args, BUZZ_OPTIONS);
  const parsed = typed.ok
    ? readBuzzWords(typed.words, typed.options, BUILT_IN_NAMES, Math.random)
    : typed;
  if (!parsed.ok) throw new UsageError(explainBuzzRefusal(parsed));
  const { request, doubt } = parsed;
  const lexicon = builtInLexicon(request.lexicon);
  // A terminal has no preview that could point out a mistyped lexicon.
  if (!lexicon || doubt) {
    throw new UsageError(
      `There is no lexicon ${quoted(request.topic ?? "")}. Choose from ${BUILT_IN_NAMES.join(", ")}; a workspace's own lexicons work only in Slack. Put about before a topic, and write an option as --count 3.`,
    );
  }

  // A typed number need not be repeated, and a pipe gets the bare phrase.
  const showNumbers = process.stdout.isTTY && request.number === undefined;
  return drawPhrases(lexicon, request, Math.random).map(({ text, number }) =>
    showNumbers && number !== undefined ? `${text} (${number})` : text,
  );
}
