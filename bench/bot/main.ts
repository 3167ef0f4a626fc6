// The bot beside a Bolt app that does nothing, in Socket Mode with SQLite. See docs/measurements.md.
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { BUILT_BOT, IDLE_APP, quantile, Rig, whole } from "./rig.ts";
import { listOf, loadChat } from "./workload.ts";

interface Game {
  readonly players: number;
  /** Without it, the default pack. */
  readonly terms?: number;
}

const SMALL: Game = { players: 50 };
const LARGE: Game = { players: 500, terms: 5_000 };
const MESSAGES = 30_000;
const SLACK_CEILING_PER_HOUR = 30_000;

const { values } = parseArgs({
  options: {
    chat: { type: "string" },
    runs: { type: "string", default: "3" },
    "in-flight": { type: "string", default: "16" },
    only: { type: "string" },
  },
});
const chat = loadChat(values.chat);
const inFlight = Number(values["in-flight"]);

/** Runs `measure` on the idle app, or on the bot with everyone dealt into one open round. */
async function withRig<T>(game: Game | undefined, measure: (rig: Rig) => Promise<T>): Promise<T> {
  const rig = await Rig.start({
    app: game ? BUILT_BOT : IDLE_APP,
    people: (game ?? SMALL).players,
    chat,
  });
  try {
    const [host] = rig.people;
    if (!game || !host) return await measure(rig);
    if (game.terms) await rig.ask(host, `/bingo words set ${listOf(game.terms, chat).join(", ")}`);
    await rig.ask(host, "/bingo set win call");
    for (const player of rig.people) await rig.ask(player, "/bingo");
    const result = await measure(rig);
    const status = await rig.ask(host, "/bingo status");
    if (!status.includes(`open. ${game.players} players`))
      throw new Error(`the round did not last: ${status}`);
    return result;
  } finally {
    await rig.stop();
  }
}

async function throughput(): Promise<void> {
  const games = [undefined, SMALL, LARGE];
  const rates = games.map((): number[] => []);
  // Interleaved, so that a noisy minute falls on all three alike.
  for (let run = 0; run < Number(values.runs); run += 1) {
    for (const [at, game] of games.entries()) {
      rates[at]?.push(await withRig(game, (rig) => rig.flood(MESSAGES, inFlight)));
    }
  }
  console.log(`\nAcknowledged messages a second: ${whole(MESSAGES)} a run, ${inFlight} in flight`);
  const medians = rates.map((samples) => quantile(samples, 0.5));
  for (const [at, game] of games.entries()) {
    const [median = 0, previous = median] = [medians[at], medians[at - 1]];
    const name = game
      ? `${game.players} players, ${game.terms ? `${whole(game.terms)} terms` : "the default pack"}`
      : "idle Bolt app";
    const ratio = game ? `, ${(median / previous).toFixed(2)} of the line above` : "";
    console.log(`  ${name}: ${whole(median)} (${rates[at]?.map(whole).join("; ")})${ratio}`);
  }
}

/** A minute of chat at Slack's ceiling, from the round's start, with ten commands a second beside it. */
async function latency(rig: Rig): Promise<string> {
  const commands = [
    "/bingo",
    "/bingo status",
    "/buzz",
    "/bingo",
    "/bingo words",
    "/buzz corporate",
  ];
  const end = performance.now() + 60_000;
  const talk = async (): Promise<void> => {
    while (performance.now() < end)
      await Promise.all([rig.say(), setTimeout(3_600_000 / SLACK_CEILING_PER_HOUR)]);
  };
  const times: number[] = [];
  const ask = async (): Promise<void> => {
    while (performance.now() < end) {
      const [person, typed] = [
        rig.people[times.length % rig.people.length],
        commands[times.length % commands.length],
      ];
      const start = performance.now();
      if (person && typed) await rig.ask(person, typed);
      times.push(performance.now() - start);
      await setTimeout(Math.max(0, start + 100 - performance.now()));
    }
  };
  await Promise.all([talk(), ask()]);
  const [median, p99, worst] = [0.5, 0.99, 1].map((share) => quantile(times, share).toFixed(1));
  return `median ${median} ms, 99th percentile ${p99} ms, worst ${worst} ms (${times.length} commands)`;
}

async function forBothGames(title: string, measure: (rig: Rig) => Promise<string>): Promise<void> {
  console.log(`\n${title}`);
  for (const game of [SMALL, LARGE])
    console.log(`  ${game.players} players: ${await withRig(game, measure)}`);
}

const PARTS: Record<string, () => Promise<void>> = {
  throughput,
  latency: () => forBothGames("Command to reply, at 30,000 events an hour", latency),
};

console.log(
  `${values.chat ?? "Generated chat (for real chat, give --chat PATH)"}: ${whole(chat.length)} messages`,
);
for (const [name, part] of Object.entries(PARTS)) if ((values.only ?? name) === name) await part();
