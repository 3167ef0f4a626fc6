// Plays a month of real talk through the real bot, with a moved clock, and counts what people are sent.
// Usage: npx tsx bench/teams.ts [--seeds 5] [--show TEAM] CHAT.json…

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { startBot } from "../src/app/app.ts";
import { readConfig } from "../src/app/config.ts";
import { readManifest } from "../src/app/manifest.ts";
import { DAY, HOUR, MINUTE } from "../src/core/time.ts";
import { FakeSlack, textOf } from "../src/fake-slack/fake-slack.ts";
import { loadBacklog } from "../src/jobs/queue.ts";
import { createLog } from "../src/slack/log.ts";

interface Team {
  readonly people: number;
  /** What the first of them types at the start. */
  readonly setUp: readonly string[];
  /** Whether each of them looks at their card once a week. */
  readonly looks: boolean;
}

const DAILY = ["/bingo set length 1d", "/bingo schedule weekdays 09:00 UTC"];
const TEAMS: Record<string, Team> = {
  four: { people: 4, setUp: [], looks: true },
  "stand-up": { people: 6, setUp: DAILY, looks: true },
  ignoring: { people: 4, setUp: [], looks: false },
  "ignoring-stand-up": { people: 6, setUp: DAILY, looks: false },
};

/** A Monday, from which the weeks reach into a new month. */
const START = Date.parse("2030-01-07T08:00Z");
const WEEKS = 5;

const { values, positionals: files } = parseArgs({
  options: { seeds: { type: "string", default: "5" }, show: { type: "string" } },
  allowPositionals: true,
});

async function play(team: Team, talk: readonly string[], seed: number): Promise<object> {
  let offset = START - Date.now();
  const clock = (): number => Date.now() + offset;
  const slack = await FakeSlack.start({ manifest: readManifest(), now: clock });
  const folder = mkdtempSync(join(tmpdir(), "buzzbingo-teams-"));
  const people = Array.from({ length: team.people }, (_, at) => slack.addUser(`person${at}`));
  const channel = slack.addChannel("team");
  const config = readConfig({
    SLACK_BOT_TOKEN: slack.botToken,
    SLACK_APP_TOKEN: slack.appToken,
    SLACK_API_URL: slack.apiUrl,
    DATABASE_URL: `sqlite:${join(folder, "bot.db")}`,
    HEALTH_PORT: "0",
  });
  const bot = await startBot(config, createLog("silent"), clock);
  const { database } = bot.services;
  let rounds = 0;
  Object.assign(bot.services, { newSeed: () => `${seed}:${++rounds}` });

  const goTo = async (time: number): Promise<void> => {
    offset += Math.max(0, time - clock());
    await slack.events.settled();
    await bot.timers.find(({ name }) => name === "clock")?.run(bot.services);
    while ((await loadBacklog(database, undefined)).waiting > 0) {
      const sending = database.kysely.selectFrom("outbox").select("id");
      if (!(await sending.where("leased_until", ">", clock()).executeTakeFirst())) offset += 2_000;
      database.onQueued("");
      await setTimeout(2);
    }
  };
  const type = async (at: number, command: string): Promise<void> => {
    const person = people[at];
    const before = person?.privateReplies().length;
    await person?.command(channel, command);
    while (person?.privateReplies().length === before) await setTimeout(2);
  };

  for (const command of team.setUp) await type(0, command);
  for (const at of people.keys()) await type(at, "/bingo");
  let next = Math.floor((seed * talk.length) / Number(values.seeds));
  for (let day = 0; day < 7 * WEEKS; day += 1) {
    await goTo(START + day * DAY + HOUR + MINUTE);
    if (day % 7 >= 5) continue;
    // A person writes one update a day, or four messages of chat.
    for (let turn = 0; turn < (isChat(talk) ? 4 : 1) * people.length; turn += 1) {
      await people[turn % people.length]?.post(channel, talk[next++ % talk.length] ?? "");
      await goTo(clock() + 5 * MINUTE);
    }
    for (const at of people.keys()) {
      if (team.looks && day % 7 === at % 5) await type(at, "/bingo card");
    }
  }
  await goTo(START + 7 * WEEKS * DAY);

  const posts = channel.timeline.filter(({ bot_id }) => bot_id === slack.botId);
  const weekOf = ({ ts }: { ts: string }): number => Math.floor((+ts * 1_000 - START) / (7 * DAY));
  // A new DM notifies, and so does a post that names someone. An edit does not.
  const byWeek = (sent: readonly { ts: string }[]): number[] =>
    Array.from({ length: WEEKS }, (_, at) => sent.filter((one) => weekOf(one) === at).length);
  const weeks = people.flatMap(({ id, dm }) =>
    byWeek([...dm.timeline, ...posts.filter((post) => textOf(post).includes(id))]),
  );
  if (values.show) {
    for (const one of [...posts, ...(people[1]?.dm.timeline ?? [])])
      console.log(`--- ${new Date(+one.ts * 1_000).toUTCString()}\n${textOf(one)}`);
  }
  const open = database.kysely.selectFrom("rounds").select("id").where("ended_at", "is", null);
  const isOpen = (await open.execute()).length > 0;
  await bot.stop();
  await slack.stop();
  rmSync(folder, { recursive: true });
  return {
    rounds,
    posts: posts.length,
    lastPostInWeek: 1 + Math.max(...posts.map(weekOf)),
    isOpen,
    notifiedAWeek: Number((weeks.reduce((sum, n) => sum + n) / weeks.length).toFixed(1)),
    inWorstWeek: Math.max(...weeks),
    dmsInWorstWeek: Math.max(...people.flatMap(({ dm }) => byWeek(dm.timeline))),
  };
}

function isChat(talk: readonly string[]): boolean {
  return talk.join("").length / talk.length < 200;
}

for (const file of files) {
  const talk = (JSON.parse(readFileSync(file, "utf8")) as { text: string }[]).map((m) => m.text);
  const rows = [];
  for (const [name, team] of Object.entries(TEAMS)) {
    if (values.show && values.show !== name) continue;
    for (let seed = 0; seed < Number(values.seeds); seed += 1)
      rows.push({ talk: basename(file), team: name, ...(await play(team, talk, seed)) });
  }
  console.table(rows);
}
