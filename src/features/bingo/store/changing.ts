// The one way to change a round. It writes the rows, keeps the cached board true, and marks every
// post that shows the change as stale.

import { hasFallenClaim } from "../../../core/bingo/claims.ts";
import type { ChatRound, DealtCard, LiveRound, Round } from "../../../core/bingo/round.ts";
import { ownWordsCount } from "../../../core/bingo/rules.ts";
import { insertCards, type NewCard, saveCard } from "./cards.ts";
import type { ChannelTx } from "./channel-tx.ts";
import { AT_ONCE, addPosts, cardsOf, markStale, postsOf, WHEN_FREE } from "./posts.ts";
import {
  buildBoard,
  cacheRound,
  type PlayerStanding,
  type RoundBoard,
  takeBoard,
} from "./round-cache.ts";
import { saveRound } from "./rounds.ts";
import {
  deleteSighting,
  insertSightings,
  loadSightings,
  type StoredSighting,
} from "./sightings.ts";

export interface RoundChange {
  readonly set?: Partial<ChatRound> | Partial<LiveRound>;
  readonly dealt?: readonly NewCard[];
  /** Cards as they are to be. */
  readonly cards?: readonly DealtCard[];
  /** Each square that used one of these falls to the next earliest sighting, or opens again. */
  readonly gone?: readonly StoredSighting[];
  readonly heard?: readonly StoredSighting[];
  /** Set if the reply shows the change, and the card's other copies may stay as they are. */
  readonly isTap?: boolean;
}

export interface Changed<R extends Round = Round> {
  readonly round: R;
  readonly board: RoundBoard;
  /** The cards that are not as they were. */
  readonly cards: readonly DealtCard[];
  /** For each card, the terms of the squares that `heard` cancelled on it. */
  readonly cancels: ReadonlyMap<DealtCard, number[]>;
  /** Set if a second player has joined: how the first one stood while their own words counted. */
  readonly solo: PlayerStanding | undefined;
}

/** So many of a round's cards go before those of other rounds. */
const URGENT_CARDS = 10;

export async function changeRound(
  tx: ChannelTx,
  before: Round,
  change: RoundChange,
): Promise<Changed> {
  const { dealt = [], cards: saved = [], gone = [], heard = [] } = change;
  let board = await takeBoard(tx, before);
  const hadClaim = saved.some(({ player }) => board.standingOf(player)?.card.claim);
  const playersDealt = Math.max(before.playersDealt, board.cardCount + dealt.length);
  let round = { ...before, playersDealt, ...change.set } as Round;

  const endsSolo =
    ownWordsCount(round.rules, playersDealt) !== ownWordsCount(round.rules, before.playersDealt);
  const [solo] = endsSolo ? board.standings() : [];
  const added = await insertCards(tx, round, dealt);
  for (const card of added) board.addCard(card);
  for (const card of saved) await saveCard(tx, card);
  if (endsSolo || !saved.every((card) => board.updateCard(card)))
    board = await buildBoard(tx, round);

  for (const sighting of gone) await deleteSighting(tx, round.id, sighting);
  const reopened = gone.flatMap((sighting) => board.withdraw(sighting));
  if (reopened.length > 0 || added.length > 0) {
    // Slack's clock may be a little ahead of ours, so even a new card may have a sighting.
    const since = gone.reduce((first, { at }) => Math.min(first, at), tx.now);
    const terms = added.length > 0 ? undefined : [...new Set(gone.map(({ term }) => term))];
    for (const one of await loadSightings(tx, round.id, { terms, since })) board.apply(one);
  }
  await insertSightings(tx, round.id, heard);
  const cancels = new Map<DealtCard, number[]>();
  const marked = heard.flatMap((sighting) =>
    board.apply(sighting, (card) => {
      if (!card.hasLeft) cancels.set(card, [...(cancels.get(card) ?? []), sighting.term]);
    }),
  );

  const cards = [...new Set([...(solo ? [solo.card] : saved), ...reopened, ...marked])];
  const hasFallen = await withdrawFallenClaims(tx, board, cards);
  if (change.set || added.length + cards.length > 0) round = await saveRound(tx, round);
  cacheRound(tx, round, board);
  tx.round = round.outcome === null ? round : undefined;

  const hasClaims = hasFallen || hadClaim || saved.some(({ claim }) => claim);
  const changed = { round, board, cards, cancels, solo };
  await markPosts(tx, before, changed, change, hasClaims);
  return changed;
}

/** Returns whether there were any. */
async function withdrawFallenClaims(
  tx: ChannelTx,
  board: RoundBoard,
  cards: readonly DealtCard[],
): Promise<boolean> {
  const claiming = cards.flatMap(({ claim, player }) => (claim && board.standingOf(player)) || []);
  const fallen = claiming.filter(hasFallenClaim).map(({ card }) => ({ ...card, claim: undefined }));
  for (const card of fallen) {
    board.updateCard(card);
    await saveCard(tx, card);
  }
  return fallen.length > 0;
}

async function markPosts(
  tx: ChannelTx,
  before: Round,
  { round, board, cards }: Changed,
  { dealt = [], cards: saved = [], isTap }: RoundChange,
  hasClaims: boolean,
): Promise<void> {
  const { channelId } = round;
  // Smaller rounds go first, so that a large round does not hold up another channel. But a claim
  // goes before them all, because a room is waiting for it.
  const rank = round.playersDealt;
  const isNewState = round.outcome !== null || round.pauses !== before.pauses;
  if (hasClaims || isNewState)
    await markStale(tx, channelId, postsOf(round), { ...AT_ONCE, rank: hasClaims ? 0 : rank });
  else if (cards.length > 0 && !isTap)
    await markStale(tx, channelId, [{ kind: "opening", roundId: round.id }], WHEN_FREE);

  const markCards = async (some: readonly { player: string }[], urgent: number): Promise<void> => {
    await markStale(tx, channelId, cardsOf(some.slice(0, urgent)), { ...AT_ONCE, rank });
    await markStale(tx, channelId, cardsOf(some.slice(urgent)), { rank });
  };
  await addPosts(tx, channelId, cardsOf(dealt));
  const isAskedFor = round.openedBy !== null || before.playersDealt > 0;
  await markCards(dealt, isAskedFor ? Math.max(0, URGENT_CARDS - before.playersDealt) : 0);
  if (round.outcome !== null) {
    // Until its last edit, a card shows a round that is over as open.
    const winners = board.winners().map(({ card }) => card);
    await markCards([...new Set([...winners, ...board.cards()])], URGENT_CARDS);
  } else if (round.pauses !== before.pauses) {
    await markCards(board.cards(), 0);
  } else if (!isTap) {
    // What is heard after a player has left the round shows when they come back.
    const shown = cards.filter((card) => !card.hasLeft || saved.includes(card));
    await markCards(shown, 0);
  }
}
