import { assert, describe, expect, test } from "vitest";
import { PACKS } from "../../../src/core/bingo/packs.ts";
import { playRound } from "../../../src/core/replay/play-round.ts";
import { type ReplayOptions, replay } from "../../../src/core/replay/simulation.ts";
import { summarize } from "../../../src/core/replay/summary.ts";
import { asStandup, type ChatMessage, choosePlayers } from "../../../src/core/replay/talk.ts";
import { RULES } from "../../support/rules.ts";
import { madeUpChat, plainTerms } from "./made-up-chat.ts";

const terms = plainTerms(400);
const chat = madeUpChat(terms.slice(0, 150), 1200);
const DEFAULTS: ReplayOptions = {
  terms,
  size: 4,
  diagonals: "off",
  lines: 2,
  commonWords: new Set(),
  players: 4,
  rounds: 10,
  seed: "seed",
  standup: false,
  cold: false,
};

function reportOn(chats: ChatMessage[][], options: Partial<ReplayOptions> = {}) {
  const result = replay(chats, { ...DEFAULTS, ...options });
  assert(result.ok);
  return result.report;
}

const post = (speaker: string, terms: number[], words = 10) => ({
  speaker,
  hits: terms.map((term, position) => ({ term, phrase: 0, position })),
  words,
});

describe("replay", () => {
  test.each([
    ["a list without estimates", terms, chat],
    [
      "a pack whose estimates are upside down",
      PACKS.standup,
      madeUpChat(PACKS.standup.toReversed().slice(0, 100), 1200),
    ],
  ])("the dealer learns to finish rounds on %s", (_, terms, chat) => {
    const { dealer, uniform } = reportOn([chat], { terms });
    expect(dealer.won / dealer.rounds).toBeGreaterThan(0.85);
    expect(dealer.medianLength).toBeGreaterThan(15);
    expect(dealer.shared / dealer.won).toBeLessThan(0.2);
    expect(uniform.won / uniform.rounds).toBeLessThan(0.5);
  });

  test("a stand-up is won on day 2 to 5", () => {
    const { dealer, unit, limit } = reportOn([chat], { standup: true });
    expect({ unit, limit }).toEqual({ unit: "day", limit: 7 });
    expect([2, 3, 4, 5]).toContain(dealer.medianLength);
  });

  test("first rounds take their size from the working day, and report their lines", () => {
    const commonWords = new Set(terms.map(({ text }) => text));
    const long = madeUpChat(terms.slice(0, 50), 1500);
    const [quiet, busy] = [10, 150].map(
      (perDay) =>
        reportOn([perDay > 10 ? long : chat], { size: "auto", perDay, rounds: 2, commonWords })
          .firstRounds,
    );
    expect([quiet?.roundsBySize, busy?.roundsBySize]).toEqual([{ 3: 2 }, { 5: 2 }]);
    expect(busy?.squares).toBe(5 * Number(busy?.won));
    expect(busy?.commonWordSquares).toBe(busy?.squares);
    expect(busy?.lines.map(({ length }) => length)).toEqual([5, 5]);
  });

  test("a first round is dealt for four, however many play", () => {
    const [few, many] = [4, 30].map(
      (players) =>
        reportOn([chat.slice(0, 300)], { size: "auto", players, perDay: 30, rounds: 1 })
          .firstRounds,
    );
    expect(many?.roundsBySize).toEqual(few?.roundsBySize);
  });

  test("a cold dealer learns nothing", () => {
    expect(
      reportOn([chat.slice(0, 600)], { cold: true, rounds: 4 }).dealer.medianLength,
    ).toBeNull();
  });

  test("the dealer does not see the messages that it is about to be tried on", () => {
    const oneRound = chat.slice(0, 200);
    const { dealer } = reportOn([oneRound]);
    expect(dealer.won).toBeLessThan(5);
  });

  test("the same seed gives the same report", () => {
    const [first, again, other] = ["a", "a", "b"].map((seed) =>
      reportOn([chat.slice(0, 260)], { seed, rounds: 3 }),
    );
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  test("short channels are left out, though what they say was heard", () => {
    const aside = [{ speaker: "U1", text: "topic399x" }];
    const report = reportOn([chat, aside, []], { rounds: 1 });
    expect(report).toMatchObject({ channels: 1, shortChannels: 2, messages: 1200, limit: 200 });
    expect(report.neverHeard).toContain("topic398x");
    expect(report.neverHeard).not.toContain("topic399x");
    expect(report.neverHeard).not.toContain("topic0x");
  });

  test("a short export is played for as long as it lasts", () => {
    expect(reportOn([chat.slice(0, 30)], { rounds: 1 }).limit).toBe(30);
  });

  test("refuses a short list and an empty export", () => {
    const short = { ...DEFAULTS, terms: plainTerms(15) };
    expect(replay([chat], short)).toEqual({ ok: false, reason: "list-too-short", size: 4 });
    expect(replay([[]], DEFAULTS)).toEqual({ ok: false, reason: "too-little-talk" });
  });
});

describe("a round", () => {
  const sameCard = { deal: () => [0, 1, 2, 3, 4, 5, 6, 7, 8] };
  const play = (...posts: ReturnType<typeof post>[]) =>
    playRound(sameCard, { ...RULES, size: 3 }, ["ann", "bob"], posts);

  test("does not count a player's own words", () => {
    const outcome = play(post("ann", [0]), post("cy", [1, 2]), post("bob", [0]));
    expect(outcome).toMatchObject({ length: 2, winners: [1] });
  });

  test("is shared by all whose line the same word completes", () => {
    expect(play(post("cy", [0, 3, 6]))).toMatchObject({ length: 1, winners: [0, 1] });
  });

  test("goes to the line that a message completes first", () => {
    const outcome = play(post("bob", [0, 1]), post("ann", [3, 4]), post("cy", [5, 2]));
    expect(outcome.winners).toEqual([1]);
    expect(outcome.line.map(({ term }) => term)).toEqual([3, 4, 5]);
  });

  test("goes to the closest cards when the messages run out", () => {
    expect(play(post("cy", [0, 4, 8]), post("cy", []))).toEqual({
      length: 2,
      winners: [],
      closest: [0, 1],
      line: [],
    });
  });
});

test("the median counts unwon rounds as the longest, and rounds up to a whole day", () => {
  const unwon = { length: 42, winners: [], closest: [2], line: [] };
  const outcomes = [
    { length: 7, winners: [0, 1], closest: [], line: [] },
    unwon,
    { length: 3, winners: [1], closest: [], line: [] },
  ];
  expect(summarize(outcomes, 3, 6)).toEqual({
    rounds: 3,
    won: 2,
    shared: 1,
    closest: 1,
    closestShared: 0,
    medianLength: 2,
    winsBySeat: [1, 2, 0],
  });
  expect(summarize([...outcomes, unwon, unwon], 3, 6).medianLength).toBeNull();
});

test("a stand-up joins messages into posts of about 60 words", () => {
  const posts = [post("a", [1], 30), post("a", [1, 2], 35), post("b", [3], 50), post("b", [], 40)];
  expect(asStandup(posts)).toMatchObject([
    {
      speaker: "speaker 0",
      hits: [
        { term: 1, position: 0 },
        { term: 2, position: 2 },
      ],
      words: 65,
    },
    post("speaker 1", [3], 50),
  ]);
});

test("the players are those who say most, then silent ones", () => {
  const posts = [post("ann", [], 5), post("bob", [], 4), post("bob", [], 4)];
  expect(choosePlayers(posts, 3)).toEqual(["bob", "ann", "silent 2"]);
});
