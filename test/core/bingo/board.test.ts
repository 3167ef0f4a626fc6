import fc from "fast-check";
import { expect, test } from "vitest";
import { Board } from "../../../src/core/bingo/board.ts";
import { messageTime } from "../../../src/slack/incoming-message.ts";
import { RULES } from "../../support/rules.ts";

const TERMS = [...Array(12).keys()];
const PLAYERS = ["ada", "bob", "cy"];

const cards = fc.tuple(
  ...PLAYERS.map((player) =>
    fc.record({
      player: fc.constant(player),
      terms: fc.shuffledSubarray(TERMS, { minLength: 9, maxLength: 9 }),
      dealtAt: fc.nat(15),
      byHand: fc.constant([]),
      hasLeft: fc.constant(false),
    }),
  ),
);
const talk = fc
  .array(
    fc.record({ term: fc.constantFrom(...TERMS), speaker: fc.constantFrom(...PLAYERS, null) }),
    { maxLength: 40, size: "max" },
  )
  .map((said) =>
    said.map((one, at) => ({ ...one, at, writtenAt: at, position: 0, source: `${at}` })),
  );
const reordered = talk.chain((said) =>
  fc.tuple(
    fc.constant(said),
    fc.shuffledSubarray([...said, ...said], { minLength: 2 * said.length }),
  ),
);

function boardAfter(rules, dealt, sightings) {
  const board = new Board({ ...RULES, size: 3, ...rules }, dealt);
  for (const sighting of sightings) board.apply(sighting);
  return board;
}

test("in any order and however often heard, a square rests on the first sighting that counts", () => {
  fc.assert(
    fc.property(
      cards,
      reordered,
      fc.constantFrom("always", "never"),
      (dealt, [said, delivered], own) => {
        for (const { card, marks } of boardAfter(
          { "own-words": own },
          dealt,
          delivered,
        ).standings()) {
          const counts = ({ at, speaker }) =>
            at >= card.dealtAt && (own === "always" || speaker !== card.player);
          const firsts = card.terms.map((term) =>
            said.find((one) => one.term === term && counts(one)),
          );
          expect(marks.map((mark) => mark?.sighting)).toEqual(firsts);
        }
      },
    ),
  );
});

test("a board that withdraws a sighting is as if it had never heard it, and names the cards that differ", () => {
  fc.assert(
    fc.property(cards, talk, (dealt, said) => {
      for (const gone of said) {
        const rest = said.filter((one) => one !== gone);
        const [board, without] = [boardAfter({}, dealt, said), boardAfter({}, dealt, rest)];
        const marksOn = (one, { player }) => JSON.stringify(one.standingOf(player).marks);
        const differing = dealt.filter((card) => marksOn(board, card) !== marksOn(without, card));
        expect(board.withdraw(gone)).toEqual(differing);
        for (const sighting of rest) board.apply(sighting);
        expect(board.standings()).toEqual(without.standings());
      }
    }),
    { numRuns: 30 },
  );
});

test("the winners are those who win first when the words are heard one at a time", () => {
  fc.assert(
    fc.property(cards, talk, (dealt, said) => {
      const oneMessage = said.map((one, position) => ({ ...one, at: 20, writtenAt: 20, position }));
      const stepwise = boardAfter({}, dealt, []);
      const hasFullLine = () => stepwise.standings().filter(({ toGo }) => toGo === 0);
      for (const sighting of oneMessage) if (hasFullLine().length === 0) stepwise.apply(sighting);
      const summary = (standings) => standings.map(({ card, line }) => [card.player, line]);
      const winners = boardAfter({}, dealt, oneMessage.toReversed()).winners();
      expect(summary(winners)).toEqual(hasFullLine().length > 0 ? summary(stepwise.closest()) : []);
    }),
  );
});

test.each([
  { why: "more squares", said: [0, 1, 3, 2], winners: ["ada"] },
  { why: "more squares, though the other gets more later", said: [0, 1, 3, 2, 9, 10] },
  {
    why: "more squares, though the other cancelled some by hand",
    said: [0, 1, 3, 2],
    hand: [9, 10],
  },
  { why: "as many squares sooner", said: [0, 9, 1, 3, 2], winners: ["bob"] },
  { why: "the same squares", said: [0, 1, 2], winners: ["ada", "bob"] },
])("of two lines that one word completes, the card with $why wins", (row) => {
  const { said, hand = [], winners = ["ada"] } = row;
  const byHand = hand.map((term) => ({ term, at: 0 }));
  const dealt = [
    { player: "ada", terms: [0, 1, 2, 3, 4, 5, 6, 7, 8], dealtAt: 0, byHand: [] },
    { player: "bob", terms: [0, 1, 2, 9, 10, 5, 6, 7, 8], dealtAt: 0, byHand },
  ];
  const heard = said.map((term, position) => ({ term, at: 1, writtenAt: 1, position }));
  const board = boardAfter({}, dealt, heard);
  expect(board.winners().map(({ card }) => card.player)).toEqual(winners);
});

test("a message replaces a cancel by hand, and a win prefers the line that needed none", () => {
  const byHand = [0, 1].map((term) => ({ term, at: 1 }));
  const card = { player: "ada", terms: TERMS.slice(0, 9), dealtAt: 0, byHand, hasLeft: false };
  const said = [0, 2, 3, 6].map((term) => ({
    term,
    at: 2,
    writtenAt: 2,
    position: 0,
    source: "2",
    speaker: "bob",
  }));
  expect(boardAfter({}, [card], said).standingOf("ada").line).toMatchObject({
    kind: "column",
    index: 0,
  });
});

test("a message's id gives its time to the microsecond", () => {
  expect(messageTime("1798171234.007000")).toBe(1_798_171_234_007);
  expect(messageTime("1798171234.000002")).toBeGreaterThan(messageTime("1798171234.000001"));
});

test("no card in play beats the closest on distance, then on squares, then on time", () => {
  fc.assert(
    fc.property(
      cards,
      reordered,
      fc.nat(8),
      fc.constantFrom(...PLAYERS, null),
      (dealt, [, mixed], cut, left) => {
        const inPlay = dealt.map((card) => ({ ...card, hasLeft: card.player === left }));
        const board = boardAfter(
          {},
          inPlay,
          mixed.filter(({ at }) => at < 3 * cut),
        );
        const ranks = board.standings().flatMap(({ card, marks, toGo }) => {
          const times = marks.flatMap((mark) => mark?.at ?? []).sort((a, b) => b - a);
          const digits = [toGo, 9 - times.length, ...times].map((part) =>
            `${part}`.padStart(2, "0"),
          );
          return times.length > 0 ? { player: card.player, rank: digits.join() } : [];
        });
        const [best] = ranks.map(({ rank }) => rank).sort();
        expect(board.closest().map(({ card }) => card.player)).toEqual(
          ranks.filter(({ rank }) => rank === best).map(({ player }) => player),
        );
      },
    ),
  );
});
