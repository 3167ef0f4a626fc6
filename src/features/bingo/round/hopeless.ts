// Tells whoever opens a round, once for each list, that the channel hardly says its terms.

import { z } from "zod";
import { type Counts, fillFromHistory, NO_COUNTS } from "../../../core/bingo/counts.ts";
import { isHopeless } from "../../../core/bingo/forecast.ts";
import { LANGUAGE_PACKS, PACKS, type PackName } from "../../../core/bingo/packs.ts";
import type { Term } from "../../../core/bingo/term.ts";
import { enqueue, NOTHING_SENT } from "../../../jobs/job.ts";
import { defineJob, type Workspace } from "../../../runtime/feature.ts";
import { buttons, message, paragraph } from "../../../slack/blocks.ts";
import { channel as channelLink, code, t } from "../../../slack/text.ts";
import { hearHistory, readRecent } from "../chat/term-stats.ts";
import { ACTIONS } from "../store/actions.ts";
import { type ChannelTx, storeCurrentList } from "../store/channel-tx.ts";
import { type Channel, findChannelById } from "../store/channels.ts";
import { loadCurrentList, markWarned } from "../store/lists.ts";
import { DIRECT_MESSAGE, isQuiet, sendDm } from "../store/notes.ts";

/** A pack that is heard less often than this may have met a few borrowed words. */
const TERMS_TO_OFFER = 4;

export async function warnIfHopeless(
  tx: ChannelTx,
  user: string | undefined,
  terms: readonly Term[],
  counts: Counts,
): Promise<void> {
  if (!user || !isHopeless(terms, counts) || (await isQuiet(tx, user))) return;
  if (await markWarned(tx, await storeCurrentList(tx)))
    await enqueue(tx, hopelessWarning, [{ channelId: tx.channel.id, user }]);
}

/** It is a DM, because whoever set a schedule may not be looking when its round opens. */
export const hopelessWarning = defineJob({
  ...DIRECT_MESSAGE,
  name: "hopeless",
  payload: z.object({ channelId: z.number(), user: z.string() }),
  async run(workspace, job) {
    const channel = await findChannelById(workspace.db, job.payload.channelId);
    if (!channel) return NOTHING_SENT;
    const list = await loadCurrentList(workspace.db, channel);
    const pack = await findBetterPack(workspace, channel, list.pack);
    const add = t`${code("/bingo words add a, b, c")} in that channel`;
    const fix = pack
      ? t`They do say what is in the ${code(pack)} pack, which has ${LANGUAGE_PACKS[pack]} clichés.`
      : t`A term is heard as it is written, or in its English forms. To hear any ending, end it in a star, as in ${code("synerg*")}. To put more on the list, type ${add}.${list.terms.some(({ kind }) => kind) && t` To replace the list with nine or more of your own phrases, use ${code("/bingo words set")}.`}`;
    const value = `${channel.id} ${channel.listId} ${pack}`;
    const label = `Use ${pack}, and restart the round`;
    const warning = message(
      paragraph(
        t`People in ${channelLink(channel.slackId)} hardly ever say what is on its word list, so a full line is unlikely. ${fix} I will not repeat this for the same list.`,
      ),
      pack && buttons({ label, action: ACTIONS.usePack, value, style: "primary" }),
    );
    return sendDm(workspace, job, warning);
  },
});

/** The pack that the channel's recent history says most of, if it says enough of one. */
async function findBetterPack(
  workspace: Workspace,
  channel: Channel,
  current: string | null,
): Promise<PackName | undefined> {
  const history = (await readRecent({ workspace, channel: channel.slackId })) ?? [];
  let best: { pack?: PackName; heard: number } = { heard: TERMS_TO_OFFER - 1 };
  for (const pack of Object.keys(LANGUAGE_PACKS) as PackName[]) {
    const evidence = await hearHistory(workspace.db, channel, history, PACKS[pack]);
    const isBetter = pack !== current && evidence.heard.size > best.heard;
    if (isBetter && !isHopeless(PACKS[pack], fillFromHistory(NO_COUNTS, PACKS[pack], evidence)))
      best = { pack, heard: evidence.heard.size };
  }
  return best.pack;
}
