// Takes a forgotten player's cards out of their DM. These jobs hold the DM's id, never the player's.

import { z } from "zod";
import { type Tx, transaction } from "../../../db/database.ts";
import { enqueue, finishJob, PRIORITY } from "../../../jobs/job.ts";
import { defineJob, type Workspace } from "../../../runtime/feature.ts";
import { unlessRefused, withQuickRetries } from "../../../slack/api.ts";
import { note } from "../../../slack/blocks.ts";
import { readPage } from "../../../slack/history.ts";
import { isOwn } from "../../../slack/identity.ts";
import { messageIdAt } from "../../../slack/incoming-message.ts";
import { deletePost, type Posted, updatePost } from "../../../slack/posts.ts";

const DELETED = "This card was deleted with the rest of your data.";

/** One DM's jobs keep their order, so that the search does not find what is already being removed. */
const IN_DM = {
  payload: z.object({ channel: z.string(), ts: z.string() }),
  lane: ({ channel }: Posted): string => `blank:${channel}`,
  priority: PRIORITY.redraw,
};

/** A card that was in play leaves a note, which says where it went. */
const blankCard = defineJob({
  ...IN_DM,
  name: "blank-card",
  method: "chat.update",
  async run(workspace, { payload }) {
    await unlessRefused(updatePost(workspace, payload, note(DELETED)), "message_not_found");
  },
});

const deleteCard = defineJob({
  ...IN_DM,
  name: "delete-card",
  method: "chat.delete",
  perMinute: 45,
  run: (workspace, { payload }) => deletePost(workspace, payload, note(DELETED)),
});

/** Finds what no row remembers, from `ts` backwards, a page at a time: nudges, and pruned cards. */
const searchDm = defineJob({
  ...IN_DM,
  name: "search-dm",
  method: "conversations.history",
  async run(workspace, job) {
    const { channel, ts: latest } = job.payload;
    const { messages, hasMore } = await readPage(workspace, { channel, latest });
    const posts = messages.flatMap((message) =>
      message.ts && isOwn(workspace.identity, message) && message.text !== DELETED
        ? { channel, ts: message.ts }
        : [],
    );
    const oldest = messages.at(-1)?.ts;
    await transaction(workspace.db, async (tx) => {
      await finishJob(tx, job);
      await enqueue(tx, deleteCard, posts);
      if (hasMore && oldest) await enqueue(tx, searchDm, [{ channel, ts: oldest }]);
    });
  },
});

export const sentCardJobs = [blankCard, deleteCard, searchDm];

export function removeSentCard(tx: Tx, post: Posted, isInPlay: boolean): Promise<void> {
  return enqueue(tx, isInPlay ? blankCard : deleteCard, [post]);
}

/** Removes everything else that the bot has sent this person until now. */
export async function clearDm({ api, db, clock }: Workspace, user: string): Promise<void> {
  const ts = messageIdAt(clock());
  const channel = (await withQuickRetries(() => api.conversations.open({ users: user }))).channel
    ?.id;
  if (channel) await transaction(db, (tx) => enqueue(tx, searchDm, [{ channel, ts }]));
}
