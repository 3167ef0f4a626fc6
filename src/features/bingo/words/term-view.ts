import { spellingsOf, type Term } from "../../../core/bingo/term.ts";
import { phrasesOf } from "../../../core/hearing/phrases.ts";
import { type Blocks, footnote, paragraph } from "../../../slack/blocks.ts";
import { bold, code, type Text, t } from "../../../slack/text.ts";
import { count, listed } from "../../../slack/wording.ts";

/** What cancels one square. A message holds 12,000 characters, and `length` is its share of them. */
export function termBlocks(term: Term, length = 4_000): Blocks {
  const phrases = phrasesOf(term);
  const shown = phrases.slice(0, countFitting(phrases, length));
  const howMany =
    term.phrases && phrases.length > 1 && ` any of ${count(phrases.length, "phrase")}`;
  const rest =
    shown.length < phrases.length && t` · … ${code("/bingo words export")} has them all.`;
  return [
    paragraph(t`${bold(term.text)} is cancelled by${howMany}: ${shown.join(" · ")}${rest}`),
    footnote(
      phrases.some((phrase) => phrase.includes("["))
        ? "Other forms count too, such as plurals. Words in [brackets] count only as written."
        : "Other forms count too, such as plurals.",
    ),
  ];
}

/** A term in a list of terms. Quotes show that a comma is part of it. */
export function termLabel(term: Term): string {
  const names = spellingsOf(term).map((name) => (/,| and /.test(name) ? `“${name}”` : name));
  return names.join(" = ") + (term.phrases ? ` (${count(term.phrases.length, "phrase")})` : "");
}

/** Lists as many items as fit in about `length` characters, and counts the rest. */
export function firstOf(items: readonly string[], length = 1_200): Text {
  return listed(items, countFitting(items, length));
}

function countFitting(items: readonly string[], length: number): number {
  let used = 0;
  const past = items.findIndex((item) => {
    used += item.length + 3;
    return used > length;
  });
  return past < 0 ? items.length : Math.max(past, 1);
}
