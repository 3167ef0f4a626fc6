import { setTimeout } from "node:timers/promises";
import { type Channel, type Person, textOf } from "../../src/fake-slack/fake-slack.ts";
import { type Rig, whole } from "../bot/rig.ts";
import { listOf } from "../bot/workload.ts";
import type { Database } from "../chaos/database.ts";

interface Bench {
  readonly rig: Rig;
  readonly database: Database;
  readonly chat: readonly string[];
  report(line: string): void;
  /** Reports the work's own result, with its longest stall and the bystander's wait. */
  measure(work: () => Promise<string>): Promise<void>;
}

export interface Load {
  readonly title: string;
  readonly people: number;
  readonly engine?: string;
  run(bench: Bench): Promise<void>;
}

/** Resolves to how long it took for `isDone` to hold. */
async function secondsUntil(isDone: () => Promise<boolean> | boolean): Promise<string> {
  const start = performance.now();
  while (!(await isDone())) {
    if (performance.now() - start > 300_000) return "over 300 s";
    await setTimeout(100);
  }
  return `${((performance.now() - start) / 1_000).toFixed(1)} s`;
}

async function dealIn(rig: Rig, players: readonly Person[], where?: Channel): Promise<void> {
  for (const player of players) await rig.ask(player, "/bingo", where);
}

async function countCards({ database }: Bench): Promise<number> {
  const [row] = await database.query<{ cards: number }>("select count(*) as cards from cards");
  return Number(row?.cards);
}

function hostOf(rig: Rig): Person {
  return rig.people[0] ?? rig.slack.addUser("host");
}

/** Processor time for each message, sent one at a time to one channel after another. */
async function costOf(
  { rig, chat }: Bench,
  channels: readonly Channel[],
  messages: number,
): Promise<number> {
  const before = await rig.usage();
  for (let sent = 0; sent < messages; sent += 1) {
    // Each channel hears the same few messages again and again, so all but the first pass cancel nothing new.
    const index = sent % channels.length;
    const pass = Math.floor(sent / channels.length) % 2;
    await rig.say(
      channels[index],
      chat[(channels.length > 1 ? 2 * index + pass : sent) % chat.length],
    );
  }
  return ((await rig.usage()).processorMs - before.processorMs) / messages;
}

async function compareCosts(
  bench: Bench,
  one: number,
  channels: readonly Channel[],
): Promise<void> {
  const messages = Math.max(2 * channels.length, 4_000);
  const first = await costOf(bench, channels, messages);
  const memory: string[] = [];
  const costs: number[] = [];
  for (let pass = 0; pass < 3; pass += 1) {
    costs.push(await costOf(bench, channels, messages));
    memory.push(whole((await bench.rig.usage()).megabytes));
  }
  const many = costs.toSorted((a, b) => a - b)[1] ?? 0;
  bench.report(
    `a message costs ${one.toFixed(2)} ms with one round, and ${many.toFixed(2)} ms with all (${(many / one).toFixed(2)} times); ${first.toFixed(2)} ms while it still cancels squares`,
  );
  bench.report(`resident MB after each ${whole(messages)} more messages: ${memory.join(", ")}`);
}

/** The cost of a message in one round of eight players, once the process is warm. */
async function costInOneRound(bench: Bench): Promise<number> {
  const { rig } = bench;
  await rig.ask(hostOf(rig), "/bingo set win call");
  await dealIn(rig, rig.people);
  await costOf(bench, [rig.channel], 16_000);
  return costOf(bench, [rig.channel], 4_000);
}

export const LOADS: Record<string, Load> = {
  hostile: {
    title: "Hostile input",
    people: 1,
    async run({ rig, measure }) {
      const host = hostOf(rig);
      const inputs = [
        ["/bingo words import", `a${"'".repeat(40_000)}b`],
        ["/bingo words import", `a${"'".repeat(800_000)}b`],
        [`/bingo set a${" ".repeat(39_900)}b`],
        ["/bingo words import", Array.from({ length: 80_000 }, (_, at) => `term${at}`).join()],
        [`/bingo words set ${Array.from({ length: 5_000 }, (_, at) => `w${at}`)}`],
        ["/blooper", `a${"\u0301\u0323".repeat(500_000)}`],
      ];
      await measure(async () => {
        const times: string[] = [];
        for (const [typed = "", content] of inputs) {
          if (content)
            await host.post(rig.channel, "", { files: [{ name: "input.txt", content }] });
          const before = host.privateReplies().length;
          await host.command(rig.channel, typed);
          const isAnswer = (text: string): boolean => !text.startsWith("Working on");
          times.push(
            await secondsUntil(() =>
              host.privateReplies().slice(before).map(textOf).some(isAnswer),
            ),
          );
        }
        return `answered after ${times.join(", ")}`;
      });
    },
  },

  rush: {
    title: "2,000 channels of 8 regulars, scheduled for one minute",
    people: 8,
    async run(bench) {
      const { rig, database } = bench;
      const one = await costInOneRound(bench);
      const channels = Array.from({ length: 2_000 }, (_, at) => rig.slack.addChannel(`team${at}`));
      // Typing 18,000 commands would take longer than the load itself.
      const schedule = JSON.stringify({ days: [1], hour: 9, minute: 30, zone: "UTC" });
      const rows = channels.map(
        ({ id }) => `('${rig.slack.teamId}', '${id}', '{"win":"call"}', '${schedule}')`,
      );
      await database.query(
        `insert into channels (team, slack_id, settings, schedule) values ${rows}`,
      );
      await database.query(
        "insert into regulars (team, channel_id, player) select c.team, c.id, r.player from channels c, regulars r where c.schedule is not null",
      );
      await bench.measure(async () => {
        await database.query(
          `update channels set next_run_at = ${Date.now()} where schedule is not null`,
        );
        const isDealt = async (): Promise<boolean> => {
          const [row] = await database.query<{ due: number }>(
            `select count(*) as due from channels where next_run_at < ${Date.now()}`,
          );
          return Number(row?.due) === 0;
        };
        const time = await secondsUntil(isDealt);
        return `${whole((await countCards(bench)) - rig.people.length)} cards stored in ${time}`;
      });
      await compareCosts(bench, one, channels);
    },
  },

  lists: {
    title: "40 open rounds of 5,000 terms",
    people: 8,
    async run(bench) {
      const { rig, chat } = bench;
      const setList = `/bingo words set ${listOf(5_000, chat).join(", ")}`;
      await rig.ask(hostOf(rig), setList);
      const one = await costInOneRound(bench);
      const channels = Array.from({ length: 40 }, (_, at) => rig.slack.addChannel(`team${at}`));
      await bench.measure(async () => {
        for (const channel of channels) {
          for (const typed of [setList, "/bingo set win call"])
            await rig.ask(hostOf(rig), typed, channel);
          await dealIn(rig, rig.people, channel);
        }
        return `${whole((await countCards(bench)) - rig.people.length)} cards dealt`;
      });
      await compareCosts(bench, one, channels);
    },
  },

  joins: {
    title: "Players 901 to 1,000 join at once, after 2,000 messages",
    people: 1_000,
    async run({ rig, measure }) {
      await rig.ask(hostOf(rig), "/bingo set win call");
      const joinAtOnce = async (players: readonly Person[]): Promise<string> => {
        const start = performance.now();
        await Promise.all(players.map((player) => rig.ask(player, "/bingo")));
        return `${whole(performance.now() - start)} ms`;
      };
      await dealIn(rig, rig.people.slice(0, 2));
      const early = await joinAtOnce(rig.people.slice(2, 102));
      await dealIn(rig, rig.people.slice(102, 900));
      await rig.flood(2_000, 16);
      await measure(
        async () =>
          `all had cards in ${await joinAtOnce(rig.people.slice(900))}, against ${early} for players 3 to 102`,
      );
    },
  },

  ending: {
    title: "A round of 400 players ends, with most cards unsent",
    people: 400,
    async run({ rig, measure }) {
      await dealIn(rig, rig.people);
      const newcomer = rig.slack.addUser("newcomer");
      const elsewhere = rig.slack.addChannel("elsewhere", { members: [newcomer] });
      await measure(async () => {
        await rig.ask(hostOf(rig), "/bingo end");
        await rig.ask(newcomer, "/bingo", elsewhere);
        return `a card in another channel came after ${await secondsUntil(() => newcomer.dm.timeline.length > 0)}`;
      });
    },
  },

  redraws: {
    title: "Four players on 5×5 cards, and a term every 2 s",
    people: 4,
    async run({ rig, measure }) {
      const host = hostOf(rig);
      const terms = Array.from({ length: 25 }, (_, at) => `term${at}`);
      for (const typed of [`words set ${terms}`, "set size 5", "set win call", "set repeat off"])
        await rig.ask(host, `/bingo ${typed}`);
      await dealIn(rig, rig.people);
      const speaker = rig.slack.addUser("speaker");
      await speaker.join(rig.channel);
      await measure(async () => {
        for (const term of terms)
          await Promise.all([speaker.post(rig.channel, term), setTimeout(2_000)]);
        await host.post(rig.channel, "bingo");
        const shown = await secondsUntil(() => textOf(host.dm.timeline[0]).includes("You won"));
        const redraws = rig.slack.log
          .callsTo("chat.update")
          .filter(({ args }) => args.channel === host.dm.id);
        const longest = Math.max(
          ...redraws.map(({ at }, step) => at - (redraws[step - 1]?.at ?? at)),
        );
        return `a card waited at most ${(longest / 1_000).toFixed(1)} s, and showed the win after ${shown}`;
      });
    },
  },

  lock: {
    title: "One channel's row is locked for 5 s",
    people: 8,
    engine: "postgres",
    async run({ rig, database, measure }) {
      const other = rig.slack.addChannel("other");
      for (const channel of [rig.channel, other]) {
        await rig.ask(hostOf(rig), "/bingo set win call", channel);
        await dealIn(rig, rig.people, channel);
      }
      await database.query(
        `begin; select 1 from channels where slack_id = '${rig.channel.id}' for update`,
      );
      await measure(async () => {
        // These wait, and may go unacknowledged. Each of the commands would hold a connection.
        const blocked = Array.from({ length: 20 }, () => [
          rig.say(),
          hostOf(rig).command(rig.channel, "/bingo"),
        ]);
        const waiting = Promise.allSettled(blocked.flat());
        let slowest = 0;
        for (const end = performance.now() + 5_000; performance.now() < end; ) {
          const start = performance.now();
          await rig.say(other);
          slowest = Math.max(slowest, performance.now() - start);
        }
        await database.query("commit");
        await waiting;
        return `another channel's slowest message took ${whole(slowest)} ms`;
      });
    },
  },
};
