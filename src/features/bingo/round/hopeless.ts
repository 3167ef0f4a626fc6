// Tells whoever opens a round, once for each list, that the channel hardly says its terms.

import { z } from "zod";
import type { Round } from "../../../core/bingo/round.ts";
import { enqueue } from "../../../jobs/job.ts";
import { defineJob } from "../../../runtime/feature.ts";
import { note } from "../../../slack/blocks.ts";
import { postOnce } from "../../../slack/posts.ts";
import { channel, code, t } from "../../../slack/text.ts";
import { DIRECT_MESSAGE } from "../cards/notices.ts";
import type { ChannelTx } from "../store/channel-tx.ts";
import { findChannelById } from "../store/channels.ts";
import { markWarned } from "../store/lists.ts";

export async function warnOpener(tx: ChannelTx, round: Round): Promise<void> {
  const user = round.openedBy ?? tx.channel.scheduledBy;
  if (user && (await markWarned(tx, round.listId)))
    await enqueue(tx, hopelessWarning, [{ channelId: round.channelId, user }]);
}

/** It is a DM, because whoever set a schedule may not be looking when its round opens. */
export const hopelessWarning = defineJob({
  ...DIRECT_MESSAGE,
  name: "hopeless",
  payload: z.object({ channelId: z.number(), user: z.string() }),
  async run(workspace, job) {
    const where = await findChannelById(workspace.db, job.payload.channelId);
    if (!where) return;
    const text = t`People in ${channel(where.slackId)} hardly ever say what is on its word list, so a full line is unlikely. My packs are in English. If your team writes another language, replace the list with nine or more of your own phrases: type ${code("/bingo words set a, b, c, …")} in that channel. To put more on a list, use ${code("/bingo words add")}, or ${code("/bingo words import")} for a file. I will not repeat this for the same list.`;
    await postOnce(workspace, job, { channel: job.payload.user }, note(text));
  },
});
