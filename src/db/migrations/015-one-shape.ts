// Posts, gaps and a round's talk get tables of their own, and what older releases stored is rewritten.

import { type Kysely, sql } from "kysely";
import type { Engine } from "../connection.ts";

// biome-ignore lint/suspicious/noExplicitAny: these are the rows of older formats, which no type describes.
type Row = Record<string, any>;
type Db = Kysely<Record<string, Row>>;

const COUNT = "bigint not null default 0";

const ADDED = {
  channels: { last_result_at: "bigint" },
  rounds: { paused_at: "bigint", follows: "bigint", looks_back: COUNT, live: "text" },
  round_files: { shared_by: "text", asked_by: "text" },
  regulars: { idle_rounds: COUNT, nudged_at: "bigint" },
  people: { quiet: COUNT },
};

const RENAMED = [
  ["outbox", "intent", "payload"],
  ["outbox", "turn_group", "rank"],
  ["rounds", "board_version", "version"],
  ["rounds", "stopped_schedule", "rests"],
] as const;

const DROPPED = {
  channels: "silent_rounds gap_from gap_at",
  rounds: "paused opening_ts result_ts progress progress_at gap_from gap_at catch_up claim_posts",
  cards: "dm_channel dm_ts",
  messages: "words",
};

const OLD_RULES = {
  size: 4,
  "own-words": "solo",
  diagonals: "off",
  win: "auto",
  length: "7d",
  forecast: { players: 8, days: 5 },
};

export async function up<Tables>(kysely: Kysely<Tables>, engine: Engine): Promise<void> {
  const db = kysely as unknown as Db;
  // PostgreSQL alters no table that has a deferred check waiting.
  if (engine === "postgres") await sql`set constraints all immediate`.execute(db);
  await createTables(db, engine);
  for (const [table, from, to] of RENAMED)
    await db.schema.alterTable(table).renameColumn(from, to).execute();
  for (const [table, columns] of Object.entries(ADDED)) {
    for (const [name, type] of Object.entries(columns))
      await sql.raw(`alter table ${table} add column ${name} ${type}`).execute(db);
  }
  await moveRows(db);
  await rewriteChannels(db);
  await rewriteRounds(db);
  await rewriteJobs(db);
  for (const [table, columns] of Object.entries(DROPPED)) {
    for (const name of columns.split(" "))
      await db.schema.alterTable(table).dropColumn(name).execute();
  }
}

async function createTables(db: Db, engine: Engine): Promise<void> {
  const id = engine === "postgres" ? "bigserial primary key" : "integer primary key autoincrement";
  const channel = "channel_id bigint not null references channels (id) on delete cascade";
  const round = "round_id bigint references rounds (id) on delete cascade";
  for (const statement of [
    `create table posts (team text not null, id ${id}, ${channel}, ${round},
      name text not null, marker text not null, dm_channel text, ts text, shown text,
      edited_at ${COUNT}, is_lost ${COUNT},
      constraint posts_by_name unique (channel_id, name))`,
    "create index posts_by_round on posts (round_id)",
    `create table gaps (team text not null, ${channel}, part text not null,
      starts_at bigint not null, ends_at bigint not null, heard_until bigint,
      constraint gaps_key primary key (channel_id, part))`,
    `create table talk (team text not null, ${round},
      messages ${COUNT}, words ${COUNT}, heard_until bigint not null,
      constraint talk_key primary key (round_id))`,
    `create table phrase_counts (team text not null, ${channel},
      month bigint not null, phrase text not null, times ${COUNT},
      constraint phrase_counts_key primary key (channel_id, month, phrase))`,
  ])
    await sql.raw(statement).execute(db);
}

async function moveRows(db: Db): Promise<void> {
  for (const statement of [
    sql`insert into talk (team, round_id, messages, words, heard_until)
      select team, round_id, count(*), sum(words), cast(max(cast(ts as numeric)) * 1000 as bigint) + 1
      from messages where words > 0 group by team, round_id`,
    sql`insert into gaps (team, channel_id, part, starts_at, ends_at)
      select team, id, 'members', gap_from, gap_at from channels where gap_from is not null`,
    sql`insert into gaps (team, channel_id, part, starts_at, ends_at, heard_until)
      select team, channel_id, 'history', gap_from, gap_at,
        (select heard_until from talk where round_id = rounds.id)
      from rounds where gap_from is not null and ended_at is null`,
    sql`update channels set last_result_at = (select max(won_at) from wins where channel_id = channels.id)`,
    sql`update rounds set number = 1 where number = 0`,
  ])
    await statement.execute(db);
}

/** Returns the JSON as `change` leaves it. A damaged row stays as it is, and fails only its channel. */
function rewrite(json: string | null, change: (old: Row) => unknown): string | null {
  try {
    return json && JSON.stringify(change(JSON.parse(json)));
  } catch {
    return json;
  }
}

function read(json: string | null): Row {
  try {
    return JSON.parse(json ?? "") ?? {};
  } catch {
    return {};
  }
}

const withLength = ({ days, ...rest }: Row): Row => ({
  ...(days && { length: `${days}d` }),
  ...rest,
});
const withTotals = (counts: Row): Row => ({ messages: 0, words: 0, tallies: [], ...counts });

function rowsOf(db: Db, table: string): Promise<Row[]> {
  return db.selectFrom(table).selectAll().orderBy("id").execute();
}

async function update(db: Db, table: string, { id }: Row, columns: Row): Promise<void> {
  await db.updateTable(table).set(columns).where("id", "=", id).execute();
}

async function rewriteChannels(db: Db): Promise<void> {
  for (const channel of await rowsOf(db, "channels")) {
    const settings = rewrite(channel.settings, withLength);
    await update(db, "channels", channel, {
      settings,
      counts: rewrite(channel.counts, withTotals),
    });
  }
}

async function rewriteRounds(db: Db): Promise<void> {
  for (const round of await rowsOf(db, "rounds")) {
    const { id } = round;
    const cards = await db.selectFrom("cards").selectAll().where("round_id", "=", id).execute();
    const claimPosts: Row[] = Object.values(read(round.claim_posts));
    await update(db, "rounds", round, {
      rules: rewrite(round.rules, ({ isLive, ...rules }) => ({
        ...OLD_RULES,
        ...withLength(rules),
        ...(isLive && { win: "claim" }),
      })),
      counts: rewrite(round.counts, withTotals),
      paused_at: round.paused ? Object.values(read(round.pauses)).at(-1)?.from : null,
      live: read(round.rules).isLive ? JSON.stringify(liveOf(claimPosts, cards)) : null,
    });
    if (round.opening_ts) await savePost(db, round, `opening:${id}`, { ts: round.opening_ts });
    if (round.result_ts) await savePost(db, round, `result:${id}`, { ts: round.result_ts });
    for (const [part, { ts }] of claimPosts.entries())
      await savePost(db, round, `claims:${id}:${part}`, { ts });
    for (const card of cards) {
      // A player's card in a later round takes the post over.
      const sent = { ts: card.dm_ts, dm_channel: card.dm_channel, round_id: null };
      await savePost(db, round, `card:${card.player}`, sent);
      if (!read(card.live).claim) continue;
      const live = rewrite(card.live, ({ claim: { place, ...claim }, ...rest }) => ({
        ...rest,
        hasClaimed: true,
        claim: { ...claim, isConfirmed: place > 0 },
      }));
      await update(db, "cards", card, { live });
    }
  }
}

/** A post knew the last place that it showed. The card of a place is gone if its player was forgotten. */
function liveOf(claimPosts: readonly Row[], cards: readonly Row[]): Row {
  const places = Math.max(0, ...claimPosts.map(({ place = 0 }) => place));
  const lines = Array.from({ length: places }, (_, at) => {
    const card = cards.find(({ live }) => read(live).claim?.place === at + 1);
    const post = card
      ? read(card.live).claim.post
      : claimPosts.findIndex(({ place }) => place > at);
    return { cardId: card?.id ?? 0, post };
  });
  return { claimPosts: claimPosts.map(({ at }) => at), lines, interrupted: null };
}

function savePost(db: Db, round: Row, name: string, sent: Row): Promise<Row> {
  const { team, channel_id, id: round_id } = round;
  return db
    .insertInto("posts")
    .values({ team, channel_id, round_id, name, marker: `${channel_id}-${name}`, ...sent })
    .onConflict((conflict) =>
      conflict.columns(["channel_id", "name"]).doUpdateSet({ team, ...sent }),
    )
    .returningAll()
    .executeTakeFirstOrThrow();
}

/** The nine jobs that each sent or edited one kind of post. */
const POST_JOBS: Record<string, [post: string, sends: boolean]> = {
  opening: ["opening", true],
  result: ["result", true],
  claims: ["claims", true],
  "post-card": ["card", true],
  "redraw-opening": ["opening", false],
  "opening-progress": ["opening", false],
  "redraw-result": ["result", false],
  "redraw-claims": ["claims", false],
  "redraw-card": ["card", false],
};

async function rewriteJobs(db: Db): Promise<void> {
  await db.updateTable("outbox").set({ waits_for: null }).execute();
  const rounds = new Map((await rowsOf(db, "rounds")).map((round) => [round.id, round]));
  // A result's job queued the last edit of its opening only when it had run.
  await sql`insert into outbox (team, marker, kind, payload, lane, priority, created_at, due_at)
    select team, marker, 'redraw-opening', payload, lane, 1, created_at, due_at
    from outbox where kind = 'result' and parked_for is null`.execute(db);
  const queued = new Set<number>();
  for (const job of await rowsOf(db, "outbox")) {
    const payload = read(job.payload);
    const round = rounds.get(payload.roundId);
    const change = (kind: string, more: Row = {}): Promise<void> =>
      update(db, "outbox", job, { kind, payload: JSON.stringify({ ...payload, ...more }) });
    if (job.kind === "paused" || job.kind === "resumed") {
      await change("pause-note", { isPaused: job.kind === "paused" });
    } else if (job.kind === "nudge") {
      await change(round?.live ? "claim-reminder" : "call-reminder");
    } else if (job.kind.startsWith("catch-up") && round?.catch_up) {
      const pass = { hasReadGap: false, oldPages: 0, threads: [], ...read(round.catch_up) } as Row;
      await change(job.kind, { pass: { ...pass, unseenAfter: pass.startedAt, readThreads: [] } });
    } else if (job.kind in POST_JOBS) {
      const columns = round && (await postJobOf(db, job, round, queued));
      if (columns) await update(db, "outbox", job, columns);
      else await db.deleteFrom("outbox").where("id", "=", job.id).execute();
    }
  }
}

/** Undefined if the job has nothing to show, or an earlier one shows the same post. */
async function postJobOf(
  db: Db,
  job: Row,
  round: Row,
  queued: Set<number>,
): Promise<Row | undefined> {
  const [kind, sends] = POST_JOBS[job.kind] ?? [];
  const { user, post: part } = read(job.payload);
  const name = [kind, user ?? round.id, part].filter((one) => one !== undefined).join(":");
  // A try that is in doubt is found by the marker that it was sent with.
  const post = sends
    ? await savePost(db, round, name, {
        marker: job.marker,
        // A card that failed in one round shares its post with those of later rounds.
        is_lost: Number(job.parked_for !== null && !user),
        ...(user && { round_id: null }),
      })
    : await db
        .selectFrom("posts")
        .selectAll()
        .where("channel_id", "=", round.channel_id)
        .where("name", "=", name)
        .executeTakeFirst();
  if (!post || (!sends && !post.ts) || queued.has(post.id)) return undefined;
  if (!job.parked_for) queued.add(post.id);
  const key = `post:${post.id}`;
  return {
    kind: !sends ? "edit-post" : user ? "send-card" : "send-post",
    payload: JSON.stringify({ postId: post.id, channelId: round.channel_id, user }),
    lane: sends && !user ? job.lane : key,
    merge_key: job.parked_for ? null : key,
  };
}
