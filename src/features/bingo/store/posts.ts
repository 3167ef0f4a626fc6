// The bot's messages that it keeps up to date. A change only marks them as stale. `posts/showing.ts`
// has the job that then words them, and tells Slack.

import { randomUUID } from "node:crypto";
import type { Selectable } from "kysely";
import { z } from "zod";
import type { Round } from "../../../core/bingo/round.ts";
import { DAY, HOUR, MINUTE } from "../../../core/time.ts";
import { type Db, selectFrom, slices, type Tx } from "../../../db/database.ts";
import type { Columns, Schema } from "../../../db/schema.ts";
import { enqueue, type JobKind, MERGE_WINDOW, PRIORITY, type Urgency } from "../../../jobs/job.ts";
import { findFlagged } from "../../../runtime/people.ts";

export type Post = Selectable<Schema["posts"]>;

/** What a post shows. A player has one card post in a channel, which shows their latest card there. */
export type Subject =
  | { readonly kind: "opening" | "result"; readonly roundId: number }
  | { readonly kind: "claims"; readonly roundId: number; readonly part: number }
  | { readonly kind: "card"; readonly player: string };

function nameOf(subject: Subject): string {
  if (subject.kind === "card") return `card:${subject.player}`;
  return `${subject.kind}:${subject.roundId}${"part" in subject ? `:${subject.part}` : ""}`;
}

export function subjectOf({ name }: Post): Subject {
  const [kind, key = "", part] = name.split(":") as [Subject["kind"], ...string[]];
  return kind === "card" ? { kind, player: key } : { kind, roundId: +key, part: Number(part) };
}

export function cardsOf(cards: readonly { player: string }[]): Subject[] {
  return cards.map(({ player }) => ({ kind: "card", player }));
}

/** The posts that the channel sees of a round. */
export function postsOf(round: Round): Subject[] {
  const roundId = round.id;
  const parts = round.kind === "live" ? [...round.claimPosts.keys()] : [];
  return [
    { kind: "opening", roundId },
    ...parts.map((part): Subject => ({ kind: "claims", roundId, part })),
    { kind: "result", roundId },
  ];
}

/** A restored database knows this too, and so can tell that the channel has seen the result. */
export function resultMarker({ id, openedAt }: Round): string {
  return `result-${id}-${openedAt}`;
}

const POST_IDS = z.object({
  postId: z.number(),
  channelId: z.number(),
  user: z.string().optional(),
});

export type PostIds = z.output<typeof POST_IDS>;

const ownLane = ({ postId }: PostIds): string => `post:${postId}`;
const SHOW = { payload: POST_IDS, lane: ownLane, mergeKey: ownLane };

/** A channel's new posts share one lane, so that they keep their order. */
export const CHANNEL_POST = {
  lane: ({ channelId }: { channelId: number }): string => `channel:${channelId}`,
  priority: PRIORITY.post,
  method: "chat.postMessage",
  // Ten keep up with Slack's limit. More would only be refused together, after every `Retry-After`.
  slots: 10,
};

/** The one job that shows a post waits under one of these names, for the limit of Slack's that it needs. */
export const SHOW_POST = {
  inChannel: { ...SHOW, ...CHANNEL_POST, name: "send-post" },
  // Slack allows "several hundred" posts a minute. Cards leave most of those to the results.
  inDm: {
    ...SHOW,
    name: "send-card",
    priority: PRIORITY.card,
    method: "chat.postMessage",
    perMinute: 100,
  },
  again: {
    ...SHOW,
    name: "edit-post",
    priority: PRIORITY.redraw,
    lifetime: DAY,
    method: "chat.update",
    perMinute: 45,
  },
};

export function jobFor({ ts, round_id }: Post): JobKind<PostIds> {
  return ts ? SHOW_POST.again : round_id === null ? SHOW_POST.inDm : SHOW_POST.inChannel;
}

const homeLane = ({ user }: { user: string }): string => `home:${user}`;

export const SHOW_HOME = {
  name: "redraw-home",
  payload: z.object({ user: z.string() }),
  lane: homeLane,
  mergeKey: homeLane,
  priority: PRIORITY.redraw,
  lifetime: HOUR,
};

export const AT_ONCE: Urgency = { priority: PRIORITY.note };
/** For news that gets what the cards leave of Slack's limit, once a minute at most. */
export const WHEN_FREE: Urgency = { priority: PRIORITY.whenFree };

/** Adds the posts that are new, and gives those that are lost another start. Then mark them as stale. */
export async function addPosts(
  { kysely, team }: Tx,
  channelId: number,
  subjects: readonly Subject[],
  marker?: string,
): Promise<void> {
  for (const slice of slices(subjects)) {
    const rows = slice.map((subject) => ({
      team,
      channel_id: channelId,
      name: nameOf(subject),
      round_id: subject.kind === "card" ? null : subject.roundId,
      marker: marker ?? randomUUID(),
    }));
    await kysely
      .insertInto("posts")
      .values(rows)
      .onConflict((conflict) =>
        conflict
          .columns(["channel_id", "name"])
          .doUpdateSet((eb) => ({ is_lost: 0, ts: null, marker: eb.ref("excluded.marker") }))
          .where("posts.is_lost", "=", 1),
      )
      .execute();
  }
}

/** Has those of these posts that exist shown again, in this order. */
export async function markStale(
  tx: Tx,
  channelId: number,
  subjects: readonly Subject[],
  urgency: Urgency,
): Promise<void> {
  for (const slice of slices(subjects)) {
    const posts = await findPosts(tx, channelId, slice);
    await queuePosts(tx, posts, urgency);
  }
  const players = subjects.flatMap((one) => (one.kind === "card" ? one.player : []));
  // Most people never open the Home tab, and theirs would only use up the rate limit.
  const homes = [...(await findFlagged(tx, "opened_home", players))].map((user) => ({ user }));
  await enqueue(tx, SHOW_HOME, homes);
}

export async function queuePosts(tx: Tx, posts: readonly Post[], urgency: Urgency): Promise<void> {
  for (const job of Object.values(SHOW_POST)) {
    const own = posts.filter((post) => !post.is_lost && jobFor(post) === job);
    if (own.length === 0) continue;
    const payloads = own.map((post): PostIds => {
      const subject = subjectOf(post);
      const user = subject.kind === "card" ? subject.player : undefined;
      return { postId: post.id, channelId: post.channel_id, user };
    });
    if (job === SHOW_POST.inChannel) {
      await enqueue(tx, job, payloads, { delay: 0 });
      continue;
    }
    const priority = Math.max(urgency.priority ?? job.priority, PRIORITY.note);
    const lastEdit = Math.max(...own.map(({ edited_at }) => edited_at));
    const pause = priority === WHEN_FREE.priority ? lastEdit + MINUTE - tx.now : 0;
    const delay = job === SHOW_POST.inDm ? 0 : Math.max(MERGE_WINDOW, pause);
    await enqueue(tx, job, payloads, { priority, rank: urgency.rank, delay });
  }
}

/** In the order of `subjects`. */
export async function findPosts(
  db: Db,
  channelId: number,
  subjects: readonly Subject[],
): Promise<Post[]> {
  const names = subjects.map(nameOf);
  const query = selectFrom(db, "posts").selectAll().where("channel_id", "=", channelId);
  const posts = await query.where("name", "in", names).execute();
  return posts.sort((a, b) => names.indexOf(a.name) - names.indexOf(b.name));
}

/** A player's card posts, in every channel. */
export function findCardPosts(db: Db, player: string): Promise<Post[]> {
  const name = nameOf({ kind: "card", player });
  return selectFrom(db, "posts").selectAll().where("name", "=", name).execute();
}

export function findPostById(db: Db, id: number): Promise<Post | undefined> {
  return selectFrom(db, "posts").selectAll().where("id", "=", id).executeTakeFirst();
}

export async function savePost({ kysely }: Db, id: number, to: Columns<"posts">): Promise<void> {
  await kysely.updateTable("posts").set(to).where("id", "=", id).execute();
}

/** A claim cannot be confirmed if its post is deleted. An edit finds that out, and sends it again. */
export async function checkClaimPosts(tx: Tx, round: Round | undefined): Promise<void> {
  const claims = round ? postsOf(round).filter(({ kind }) => kind === "claims") : [];
  if (!round || claims.length === 0) return;
  const posts = await findPosts(tx, round.channelId, claims);
  for (const { id } of posts) await savePost(tx, id, { shown: null });
  await queuePosts(tx, posts, AT_ONCE);
}
