// The rounds that one channel plays, step by step.
import { type Message, type Person, textOf } from "../../src/fake-slack/fake-slack.ts";
import { type Card, type Part, SIZE, type Talk, TERMS } from "./model.ts";
import { at, type Random } from "./random.ts";
import { type RoundScript, ScriptWriter } from "./script.ts";
import { cardMessagesOf, claimOf, isOver, resultsIn, termsOn } from "./shown.ts";
import type { Room, Users } from "./users.ts";
import { waitUntil } from "./wait.ts";

/**
 * `single` plays two rounds under `repeat off`, and `open` leaves the second one open. `live` begins
 * with a live round. Under `repeat`, the bot deals a second round and a third, which stays open.
 */
export const STYLES = ["single", "repeat", "live", "repeat", "open"] as const;

type PlayedRound = (RoundScript | (Talk & { readonly cards: readonly Card[] })) & {
  /** Its players' DM cards at its end, if a later round has changed them since. */
  readonly lastLooks: Map<number, Message>;
};

export interface Game extends Room {
  readonly team: string;
  readonly style: (typeof STYLES)[number];
  readonly random: Random;
  /** Those that have begun. */
  readonly rounds: PlayedRound[];
}

const SHARE_BEFORE_ROUND = 0.04;
/** A workspace gets 45 edits a minute, and 50 channels end their rounds faster than that. */
const LAST_EDIT_MS = 600_000;

export async function setUp(users: Users, { channel, people, style }: Game): Promise<void> {
  const commands = {
    [`words set ${TERMS.join(", ")}`]: /\d+ terms|already|same/i,
    [style === "repeat" ? `set size ${SIZE}` : "set repeat off"]: /size|repeat/i,
  };
  for (const [typed, answer] of Object.entries(commands))
    await users.type(at(people, 0), channel, `/bingo ${typed}`, answer);
}

export async function playChannel(
  users: Users,
  game: Game,
  messages: number,
  msPerAction: number,
): Promise<void> {
  const { style, random } = game;
  const writer = new ScriptWriter(random);
  const last = style === "repeat" ? Math.round(messages / 5) : 0;
  const first = Math.round(((messages - last) * random.between(25, 75)) / 100);
  const sizes = [first, messages - last - first, ...(last > 0 ? [last] : [])];
  // Slack's limits let about 50 rounds open in a minute, so the channels do not all start at once.
  await users.sleep(users.setup.random.between(0, 40 * msPerAction));
  if (style === "live") await playTalk(users, game, writer.liveRound(), 10 * msPerAction);

  for (const [index, size] of sizes.entries()) {
    const isDealt = style === "repeat" && index > 0;
    const before = writer.before(isDealt ? 0 : Math.ceil(size * SHARE_BEFORE_ROUND));
    const early = await users.say(game, before, msPerAction);
    await users.sleep(20);
    const cards = await (isDealt ? readCards(users, game) : join(users, game, writer.pickCards()));
    const isWon = index < sizes.length - 1 || style === "single" || style === "live";
    const round = writer.round(cards, size - before.length, isWon);
    game.rounds.push({ ...round, lastLooks: new Map() });
    await playRound(users, game, round, msPerAction, early);
  }
}

/** One after the other, or now and then racing to open the round. */
async function join(users: Users, game: Game, cards: readonly Card[]): Promise<readonly Card[]> {
  const { channel, people } = game;
  const last = game.rounds.at(-1);
  // The new round takes their card messages over.
  for (const { player, terms } of last && "talk" in last ? last.cards : []) {
    const isLast = (card: Message): boolean => isOver(card) && `${termsOn(card)}` === `${terms}`;
    const find = (): Message | undefined =>
      cardMessagesOf(at(people, player), channel).find(isLast);
    const card = await users.expect("a card's last edit", channel, find, { ms: LAST_EDIT_MS });
    last?.lastLooks.set(player, { ...card });
  }
  const isRace = users.setup.random.chance(0.25);
  const joins: Promise<unknown>[] = [];
  for (const { player, terms } of cards) {
    const typed = `/bingo card ${terms.join(", ")}`;
    joins.push(users.type(at(people, player), channel, typed, /Your card|already have a card/));
    if (!isRace) await joins.at(-1);
  }
  await Promise.all(joins);
  return cards;
}

/** The last round's players press the button under its result. */
function readCards(users: Users, { channel, people, rounds }: Game): Promise<Card[]> {
  const post = at(resultsIn(channel), rounds.length - 1);
  const read = async ({ player }: Card): Promise<Card> => {
    // After a failure, the bot may answer without the table.
    const card = await users.press(at(people, player), channel, post, "My card", /1 \| 2/);
    return { player, terms: termsOn(card) };
  };
  return Promise.all(at(rounds, rounds.length - 1).cards.map(read));
}

async function playRound(
  users: Users,
  game: Game,
  { cards, talk, retraction, finish }: RoundScript,
  msPerAction: number,
  early: readonly Promise<unknown>[],
): Promise<void> {
  let hasTalked = false;
  // It waits for an outage, in which it is likely to be lost.
  const retract = async (): Promise<Promise<unknown>[]> => {
    if (!retraction) return [];
    const isTime = (): boolean =>
      hasTalked || (users.faults.isOutage && game.messages.has(retraction.id));
    await waitUntil(Number.POSITIVE_INFINITY, isTime, users.setup.signal);
    return users.say(game, [retraction], 0, { isRetraction: true });
  };
  const talking = users.say(game, talk, msPerAction).finally(() => {
    hasTalked = true;
  });
  await Promise.all([...early, ...(await Promise.all([talking, retract()])).flat()]);

  await untilCardsCame(users, game, cards);
  if (finish.length === 0) return;
  await users.untilQuiet(game.channel, game.people);
  const saidAt = Date.now();
  await Promise.all(await users.say(game, finish, 0, { copies: 2 }));
  await untilResult(users, game, saidAt);
}

/** The bot sends no card for a round that is over, so a round's end waits for its cards. */
async function untilCardsCame(users: Users, game: Game, cards: readonly Card[]): Promise<void> {
  const { channel, people } = game;
  const isThere = ({ player }: Card): boolean =>
    cardMessagesOf(at(people, player), channel).length > 0;
  await users.expect("a card", channel, () => cards.every(isThere) || undefined);
}

async function untilResult(users: Users, { channel, rounds }: Game, since: number): Promise<void> {
  const { faults, setup } = users;
  const find = (): Message | undefined => resultsIn(channel)[rounds.length - 1];
  const result = await users.expect("a result", channel, find, { since });
  faults.count("rounds won");
  if (textOf(result).includes("share the win")) faults.count("rounds won by two");
  if (faults.countOf("kills") < setup.kills) faults.count("rounds won before the last kill");
}

async function playTalk(users: Users, game: Game, talk: Talk, msPerTap: number): Promise<void> {
  const { channel, people } = game;
  const { parts, confirmed, rejected } = talk;
  const host = at(people, at(parts, 0).player);
  const enter = (person: Person): Promise<Message> =>
    users.type(person, channel, "/bingo live", /Your card/);
  await enter(host);
  const cards = await Promise.all(
    parts.map(async (part) => {
      const card = await enter(at(people, part.player));
      await tapAndClaim(users, game, part, card, msPerTap);
      return { player: part.player, terms: termsOn(card) };
    }),
  );
  game.rounds.push({ ...talk, cards, lastLooks: new Map() });

  const claims = new Map<number, Message>();
  for (const { player } of parts) {
    const find = (): Message | undefined => claimOf(at(people, player), channel);
    claims.set(player, await users.expect("a claim", channel, find));
  }
  const judge = (
    person: Person,
    player: number,
    button: string,
    answer: RegExp,
  ): Promise<Message> =>
    users.press(person, channel, claims.get(player) as Message, button, answer);
  for (const player of confirmed) {
    const witness = at(people, (player + 1) % people.length);
    await judge(witness, player, "I heard it too", /who confirmed it|confirmed that line already/);
  }
  if (rejected !== undefined) await judge(host, rejected, "Reject", /rejected/);

  await untilCardsCame(users, game, cards);
  await users.untilQuiet(channel, people);
  const endedAt = Date.now();
  await users.type(host, channel, "/bingo end", /You ended|round is over|No round is open/);
  await untilResult(users, game, endedAt);
  await users.untilQuiet(channel, people);
}

/** A tap that has been answered is never repeated, so one that the bot then loses stays lost. */
async function tapAndClaim(
  users: Users,
  game: Game,
  part: Part,
  dealt: Message,
  msPerTap: number,
): Promise<void> {
  const { channel } = game;
  const person = at(game.people, part.player);
  const terms = termsOn(dealt);
  let card = dealt;
  for (const square of part.taps) {
    await users.sleep(users.setup.random.between(0, 2 * msPerTap));
    const term = at(terms, square);
    const isTicked = textOf(card).includes(`✓ ${term}`);
    // A late try at the tick would undo this.
    if (isTicked) await users.untilQuiet(channel, [person]);
    const answer = new RegExp(`^${isTicked ? "" : "✓ "}${term}$`, "m");
    card = await users.press(person, channel, card, `bingo_tick:${square}`, answer);
    users.faults.count("taps");
  }
  await users.press(person, channel, card, "Bingo!", /You have claimed a line/);
  // The host may reject the line, and a late try would tick a square of it again.
  await users.untilQuiet(channel, [person]);
}
