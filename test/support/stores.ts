import { onTestFinished } from "vitest";
import { createServices } from "../../src/app/access.ts";
import { FEATURES } from "../../src/app/app.ts";
import { readSetting } from "../../src/app/config.ts";
import { displayPhrase, phrasesOf } from "../../src/core/hearing/phrases.ts";
import { connect } from "../../src/db/connection.ts";
import { Database } from "../../src/db/database.ts";
import { joinRound } from "../../src/features/bingo/play/joining.ts";
import { hearMessages } from "../../src/features/bingo/speech/hearing.ts";
import { inChannel, inKnownChannel } from "../../src/features/bingo/store/channel-tx.ts";
import { createLog } from "../../src/slack/log.ts";
import { migratedDatabase } from "./database.ts";

export async function connectTo(url) {
  const connection = await connect(readSetting({ DATABASE_URL: url }, "DATABASE_URL"));
  onTestFinished(() => connection.kysely.destroy());
  return connection;
}

/** Two workspaces without Slack on one database, each with its own connection, and a clock to set. */
export async function twoWorkspaces(engine, teams = ["T1", "T1"]) {
  const url = await migratedDatabase(engine);
  const time = { now: Date.parse("2030-01-07T09:00Z") };
  const clock = () => time.now;
  const opened = [];
  for (const team of teams) {
    const connection = await connectTo(url);
    const log = createLog("silent");
    const { workspaces } = await createServices(
      { identity: { team }, log },
      {
        database: new Database(connection, clock),
        clock,
        features: FEATURES,
        isListening: async () => true,
      },
    );
    opened.push(await workspaces.find({ team }));
  }
  return { one: opened[0], other: opened[1], time };
}

export async function join(workspace, user, channel = "C1") {
  const { card } = await inChannel({ workspace, channel }, (tx) =>
    joinRound(tx, user, { mayOpen: true }),
  );
  const terms = card.standing.card.terms.map((at) => displayPhrase(phrasesOf(card.terms[at])[0]));
  return { round: card.round, terms };
}

export function hear(workspace, said) {
  return Promise.all(
    said.map((one) => inKnownChannel({ workspace, channel: one.channel }, hearMessages, one)),
  );
}

export function incoming(id, text, channel = "C1") {
  return {
    channel,
    id,
    text,
    thread: null,
    speaker: "U9",
    possibleSpeakers: [],
    app: null,
    files: [],
    revision: "original",
  };
}

export function rowsOf({ db }, table) {
  return db.kysely.selectFrom(table).selectAll().execute();
}
