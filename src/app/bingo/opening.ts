import type { Round } from "../../core/bingo/round.ts";
import { DAY } from "../../core/time.ts";
import { insertCards, type NewCard } from "../../store/cards.ts";
import { insertRound, outdateBoard } from "../../store/rounds.ts";
import type { Turn } from "../game.ts";
import { enqueue } from "../outbox/enqueue.ts";
import { listOf, settingsOf, storedListId } from "./channel-setup.ts";
import { type History, primeCounts } from "./priming.ts";
import { redrawCards, redrawHomes } from "./redraws.ts";

type Opener =
  { readonly user: string; readonly history: History } | { readonly scheduledFor: number };

/** The caller has checked that no round is open and that the list is long enough. */
export async function beginRound(turn: Turn, opener: Opener): Promise<Round> {
  const { tx, now } = turn;
  const byPerson = "user" in opener;
  const listId = await storedListId(turn);
  const { terms } = await listOf(tx, turn.channel);
  const counts = await primeCounts(turn, terms, byPerson ? opener.history : undefined);
  const rules = settingsOf(turn.channel);
  const round = await insertRound(
    tx,
    {
      channelId: turn.channel.id,
      listId,
      listChangedBy: turn.channel.listChangedBy,
      rules,
      openedBy: byPerson ? opener.user : null,
      isScheduled: !byPerson,
      openedAt: now,
      // Counted from the scheduled minute, a round is over in time for the same minute's next.
      endsAt: (byPerson ? now : opener.scheduledFor) + rules.days * DAY,
    },
    { seed: turn.game.newSeed(), counts },
  );
  await enqueue(turn, [{ kind: "opening", channelId: round.channelId, roundId: round.id }]);
  return round;
}

/** Gives each newcomer a card: their own pick, or else one that differs from all the others. */
export async function dealCards(
  turn: Turn,
  round: Round,
  newcomers: readonly { player: string; pick?: readonly number[] | undefined }[],
): Promise<Round> {
  const { game, tx } = turn;
  const dealer = await game.cache.dealer(tx, round);
  const seated = (await game.cache.board(tx, round)).cards();
  const taken = new Set(seated.map((card) => card.terms.join()));
  const cards = newcomers.map(({ player, pick }, step): NewCard => {
    const seat = round.playersDealt + step;
    const terms = pick ?? dealer.deal(seat, (dealt) => taken.has(dealt.join()));
    taken.add(terms.join());
    return { player, seat, terms, dealtAt: turn.now, isPicked: pick !== undefined };
  });
  await insertCards(tx, round, cards);

  const players = cards.map((card) => card.player);
  await enqueue(
    turn,
    players.map((user) => ({ kind: "post-card", roundId: round.id, user })),
  );
  await redrawHomes(turn, players);
  // A second player ends solo play, which changes the first one's card.
  if (round.playersDealt === 1) await redrawCards(turn, round, seated);
  return outdateBoard(tx, round, { playersDealt: round.playersDealt + cards.length });
}
