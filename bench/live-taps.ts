// The built bot in a crowded live round, while other channels open rounds. See docs/measurements.md.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { pick, seededRandom } from "../src/core/random.ts";
import type { Message, Person } from "../src/fake-slack/fake-slack.ts";
import { BUILT_BOT, quantile, Rig, whole } from "./bot/rig.ts";
import { type Database, postgresDatabase, sqliteDatabase } from "./chaos/database.ts";

const PLAYERS = 500;
const JOINING_MS = 60_000;
const TAPS_A_SECOND = 100;
const TAPPING_MS = 75_000;
/** How often somebody opens a round in another channel. */
const OTHERS_EVERY_MS = 3_000;
const GIVE_UP_MS = 20_000;

interface Player {
  readonly person: Person;
  readonly card: Message;
  readonly ticked: Set<number>;
}

/** Starts `act` at an even pace, whether or not the earlier ones have ended. */
async function atPace(
  times: number,
  everyMs: number,
  act: (at: number) => Promise<void>,
): Promise<void> {
  const start = performance.now();
  const running: Promise<void>[] = [];
  for (let at = 0; at < times; at += 1) {
    const wait = start + at * everyMs - performance.now();
    if (wait > 0) await setTimeout(wait);
    running.push(act(at));
  }
  await Promise.all(running);
}

/** Resolves to the milliseconds from the start of `act` until `isDone` holds. */
async function time(act: () => Promise<unknown>, isDone: () => boolean): Promise<number> {
  const start = performance.now();
  await act();
  while (!isDone() && performance.now() - start < GIVE_UP_MS) await setTimeout(5);
  return performance.now() - start;
}

function summary(times: readonly number[]): string {
  const at = (share: number): string => whole(quantile(times, share));
  return `median ${at(0.5)} ms, p99 ${at(0.99)} ms, longest ${at(1)} ms, of ${whole(times.length)}`;
}

async function run(rig: Rig, database: Database): Promise<void> {
  const { slack, channel, people } = rig;
  const random = seededRandom("taps");
  const timeOtherCards = async (times: number): Promise<number[]> => {
    const waits: number[] = [];
    await atPace(times, OTHERS_EVERY_MS, async () => {
      const person = slack.addUser(`other${slack.workspace.accounts.size}`);
      const elsewhere = slack.addChannel(person.name, { members: [person] });
      const hasCard = (): boolean => person.dm.timeline.length > 0;
      waits.push(await time(() => person.command(elsewhere, "/bingo"), hasCard));
    });
    return waits;
  };
  const othersBefore = await timeOtherCards(6);

  const players: Player[] = [];
  const joins: number[] = [];
  const enter = async (at: number): Promise<void> => {
    const person = people[at] as Person;
    const hasReply = (): boolean => person.privateReplies().length > 0;
    joins.push(await time(() => person.command(channel, "/bingo live"), hasReply));
    const [card] = person.privateReplies();
    if (card) players.push({ person, card, ticked: new Set() });
  };
  const taps: number[] = [];
  const busy = new Set<Player>();
  const tap = async (): Promise<void> => {
    // A player waits to see one tap before they make the next.
    const idle = players.filter((player) => !busy.has(player));
    if (idle.length === 0) return;
    const player = pick(idle, random);
    const { person, card, ticked } = player;
    const [square, shown] = [Math.floor(random() * 16), card.blocks];
    if (!ticked.delete(square)) ticked.add(square);
    busy.add(player);
    const isRedrawn = (): boolean => card.blocks !== shown;
    taps.push(await time(() => person.click(card, `bingo_tick:${square}`), isRedrawn));
    busy.delete(player);
  };
  const before = await rig.usage();
  const [othersDuring] = await Promise.all([
    timeOtherCards(TAPPING_MS / OTHERS_EVERY_MS),
    atPace(PLAYERS, JOINING_MS / PLAYERS, enter),
    atPace((TAPPING_MS / 1_000) * TAPS_A_SECOND, 1_000 / TAPS_A_SECOND, tap),
  ]);
  const { processorMs, stallMs } = await rig.usage();

  const rows = await database.query<Record<"player" | "terms" | "by_hand", string>>(
    "select player, terms, by_hand from cards",
  );
  const wrong = players.filter(({ person, ticked }) => {
    const { terms = "[]", by_hand = "[]" } = rows.find((row) => row.player === person.id) ?? {};
    const stored: { term: number }[] = JSON.parse(by_hand);
    const squares = stored.map(({ term }) => JSON.parse(terms).indexOf(term));
    return String(squares.sort()) !== String([...ticked].sort());
  });
  console.log(`  a join: ${summary(joins)}
  a tap: ${summary(taps)}
  stored cards that differ from their taps: ${wrong.length} of ${players.length}
  another channel's card, before: ${summary(othersBefore)}
  another channel's card, meanwhile: ${summary(othersDuring)}
  the bot used ${whole((100 * (processorMs - before.processorMs)) / TAPPING_MS)}% of a core; longest stall ${whole(stallMs)} ms`);
}

const { values } = parseArgs({ options: { database: { type: "string" } } });
const serverUrl = process.env.TEST_POSTGRES_URL;
const engines = values.database
  ? [values.database]
  : ["sqlite", ...(serverUrl ? ["postgres"] : [])];

for (const engine of engines) {
  const folder = mkdtempSync(join(tmpdir(), "buzzbingo-live-"));
  const database =
    engine === "sqlite" ? sqliteDatabase(folder) : await postgresDatabase(serverUrl ?? "");
  const rig = await Rig.start({
    app: BUILT_BOT,
    people: PLAYERS,
    chat: [],
    databaseUrl: database.url,
  });
  console.log(`${PLAYERS} players, ${TAPS_A_SECOND} taps a second (${engine})`);
  try {
    await run(rig, database);
  } finally {
    await rig.stop();
    await database.close();
    rmSync(folder, { recursive: true });
  }
}
