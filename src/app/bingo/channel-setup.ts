import { type Counts, NO_COUNTS } from "../../core/bingo/counts.ts";
import { DEFAULT_PACK, PACKS } from "../../core/bingo/packs.ts";
import { DEFAULT_RULES, type Rules } from "../../core/bingo/rules.ts";
import type { Term } from "../../core/bingo/term.ts";
import { type Channel, loadCounts, updateChannel } from "../../store/channels.ts";
import type { Session } from "../../store/store.ts";
import { insertList, loadList, type WordList } from "../../store/word-lists.ts";
import type { Turn } from "../game.ts";

// What a channel plays with. One of which nothing is stored yet has the defaults.

export interface Shortfall {
  readonly size: number;
  readonly terms: number;
  readonly needed: number;
}

const DEFAULT_LIST: WordList = { terms: PACKS[DEFAULT_PACK], pack: DEFAULT_PACK, previousId: null };

export function settingsOf(channel: Channel | undefined): Rules {
  return { ...DEFAULT_RULES, ...channel?.settings };
}

export async function listOf(session: Session, channel: Channel | undefined): Promise<WordList> {
  return (channel?.listId && (await loadList(session, channel.listId))) || DEFAULT_LIST;
}

export async function countsOf(session: Session, channel: Channel | undefined): Promise<Counts> {
  return (channel && (await loadCounts(session, channel))) ?? NO_COUNTS;
}

/** The default pack is copied on first use, so that a release which edits it moves no square. */
export async function storedListId(turn: Turn): Promise<number> {
  if (turn.channel.listId !== null) return turn.channel.listId;
  const listId = await insertList(turn.tx, turn.channel.id, DEFAULT_LIST);
  turn.channel = await updateChannel(turn.tx, turn.channel, { listId });
  return listId;
}

export function shortfallOf(terms: readonly Term[], { size }: Rules): Shortfall | undefined {
  const needed = size * size - terms.length;
  return needed > 0 ? { size, terms: terms.length, needed } : undefined;
}
