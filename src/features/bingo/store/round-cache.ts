// What is costly to derive from an open round's rows. It is checked against the stored version, so
// that another process may change the round too.

import { LRUCache } from "lru-cache";
import { Board, CALL, type Standing } from "../../../core/bingo/board.ts";
import { createDealer, type Dealer } from "../../../core/bingo/dealer.ts";
import type { DealtCard, Round } from "../../../core/bingo/round.ts";
import type { Term } from "../../../core/bingo/term.ts";
import {
  createMatcher,
  type Heard,
  type Matcher,
  matcherOf,
} from "../../../core/hearing/matcher.ts";
import { TermTrie } from "../../../core/hearing/term-trie.ts";
import { type Db, perDatabase, type Tx } from "../../../db/database.ts";
import { mapWithBreaks } from "../../../runtime/breaks.ts";
import { loadCards } from "./cards.ts";
import { loadList } from "./lists.ts";
import { findRound, loadDeal } from "./rounds.ts";
import { loadSightings, type StoredSighting } from "./sightings.ts";

export type RoundBoard = Board<DealtCard, StoredSighting>;
export type PlayerStanding = Standing<DealtCard, StoredSighting>;

interface Cached {
  round: Round;
  /** The board belongs to this version of the round. The rest never changes. */
  board?: RoundBoard | undefined;
  /** The cache of lists decides how long a list stays in memory. */
  terms?: WeakRef<readonly Term[]>;
  dealer?: WeakRef<Dealer>;
}

/** By channel, so that a round which another process has ended makes way for the next. */
const cacheIn = perDatabase(
  () =>
    new LRUCache<number, Cached>({
      maxSize: 1_000_000,
      sizeCalculation: ({ round }) => (round.playersDealt + 1) * round.rules.size ** 2,
    }),
);

const matchers = new WeakMap<readonly Term[], Promise<Matcher>>();
const CALL_MATCHER = createMatcher([{ text: "bingo" }]);

/** `tx` holds the channel's lock. */
export async function loadOpenRound(tx: Tx, channelId: number): Promise<Round | undefined> {
  const open = await tx.kysely
    .selectFrom("rounds")
    .select(["id", "version"])
    .where("channel_id", "=", channelId)
    .where("ended_at", "is", null)
    .executeTakeFirst();
  const cached = cacheIn(tx.database).get(channelId)?.round;
  if (open && cached?.version === open.version) return cached;
  const round = open && (await findRound(tx, open.id));
  if (round) cacheRound(tx, round);
  else cacheIn(tx.database).delete(channelId);
  return round;
}

/** Replaces the channel's round in the cache. An ended one leaves it. */
export function cacheRound(tx: Tx, round: Round, board?: RoundBoard): void {
  const cache = cacheIn(tx.database);
  if (round.outcome !== null) cache.delete(round.channelId);
  else cache.set(round.channelId, { ...findCached(tx, round), round, board });
}

/** A round that was rolled back gives its id to the next, so the opening time is compared too. */
function findCached({ database }: Db, round: Round): Cached | undefined {
  const cached = cacheIn(database).get(round.channelId);
  const isSame = cached?.round.id === round.id && cached.round.openedAt === round.openedAt;
  return isSame ? cached : undefined;
}

function findCurrent(db: Db, round: Round): Cached | undefined {
  const cached = findCached(db, round);
  return cached?.round.version === round.version ? cached : undefined;
}

/** The list that a round opened with. */
export async function loadTerms(db: Db, round: Round): Promise<readonly Term[]> {
  const cached = findCached(db, round);
  const terms = cached?.terms?.deref() ?? (await loadList(db, round.listId))?.terms;
  if (!terms) throw new Error(`round ${round.id} has lost its list`);
  if (cached && !cached.terms?.deref()) cached.terms = new WeakRef(terms);
  return terms;
}

export function matcherFor(terms: readonly Term[]): Promise<Matcher> {
  const matcher = matchers.get(terms) ?? buildMatcher(terms);
  matchers.set(terms, matcher);
  return matcher;
}

/** The largest list takes some hundreds of milliseconds. */
async function buildMatcher(terms: readonly Term[]): Promise<Matcher> {
  const trie = new TermTrie();
  await mapWithBreaks(terms, (term) => trie.add(term));
  return matcherOf(trie);
}

/** Returns a function that finds the round's terms in prose, and under `win call` the call too. */
export async function loadHearer(db: Db, round: Round): Promise<(prose: string) => Heard> {
  const matcher = await matcherFor(await loadTerms(db, round));
  return (prose) => {
    const heard = matcher.hear(prose);
    const [call] =
      round.rules.win === "call" && /bingo/i.test(prose) ? CALL_MATCHER.hear(prose).hits : [];
    return call ? { ...heard, hits: [...heard.hits, { ...call, term: CALL }] } : heard;
  };
}

/** A crowd that joins at once shares a dealer. After that its memory is free again. */
export async function loadDealer(db: Db, round: Round): Promise<Dealer> {
  const cached = findCached(db, round);
  const dealer =
    cached?.dealer?.deref() ??
    createDealer({
      terms: await loadTerms(db, round),
      rules: round.rules,
      ...(await loadDeal(db, round)),
    });
  if (cached) cached.dealer = new WeakRef(dealer);
  return dealer;
}

/** For reading only. `changeRound` is the way to change one. */
export async function loadBoard(db: Db, round: Round): Promise<RoundBoard> {
  const cached = findCurrent(db, round);
  if (cached?.board) return cached.board;
  const board = await buildBoard(db, round);
  // Without the channel's lock, the rows may be newer than this version of the round.
  if (cached && db.kysely.isTransaction) cached.board = board;
  return board;
}

/** Takes the board out of the cache, because the transaction that changes it may roll back. */
export async function takeBoard(tx: Tx, round: Round): Promise<RoundBoard> {
  const board = await loadBoard(tx, round);
  cacheRound(tx, round);
  return board;
}

/** One card's standing. It does not build the whole board for that. */
export async function loadStanding(
  db: Db,
  round: Round,
  player: string,
): Promise<PlayerStanding | undefined> {
  return (findCurrent(db, round)?.board ?? (await buildBoard(db, round, player))).standingOf(
    player,
  );
}

/** With a `player`, the board has only that card. */
export async function buildBoard(db: Db, round: Round, player?: string): Promise<RoundBoard> {
  const cards = await loadCards(db, round, player);
  const terms = player ? [...(cards[0]?.terms ?? []), CALL] : undefined;
  const board: RoundBoard = new Board(round.rules, cards, round.playersDealt);
  for (const sighting of await loadSightings(db, round.id, { terms })) board.apply(sighting);
  return board;
}
