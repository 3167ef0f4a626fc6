import { type Counts, lacksCounts, prime } from "../../core/bingo/counts.ts";
import { spellingsOf, type Term } from "../../core/bingo/term.ts";
import { createMatcher } from "../../core/hearing/matcher.ts";
import { findChannel, saveCounts } from "../../store/channels.ts";
import type { Game, Turn } from "../game.ts";
import { countsOf, listOf } from "./channel-setup.ts";
import { audibility, type Utterance } from "./utterance.ts";

/** A channel's recent messages. Undefined where they were not needed, or not to be had. */
export type History = readonly Utterance[] | undefined;

/** Whether the list has terms that were never listened for in this channel. */
export async function wantsHistory({ store }: Game, slackId: string): Promise<boolean> {
  const channel = await findChannel(store, slackId);
  return lacksCounts(await countsOf(store, channel), (await listOf(store, channel)).terms);
}

/** Returns the channel's counts, after history has filled in those that it lacked. */
export async function primeCounts(
  { tx, channel }: Turn,
  terms: readonly Term[],
  history: History,
): Promise<Counts> {
  const counts = await countsOf(tx, channel);
  if (!history || !lacksCounts(counts, terms)) return counts;

  const isAudible = await audibility(tx, history);
  const matcher = createMatcher(terms.map(spellingsOf));
  const evidence = { messages: 0, words: 0, heard: new Map<number, number>() };
  for (const utterance of history.filter((said) => isAudible(channel, said))) {
    const heard = matcher.hear(utterance.text);
    evidence.messages += 1;
    evidence.words += heard.words;
    for (const term of heard.terms) evidence.heard.set(term, (evidence.heard.get(term) ?? 0) + 1);
  }
  const primed = prime(counts, terms, evidence);
  await saveCounts(tx, channel, primed);
  return primed;
}
