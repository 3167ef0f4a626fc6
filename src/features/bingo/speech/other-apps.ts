// Stand-up apps and workflows are heard one by one, once somebody has allowed them.

import { z } from "zod";
import type { Round } from "../../../core/bingo/round.ts";
import { excerpt } from "../../../core/excerpt.ts";
import { DAY } from "../../../core/time.ts";
import { parseJson } from "../../../db/database.ts";
import { enqueue } from "../../../jobs/job.ts";
import {
  defineJob,
  PRIVATE_NOTE,
  type Subcommand,
  type UserRequest,
  type Workspace,
} from "../../../runtime/feature.ts";
import { unlessRefused } from "../../../slack/api.ts";
import { type Block, buttons, message, note, paragraph } from "../../../slack/blocks.ts";
import { readPage } from "../../../slack/history.ts";
import { parseStoredMessage } from "../../../slack/incoming-message.ts";
import { type Reply, replacing, sendReply } from "../../../slack/replies.ts";
import { bold, code, t } from "../../../slack/text.ts";
import { markOpening } from "../settings/settings.ts";
import { ACTIONS } from "../store/actions.ts";
import { type ChannelTx, changeChannel } from "../store/channel-tx.ts";
import { findChannel, findChannelById, settingsOf } from "../store/channels.ts";
import { unlessLocked } from "../store/lock.ts";
import { loadBoard } from "../store/round-cache.ts";
import type { StoredSighting } from "../store/sightings.ts";
import { appsHeard } from "../views/post-view.ts";

/** A channel with daily rounds is not asked about its CI bot every day. */
const ASK_AGAIN_AFTER = 7 * DAY;

const APP = z.object({ id: z.string(), name: z.string(), isHeard: z.boolean() });

const MAX_APPS_SHOWN = 10;

/** Offers an app that is not heard to someone who may allow it, if these would have cancelled a square. */
export async function offerApp(
  tx: ChannelTx,
  round: Round,
  { id, bot }: { id: string; bot: string },
  missed: readonly StoredSighting[],
): Promise<void> {
  const { lockedBy, scheduledBy } = tx.channel;
  const since = Math.min(round.openedAt, tx.now - ASK_AGAIN_AFTER);
  const known = tx.channel.apps.filter(({ isHeard, askedAt }) => isHeard || askedAt >= since);
  if (!id || missed.length === 0 || known.some((app) => app.id === id)) return;
  const board = await loadBoard(tx, round);
  const opener = round.openedBy ?? scheduledBy ?? board.standings()[0]?.card.player;
  const user = settingsOf(tx.channel).lock === "on" ? lockedBy : opener;
  if (!user || !missed.some((sighting) => board.wouldCancel(sighting))) return;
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
    const name = await fetchAppName(workspace, bot);
    const offer = message(
      paragraph(
        t`A post by ${bold(name)} would have cancelled a square, but I do not hear apps unless you allow it. If your team's updates come through it, I can hear that app alone.`,
      ),
      appButton({ id, name, isHeard: false }),
    );
    await sendReply(workspace, { channel, user }, offer);
  },
});

/** A post's own `username` may be a person's name, which must not be stored. */
async function fetchAppName({ api }: Workspace, bot: string): Promise<string> {
  const info = await unlessRefused(api.bots.info({ bot }));
  return excerpt(info?.bot?.name || "an unnamed app", 40);
}

function appButton({ id, name, isHeard }: z.output<typeof APP>): Block {
  return buttons({
    label: `${isHeard ? "Stop hearing" : "Hear"} ${name}`,
    action: ACTIONS.allowApp,
    value: JSON.stringify({ id, name, isHeard: !isHeard }),
    ...(!isHeard && { style: "primary" }),
  });
}

export const appsCommand: Subcommand = {
  name: "apps",
  summary: "Lists the apps that post here, with a button to hear each one or to stop.",
  async run({ workspace, channel }) {
    const stored = await findChannel(workspace.db, channel);
    if (settingsOf(stored).bots === "on")
      return note(
        t`Every app is heard. To choose them one by one, first type ${code("/bingo set bots off")}.`,
      );
    const apps: z.output<typeof APP>[] = stored?.apps.filter(({ isHeard }) => isHeard) ?? [];
    for (const post of (await readPage(workspace, { channel })).messages) {
      const app = parseStoredMessage(workspace.identity, channel, post, undefined)?.app;
      if (!app?.id || apps.length >= MAX_APPS_SHOWN || apps.some(({ id }) => id === app.id))
        continue;
      apps.push({ id: app.id, name: await fetchAppName(workspace, app.bot), isHeard: false });
    }
    return message(
      paragraph(
        apps.length > 0
          ? appsHeard(stored)
          : "No app has posted here lately. Try again after its next post.",
      ),
      apps.map(appButton),
    );
  },
};

export function allowApp(request: UserRequest): Promise<Reply> {
  const app = parseJson(APP, request.text);
  return unlessLocked(request, async (tx) => {
    const others = tx.channel.apps.filter(({ id }) => id !== app.id);
    await changeChannel(tx, { apps: [...others, { ...app, askedAt: tx.now }] });
    await markOpening(tx);
    return replacing(
      note(
        t`I will ${app.isHeard ? "hear" : "not hear"} ${bold(app.name)} in this channel, from its next post. To change that: ${code("/bingo apps")}`,
      ),
    );
  });
}
