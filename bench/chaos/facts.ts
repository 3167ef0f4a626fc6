// The model's result and the bot's, each as lines of text that can be compared one for one.
import { type Message, textOf } from "../../src/fake-slack/fake-slack.ts";
import type { Database } from "./database.ts";
import {
  type Card,
  fullLinesOf,
  linesAfter,
  possibleLinks,
  sightingsAfter,
  type Talk,
  ticksOf,
  winnersOf,
} from "./model.ts";
import { at } from "./random.ts";
import type { Game } from "./rounds.ts";
import type { RoundScript } from "./script.ts";
import {
  cancelledOn,
  cardMessagesOf,
  isOver,
  linksOn,
  mentionsIn,
  OPENING,
  postsIn,
  RESULT,
  termsOn,
} from "./shown.ts";

/** A kind, such as `stored sighting`, then a colon and the details. */
export type Fact = `${string}: ${string}`;

/** Where the order of delivery allows a square several links, the model takes the one that is `shown`. */
interface Seen {
  readonly shown: ReadonlySet<Fact>;
  readonly readEarly: ReadonlySet<string>;
}

const PLACES = ["takes first place", "takes second place", "takes third place"];
const CLAIM = /<@\w+> (takes \w+ place|has a line|claim(s|ed) a line): .*/g;

function nameOf({ team, channel }: Game, index: number): string {
  return `${team} ${channel.id} round ${index + 1}`;
}

/** Under `repeat`, the next round takes a card's message over before it can show the end. */
function isCardShown({ style, rounds }: Game, index: number): boolean {
  return style !== "repeat" || index === rounds.length - 1;
}

function playersOf({ rounds }: Game): number[] {
  return [...new Set(rounds.flatMap(({ cards }) => cards.map(({ player }) => player)))];
}

export function modelledFacts(game: Game, seen: Seen): Fact[] {
  const idOf = (person: number): string => at(game.people, person).id;
  const ofRounds = game.rounds.flatMap((played, index): Fact[] => {
    const round = nameOf(game, index);
    const isWon = "parts" in played || played.finish.length > 0;
    const state = isWon ? "over" : "open";
    const post = game.style === "repeat" && index > 0 ? "under a result" : "alone";
    return [
      `round stored: ${round} ${isWon ? "won" : "open"}`,
      `opening shown: ${round} ${post}, ${isWon ? "over, naming nobody" : "open"}`,
      ...played.cards.flatMap(({ player, terms }): Fact[] => {
        const card: Fact = `card shown: ${round} ${idOf(player)} ${terms} ${state}`;
        return [
          `card stored: ${round} ${idOf(player)} ${terms}`,
          ...(isCardShown(game, index) ? [card] : []),
        ];
      }),
      ...("parts" in played
        ? liveFacts(game, round, played)
        : chatFacts(game, index, played, seen)),
    ];
  });
  const messages = playersOf(game).map(
    (player): Fact => `card message shown: ${game.channel.id} ${idOf(player)}`,
  );
  return [...ofRounds, ...messages];
}

function chatFacts(
  game: Game,
  index: number,
  { cards, talk, retraction, finish }: RoundScript,
  { shown, readEarly }: Seen,
): Fact[] {
  const round = nameOf(game, index);
  const idOf = (person: number): string => at(game.people, person).id;
  const tsOf = (id: number): string | undefined => game.messages.get(id)?.ts;
  const actions = [...talk, ...(retraction ? [retraction] : []), ...finish];
  const mayBeUnseen = (id: number): boolean => readEarly.has(`${game.channel.id} ${tsOf(id)}`);
  const linked = (square: Fact, card: Card, term: string): Fact[] => {
    const allowed = possibleLinks(card, term, actions, mayBeUnseen).map(
      (id): Fact => `${square} ${term} ${tsOf(id)}`,
    );
    return [allowed.find((fact) => shown.has(fact)) ?? allowed.slice(0, 1)].flat();
  };
  const sightings = sightingsAfter(actions);
  const players = winnersOf(cards, sightings);
  const winners = cards.filter(({ player }) => players.includes(player));
  const result: Fact = `result shown: ${round} won by ${players.map(idOf).sort()}`;
  const uncounted = game.style === "repeat" && index > 0 ? "scored" : "picked";
  return [
    ...(winners.length > 0 ? [result] : []),
    ...winners.flatMap((card): Fact[] => [
      `winner stored: ${round} ${idOf(card.player)} ${uncounted}`,
      ...at(fullLinesOf(card, sightings), 0).flatMap((term) =>
        linked(`winning square shown: ${round}`, card, term),
      ),
    ]),
    ...sightings.map(
      ({ id, term, speaker }): Fact =>
        `sighting stored: ${round} ${tsOf(id)} ${term} ${idOf(speaker)}`,
    ),
    ...(isCardShown(game, index) ? cards : []).flatMap((card) =>
      card.terms.flatMap((term) =>
        linked(`cancelled square shown: ${round} ${idOf(card.player)}`, card, term),
      ),
    ),
  ];
}

function liveFacts(game: Game, round: string, talk: Talk & { cards: readonly Card[] }): Fact[] {
  const { lines, places } = linesAfter(talk);
  return talk.parts
    .flatMap((part, seat): Fact[] => {
      const { id } = at(game.people, part.player);
      const termAt = (square: number): string => at(at(talk.cards, seat).terms, square);
      const place = PLACES[places.indexOf(part.player)];
      const what = place ?? (lines.includes(part.player) ? "has a line" : "claimed a line");
      const claim = `${round} <@${id}> ${what}: ${part.line.map(termAt).join(" · ")}`;
      const won: Fact[] = [`place shown: ${claim}`, `winner stored: ${round} ${id} scored`];
      return [
        ...(part.player === talk.rejected ? [] : [`claim shown: ${claim}` as const]),
        ...(place ? won : []),
        ...ticksOf(part, talk).flatMap((square): Fact[] => [
          `tick stored: ${round} ${id} ${termAt(square)}`,
          `cancelled square shown: ${round} ${id} ${termAt(square)} by hand`,
        ]),
      ];
    })
    .concat(`result shown: ${round} won by ${places.map((one) => at(game.people, one).id).sort()}`);
}

export function shownFacts(game: Game): Fact[] {
  const { people, channel, rounds } = game;
  const facts: Fact[] = [];
  let index = -1;
  let mayBeEmpty = false;
  for (const post of postsIn(channel)) {
    const text = textOf(post);
    const start = text.search(OPENING);
    const [above, opening] = start < 0 ? [text, ""] : [text.slice(0, start), text.slice(start)];
    facts.push(...(above ? postFacts(nameOf(game, index), post, above) : []));
    // The rejected claim may have had a post to itself.
    if (mayBeEmpty && above.includes("was withdrawn or rejected")) {
      facts.pop();
      mayBeEmpty = false;
    }
    if (!opening) continue;
    index += 1;
    const played = rounds[index];
    mayBeEmpty = played !== undefined && "parts" in played && played.rejected !== undefined;
    const names = mentionsIn(opening).join() || "nobody";
    const state = opening.includes("round is over") ? `over, naming ${names}` : "open";
    facts.push(
      `opening shown: ${nameOf(game, index)} ${above ? "under a result" : "alone"}, ${state}`,
    );
  }

  for (const player of playersOf(game)) {
    const person = at(people, player);
    const messages = cardMessagesOf(person, channel);
    facts.push(...messages.map((): Fact => `card message shown: ${channel.id} ${person.id}`));
    const last = rounds.findLast(({ cards }) => cards.some((card) => card.player === player));
    for (const [index, played] of rounds.entries()) {
      const card = played === last ? messages[0] : played.lastLooks.get(player);
      if (!card) continue;
      const whose = `${nameOf(game, index)} ${person.id}`;
      facts.push(`card shown: ${whose} ${termsOn(card)} ${isOver(card) ? "over" : "open"}`);
      for (const square of cancelledOn(card))
        facts.push(`cancelled square shown: ${whose} ${square}`);
    }
  }
  return facts;
}

/** For a result or a post of claims. */
function postFacts(round: string, post: Message, text: string): Fact[] {
  const claims = text.match(CLAIM) ?? [];
  if (!RESULT.test(text) && claims.length === 0) return [`post shown: ${round} ${text}`];
  if (!RESULT.test(text)) return claims.map((claim): Fact => `claim shown: ${round} ${claim}`);
  return [
    `result shown: ${round} won by ${mentionsIn(text)}`,
    ...claims.map((claim): Fact => `place shown: ${round} ${claim}`),
    ...linksOn(post).map(([term, ts]): Fact => `winning square shown: ${round} ${term} ${ts}`),
  ];
}

export async function storedFacts(database: Database): Promise<Fact[]> {
  const rounds = await database.query<Record<"id" | "team" | "name" | "outcome" | "terms", string>>(
    `select r.id, r.team, coalesce(r.outcome, 'open') as outcome, l.terms,
       c.team || ' ' || c.slack_id || ' round ' || row_number() over (partition by c.id order by r.id) as name
     from rounds r join channels c on c.id = r.channel_id join word_lists l on l.id = r.list_id`,
  );
  const facts: Fact[] = [];
  for (const { id, team, name, outcome, terms } of rounds) {
    const list: { text: string }[] = JSON.parse(terms);
    const termAt = (index: unknown): string | undefined => list[Number(index)]?.text;
    const rowsOf = (table: string): Promise<Record<string, unknown>[]> =>
      database.query(`select * from ${table} where round_id = ${id} and team = '${team}'`);
    facts.push(`round stored: ${name} ${outcome}`);
    for (const { player, uncounted } of await rowsOf("wins"))
      facts.push(`winner stored: ${name} ${player} ${uncounted ?? "scored"}`);
    for (const { player, terms, by_hand } of await rowsOf("cards")) {
      facts.push(`card stored: ${name} ${player} ${JSON.parse(String(terms)).map(termAt)}`);
      for (const { term } of JSON.parse(String(by_hand)))
        facts.push(`tick stored: ${name} ${player} ${termAt(term)}`);
    }
    for (const { ts, term, speaker } of await rowsOf("sightings")) {
      facts.push(`sighting stored: ${name} ${ts} ${termAt(term)} ${speaker}`);
    }
  }
  return facts;
}

/** Counts matter: a fact that appears twice where the model has it once is a difference. */
export function differences(modelled: readonly Fact[], found: readonly Fact[]): string[] {
  const surplus = new Map<Fact, number>();
  for (const fact of found) surplus.set(fact, (surplus.get(fact) ?? 0) + 1);
  for (const fact of modelled) surplus.set(fact, (surplus.get(fact) ?? 0) - 1);
  return [...surplus]
    .filter(([, count]) => count !== 0)
    .map(([fact, count]) => `${count < 0 ? "missing" : "extra"} ${fact}`);
}
