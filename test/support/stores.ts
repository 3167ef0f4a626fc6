import { onTestFinished } from "vitest";
import { joinRound } from "../../src/app/bingo/joining.ts";
import { createGame } from "../../src/app/game.ts";
import { readSetting } from "../../src/config.ts";
import { connect } from "../../src/store/connection.ts";
import { migrate } from "../../src/store/migrate.ts";
import { Store } from "../../src/store/store.ts";
import { emptyDatabase } from "./database.ts";

export async function connectTo(url) {
  const connection = await connect(readSetting({ DATABASE_URL: url }, "DATABASE_URL"));
  onTestFinished(() => connection.db.destroy());
  return connection;
}

/** Two games on one database, each with its own connection and cache, and a clock to set. */
export async function twoGames(engine, teams = ["T1", "T1"]) {
  const url = await emptyDatabase(engine);
  const time = { now: Date.parse("2030-01-07T09:00Z") };
  const clock = () => time.now;
  const games = [];
  for (const team of teams) {
    const connection = await connectTo(url);
    await migrate(connection);
    games.push(createGame(new Store(connection, team, clock), clock));
  }
  return { one: games[0], other: games[1], time };
}

export async function join(game, user, channel = "C1") {
  const { card } = await joinRound(game, { channel, user, opening: { history: undefined } });
  return { round: card.round, terms: card.standing.card.terms.map((at) => card.terms[at].text) };
}

export function utterance(id, text, channel = "C1") {
  return { channel, id, text, thread: null, speaker: "U9", isApp: false, revision: "original" };
}

export function rowsOf({ store }, table) {
  return store.db.selectFrom(table).selectAll().execute();
}
