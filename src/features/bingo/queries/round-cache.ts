// What is costly to derive from a round's rows. Every entry is checked against a stored version.

import { LRUCache } from "lru-cache";
import { Board, CALL } from "../../../core/bingo/board.ts";
import { createDealer, type Dealer } from "../../../core/bingo/dealer.ts";
import type { DealtCard, Round } from "../../../core/bingo/round.ts";
import type { Term } from "../../../core/bingo/term.ts";
import { createMatcher, type Heard, type Matcher } from "../../../core/hearing/matcher.ts";
import { type Db, perDatabase } from "../../../db/database.ts";
import { loadCards } from "./cards.ts";
import { loadList } from "./lists.ts";
import { loadDeal } from "./rounds.ts";
import { loadSightings, type StoredSighting } from "./sightings.ts";

export type RoundBoard = Board<DealtCard, StoredSighting>;

/** What a round fixes when it opens. */
interface Fixed {
  readonly terms: readonly Term[];
  matcher?: Matcher;
  dealer?: Dealer;
}

const fixedIn = perDatabase(
  () =>
    new LRUCache<string, Fixed>({ maxSize: 100_000, sizeCalculation: ({ terms }) => terms.length }),
);
const boardsIn = perDatabase(
  () => new LRUCache<number, { version: string; board: RoundBoard }>({ max: 500 }),
);

export async function loadTerms(db: Db, round: Round): Promise<readonly Term[]> {
  return (await loadFixed(db, round)).terms;
}

/** Returns a function that finds the round's terms in prose, and under `win call` the call too. */
export async function loadHearer(db: Db, round: Round): Promise<(prose: string) => Heard> {
  const fixed = await loadFixed(db, round);
  const call = round.rules.win === "call" ? [{ text: "bingo" }] : [];
  fixed.matcher ??= createMatcher([...fixed.terms, ...call]);
  const { matcher, terms } = fixed;
  return (prose) => {
    const heard = matcher.hear(prose);
    return {
      ...heard,
      hits: heard.hits.map((hit) => (hit.term === terms.length ? { ...hit, term: CALL } : hit)),
    };
  };
}

export async function loadDealer(db: Db, round: Round): Promise<Dealer> {
  const fixed = await loadFixed(db, round);
  fixed.dealer ??= createDealer({
    terms: fixed.terms,
    rules: round.rules,
    ...(await loadDeal(db, round)),
  });
  return fixed.dealer;
}

/** For reading only. To apply sightings, take the board and keep it again afterwards. */
export async function loadBoard(db: Db, round: Round): Promise<RoundBoard> {
  const cached = boardsIn(db.database).get(round.id);
  const board = cached?.version === round.boardVersion ? cached.board : await buildBoard(db, round);
  keepBoard(db, round, board);
  return board;
}

/** Takes the board out of the cache, because the transaction that changes it may still roll back. */
export async function takeBoard(db: Db, round: Round): Promise<RoundBoard> {
  const board = await loadBoard(db, round);
  boardsIn(db.database).delete(round.id);
  return board;
}

export function keepBoard({ database }: Db, round: Round, board: RoundBoard): void {
  boardsIn(database).set(round.id, { version: round.boardVersion, board });
}

async function loadFixed(db: Db, round: Round): Promise<Fixed> {
  const cached = fixedIn(db.database).get(keyOf(round));
  if (cached) return cached;
  const list = await loadList(db, round.listId);
  if (!list) throw new Error(`round ${round.id} has lost its list`);
  const fixed = { terms: list.terms };
  fixedIn(db.database).set(keyOf(round), fixed);
  return fixed;
}

/** The opening time is in the key because a round that rolled back gives its id to the next. */
function keyOf(round: Round): string {
  return `${round.id}:${round.openedAt}`;
}

async function buildBoard(db: Db, round: Round): Promise<RoundBoard> {
  const board: RoundBoard = new Board(round.rules, await loadCards(db, round), round.playersDealt);
  for (const sighting of await loadSightings(db, round.id)) board.hear(sighting);
  return board;
}
