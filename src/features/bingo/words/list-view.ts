import type { Term } from "../../../core/bingo/term.ts";
import { countPhrases } from "../../../core/bingo/word-list.ts";
import { quoted } from "../../../core/excerpt.ts";
import { displayPhrase } from "../../../core/hearing/phrases.ts";
import { footnote, type Message, message, note, paragraph } from "../../../slack/blocks.ts";
import { bold, type Text, t, user } from "../../../slack/text.ts";
import { count, listed, number } from "../../../slack/wording.ts";
import { firstOf, termLabel } from "./term-view.ts";

export interface ListReport {
  readonly pack: string | null;
  readonly changedBy: string | null;
  readonly messages: number;
  /** Most heard first. Null for a term that was never listened for. */
  readonly terms: readonly { term: Term; times: number | null }[];
}

export function listMessage({ pack, changedBy, messages, terms }: ListReport): Message {
  const heard = terms.filter(({ times }) => times);
  const families = terms.map(({ term }) => term).filter(({ phrases }) => phrases);
  const nameOf = ({ text, spellings }: Term): string =>
    termLabel({ text, spellings: spellings ?? [] });
  const names = (times: 0 | null): string[] =>
    terms.filter((entry) => entry.times === times).map(({ term }) => nameOf(term));
  const group = (title: string, items: readonly string[]): Text =>
    items.length > 0 && t`${bold(`${title} (${number(items.length)}):`)} ${firstOf(items)}`;
  const groups = [
    group(
      "Heard",
      heard.map(({ term, times }) => `${nameOf(term)} ×${number(times ?? 0)}`),
    ),
    group("Never heard", names(0)),
    group(messages > 0 ? "Not counted yet" : "Terms", names(null)),
  ];
  return message(
    paragraph(
      t`${bold(`This channel's list has ${count(terms.length, "term")}`)}${pack !== null && `, the ${pack} pack`}.${families.length > 0 && ` It has ${count(families.length, "family", "families")}, with ${count(countPhrases(families), "phrase")}.`}${changedBy !== null && t` Last changed by ${user(changedBy)}.`}`,
    ),
    groups.filter(Boolean).map(paragraph),
    footnote(
      `${messages > 0 ? `Counted over about ${count(messages, "recent message")}. ` : ""}/bingo words show <term> says what cancels a square, and /bingo words export gives the whole list. To change it: add, family, remove, set, use, import or undo.`,
    ),
  );
}

/** A term that a sentence cancels, and which of its phrases was heard. */
export interface TestHit {
  readonly term: Term;
  readonly phrase: string;
}

export function hearingTestNote(onList: readonly TestHit[], inOpenRound = onList): Message {
  const names = (hits: readonly TestHit[]): string => `${hits.map(({ term }) => term.text).sort()}`;
  const label = ({ term, phrase }: TestHit): Text => [
    bold(term.text),
    term.phrases && ` (${quoted(displayPhrase(phrase))})`,
  ];
  const show = (hits: readonly TestHit[]): Text =>
    hits.length > 0 ? listed(hits.map(label), 50) : "nothing";
  return note(
    names(onList) === names(inOpenRound)
      ? t`That would cancel ${show(onList)}.`
      : t`That would cancel ${show(inOpenRound)} in the open round, which plays another list, and ${show(onList)} from the next.`,
  );
}
