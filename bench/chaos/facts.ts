// The model's result and the bot's, each as lines of text that can be compared one for one.
import type { Database } from "./database.ts";
import { possibleLinks, sightingsAfter, winnersOf } from "./model.ts";
import { at } from "./random.ts";
import { cancelledOn, copiesOf, mentionsIn, postsIn } from "./shown.ts";
import type { ChannelScript } from "./users.ts";

/** A kind, such as `stored sighting`, then a colon and the details. */
export type Fact = `${string}: ${string}`;

/** Where the order of delivery allows a square several links, it takes the one that is `shown`. */
export function modelledFacts(script: ChannelScript, shown: ReadonlySet<Fact>): Fact[] {
  const idOf = (person: number): string => at(script.people, person).id;
  const tsOf = (id: number): string | undefined => script.messages.get(id)?.ts;
  return script.rounds.flatMap(({ cards, talk, finish }, index): Fact[] => {
    const round = `${script.team} ${script.channel.id} round ${index + 1}`;
    const sightings = sightingsAfter([...talk, ...finish]);
    const winners = winnersOf(cards, sightings).map(idOf).sort();
    const result: Fact = `result shown: ${round} won by ${winners}`;
    return [
      `round stored: ${round} ${winners.length > 0 ? "won" : "open"}`,
      `opening shown: ${round}`,
      ...(winners.length > 0 ? [result] : []),
      ...winners.map((winner): Fact => `winner stored: ${round} ${winner}`),
      ...sightings.map(
        ({ id, term, speaker }): Fact =>
          `sighting stored: ${round} ${tsOf(id)} ${term} ${idOf(speaker)}`,
      ),
      ...cards.flatMap((card): Fact[] => [
        `card stored: ${round} ${idOf(card.player)} ${card.terms}`,
        `card shown: ${round} ${idOf(card.player)}`,
        ...card.terms.flatMap((term) => {
          const square = `${round} ${idOf(card.player)} ${term}`;
          const allowed = possibleLinks(card, term, [...talk, ...finish]).map(
            (id): Fact => `cancelled square shown: ${square} ${tsOf(id)}`,
          );
          return allowed.find((fact) => shown.has(fact)) ?? allowed.slice(0, 1);
        }),
      ]),
    ];
  });
}

export function shownFacts({ team, people, channel, rounds }: ChannelScript): Fact[] {
  const posts = postsIn(channel);
  const openings = posts.filter(({ text }) => text.includes("opened a round"));
  const roundOf = (opening: string | undefined): string =>
    `${team} ${channel.id} round ${openings.findIndex(({ ts }) => ts === opening) + 1}`;
  const inChannel = posts.map(
    (post): Fact =>
      openings.includes(post)
        ? `opening shown: ${roundOf(post.ts)}`
        : `result shown: ${roundOf(openings.findLast(({ ts }) => ts < post.ts)?.ts)} won by ${mentionsIn(post)}`,
  );
  const inPrivate = rounds.flatMap(({ cards }, index) =>
    cards.flatMap((card) => {
      const player = at(people, card.player);
      const whose = `${team} ${channel.id} round ${index + 1} ${player.id}`;
      return copiesOf(player, channel, card).flatMap((post): Fact[] => [
        `card shown: ${whose}`,
        ...cancelledOn(post).map((square): Fact => `cancelled square shown: ${whose} ${square}`),
      ]);
    }),
  );
  return [...inChannel, ...inPrivate];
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
    for (const { player } of await rowsOf("wins")) facts.push(`winner stored: ${name} ${player}`);
    for (const { player, terms } of await rowsOf("cards")) {
      facts.push(`card stored: ${name} ${player} ${JSON.parse(String(terms)).map(termAt)}`);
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
