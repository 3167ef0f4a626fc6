// What is costly to derive from a round's rows. A cached board is checked against a stored version.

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
import { loadCards, saveCard } from "./cards.ts";
import { loadTerms, roundKey } from "./lists.ts";
import { loadDeal, outdateBoard } from "./rounds.ts";
import { loadSightings, type StoredSighting } from "./sightings.ts";

export type RoundBoard = Board<DealtCard, StoredSighting>;

const matchers = new WeakMap<readonly Term[], Promise<Matcher>>();
const CALL_MATCHER = createMatcher([{ text: "bingo" }]);

const dealersIn = perDatabase(() => new LRUCache<string, Dealer>({ max: 100 }));
const boardsIn = perDatabase(
  () => new LRUCache<number, { version: string; board: RoundBoard }>({ maxSize: 1_000_000 }),
);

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

export async function loadDealer(db: Db, round: Round): Promise<Dealer> {
  const dealer =
    dealersIn(db.database).get(roundKey(round)) ??
    createDealer({
      terms: await loadTerms(db, round),
      rules: round.rules,
      ...(await loadDeal(db, round)),
    });
  dealersIn(db.database).set(roundKey(round), dealer);
  return dealer;
}

/** For reading only. `changeBoard` is the way to change one. */
export async function loadBoard(db: Db, round: Round): Promise<RoundBoard> {
  const cached = findCachedBoard(db, round);
  if (cached) return cached;
  const board = buildBoard(round, await loadCards(db, round), await loadSightings(db, round.id));
  // A board that is read outside a transaction may be older than the one in the cache.
  if (!boardsIn(db.database).has(round.id) || db.kysely.isTransaction) keepBoard(db, round, board);
  return board;
}

/** One card's standing. It does not build the whole board for that. */
export async function loadStanding(
  db: Db,
  round: Round,
  player: string,
): Promise<Standing<DealtCard, StoredSighting> | undefined> {
  const cached = findCachedBoard(db, round);
  if (cached) return cached.standingOf(player);
  const [card] = await loadCards(db, round, [player]);
  if (!card) return undefined;
  const sightings = await loadSightings(db, round.id, { terms: [...card.terms, CALL] });
  return buildBoard(round, [card], sightings).standingOf(player);
}

/**
 * Changes a board in place, beside the rows that the caller writes, and gives the round a new
 * version. The board is out of the cache meanwhile, because the transaction may still roll back.
 * `change` returns the cards that it changed.
 */
export async function changeBoard(
  tx: Tx,
  round: Round,
  change: (board: RoundBoard) => Promise<readonly DealtCard[]>,
): Promise<{ round: Round; cards: DealtCard[] }> {
  const board = await loadBoard(tx, round);
  boardsIn(tx.database).delete(round.id);
  const cards = [...new Set(await change(board))];
  const changed = cards.length > 0 ? await outdateBoard(tx, round) : round;
  keepBoard(tx, changed, board);
  return { round: changed, cards };
}

/** Saves a card whose terms have not changed. It does not build the board for that. */
export async function storeCard(tx: Tx, round: Round, card: DealtCard): Promise<Round> {
  await saveCard(tx, card);
  if (!findCachedBoard(tx, round)) return outdateBoard(tx, round);
  const changed = await changeBoard(tx, round, async (board) => {
    board.updateCard(card);
    return [card];
  });
  return changed.round;
}

function findCachedBoard({ database }: Db, round: Round): RoundBoard | undefined {
  const cached = boardsIn(database).get(round.id);
  return cached?.version === round.boardVersion ? cached.board : undefined;
}

function keepBoard({ database }: Db, round: Round, board: RoundBoard): void {
  const squares = (board.cardCount + 1) * round.rules.size ** 2;
  boardsIn(database).set(round.id, { version: round.boardVersion, board }, { size: squares });
}

function buildBoard(
  round: Round,
  cards: readonly DealtCard[],
  sightings: readonly StoredSighting[],
): RoundBoard {
  const board: RoundBoard = new Board(round.rules, cards, round.playersDealt);
  for (const sighting of sightings) board.apply(sighting);
  return board;
}
