// Stand-up apps and workflows are heard one by one, once somebody has allowed them.

import { z } from "zod";
import type { Round } from "../../../core/bingo/round.ts";
import { excerpt } from "../../../core/excerpt.ts";
import { DAY } from "../../../core/time.ts";
import { parseJson } from "../../../db/database.ts";
import { enqueue } from "../../../jobs/job.ts";
import { defineJob, PRIVATE_NOTE, type UserRequest } from "../../../runtime/feature.ts";
import { unlessRefused } from "../../../slack/api.ts";
import { buttons, message, note, paragraph } from "../../../slack/blocks.ts";
import { type Reply, replacing, sendReply } from "../../../slack/replies.ts";
import { bold, code, t } from "../../../slack/text.ts";
import { idsOf, redrawOpening } from "../round/announcements.ts";
import { currentRound } from "../round/ending.ts";
import { ACTIONS } from "../store/actions.ts";
import { type ChannelTx, changeChannel } from "../store/channel-tx.ts";
import { findChannelById } from "../store/channels.ts";
import { unlessLocked } from "../store/lock.ts";
import { loadBoard } from "../store/round-cache.ts";
import type { StoredSighting } from "../store/sightings.ts";

/** A channel with daily rounds is not asked about its CI bot every day. */
const ASK_AGAIN_AFTER = 7 * DAY;

const APP = z.object({ id: z.string(), name: z.string() });

/** Tells the round's opener about an app that is not heard, if these would have cancelled a square. */
export async function offerApp(
  tx: ChannelTx,
  round: Round,
  { id, bot }: { id: string; bot: string },
  missed: readonly StoredSighting[],
): Promise<void> {
  const user = round.openedBy ?? tx.channel.scheduledBy;
  const since = Math.min(round.openedAt, tx.now - ASK_AGAIN_AFTER);
  const known = tx.channel.apps.filter(({ isHeard, askedAt }) => isHeard || askedAt >= since);
  if (!user || !id || missed.length === 0 || known.some((app) => app.id === id)) return;
  const board = await loadBoard(tx, round);
  if (!missed.some((sighting) => board.wouldCancel(sighting))) return;
  await changeChannel(tx, { apps: [...known, { id, name: "", isHeard: false, askedAt: tx.now }] });
  await enqueue(tx, appOffer, [{ channelId: tx.channel.id, user, id, bot }]);
}

export const appOffer = defineJob({
  ...PRIVATE_NOTE,
  name: "app-offer",
  payload: z.object({ channelId: z.number(), user: z.string(), id: z.string(), bot: z.string() }),
  async run(workspace, { payload: { channelId, user, id, bot } }) {
    const channel = (await findChannelById(workspace.db, channelId))?.slackId;
    if (!channel) return;
    // The post's own `username` may be a person's name, which must not be stored.
    const info = await unlessRefused(workspace.api.bots.info({ bot }));
    const name = excerpt(info?.bot?.name || "an unnamed app", 40);
    const offer = message(
      paragraph(
        t`A post by ${bold(name)} would have cancelled a square, but I do not hear apps unless you allow it. If your team's updates come through it, I can hear that app alone.`,
      ),
      buttons({
        label: `Hear ${name}`,
        action: ACTIONS.allowApp,
        value: JSON.stringify({ id, name }),
        style: "primary",
      }),
    );
    await sendReply(workspace, { channel, user }, offer);
  },
});

export function allowApp(request: UserRequest): Promise<Reply> {
  const app = parseJson(APP, request.text);
  return unlessLocked(request, async (tx) => {
    const others = tx.channel.apps.filter(({ id }) => id !== app.id);
    await changeChannel(tx, { apps: [...others, { ...app, isHeard: true, askedAt: tx.now }] });
    const round = await currentRound(tx);
    if (round) await enqueue(tx, redrawOpening, [idsOf(round)]);
    return replacing(
      note(
        t`I will hear ${bold(app.name)} in this channel, from its next post. To hear no apps again: ${code("/bingo set bots off")}`,
      ),
    );
  });
}
