import fc from "fast-check";
import { expect, test } from "vitest";
import { Board } from "../../../src/core/bingo/board.ts";
import { DEFAULT_RULES } from "../../../src/core/bingo/rules.ts";
import { messageTime } from "../../../src/slack/incoming-message.ts";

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
  const board = new Board({ ...DEFAULT_RULES, size: 3, ...rules }, dealt);
  for (const sighting of sightings) board.hear(sighting);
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

test("cardsUsing names exactly the cards that would differ without a sighting", () => {
  fc.assert(
    fc.property(cards, talk, (dealt, said) => {
      const board = boardAfter({}, dealt, said);
      for (const gone of said) {
        const without = boardAfter(
          {},
          dealt,
          said.filter((one) => one !== gone),
        );
        const differs = ({ player }) =>
          JSON.stringify(board.standingOf(player).marks) !==
          JSON.stringify(without.standingOf(player).marks);
        expect(board.cardsUsing(gone)).toEqual(dealt.filter(differs));
      }
    }),
    { numRuns: 40 },
  );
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
