// The Home tab shows all of a player's open cards.

import type { View } from "@slack/types";
import { transaction } from "../../../db/database.ts";
import { enqueue, NOT_YET, PRIORITY } from "../../../jobs/job.ts";
import { defineJob, type Workspace } from "../../../runtime/feature.ts";
import { savePerson } from "../../../runtime/people.ts";
import { DIVIDER, footnote, heading, homeTab, measure, paragraph } from "../../../slack/blocks.ts";
import { channel, code, t } from "../../../slack/text.ts";
import { listed } from "../../../slack/wording.ts";
import { gameOf } from "../round/game.ts";
import { SHOW_HOME } from "../store/posts.ts";
import { type CardState, findCardState, UNCHECKED } from "../store/reports.ts";
import { findOpenRoundsOf } from "../store/rounds.ts";

/** Slack allows 100 blocks and 250 kB. The rest is for the frame. */
const HOME_ROOM = { blocks: 95, bytes: 200_000 };

export const homeJob = defineJob({
  ...SHOW_HOME,
  method: "views.publish",
  perMinute: 90,
  run: (workspace, { payload }) => publishHome(workspace, payload.user),
});

/** From now on this person's Home tab follows their cards. */
export function showHome({ db }: Workspace, user: string): Promise<void> {
  return transaction(db, async (tx) => {
    await savePerson(tx, user, { opened_home: 1 });
    // Somebody is looking at an empty screen.
    await enqueue(tx, SHOW_HOME, [{ user }], { priority: PRIORITY.note, delay: 0 });
  });
}

export async function publishHome(
  { db, api, identity }: Workspace,
  user: string,
): Promise<typeof NOT_YET | undefined> {
  const cards: CardState[] = [];
  for (const { id } of await findOpenRoundsOf(db, user)) {
    const card = await findCardState(db, id, user);
    if (card === UNCHECKED) return NOT_YET;
    if (card && !card.standing.card.hasLeft) cards.push(card);
  }
  await api.views.publish({ user_id: user, view: homeView(cards, identity.workspaceUrl) });
  return undefined;
}

export function homeView(cards: readonly CardState[], workspaceUrl: string): View {
  const drawn = cards.map((card) => [gameOf(card.round).card(card, workspaceUrl), DIVIDER]);
  let shown = drawn.length;
  for (; shown > 0; shown -= 1) {
    const { blocks, bytes } = measure(drawn.slice(0, shown));
    if (blocks <= HOME_ROOM.blocks && bytes <= HOME_ROOM.bytes) break;
  }
  const others = cards.slice(shown).map((card) => channel(card.channel.slackId));
  return homeTab(
    heading("Your bingo cards"),
    cards.length === 0 &&
      paragraph(
        t`You have no card in an open round. Type ${code("/bingo")} in a channel that I am in to get one.`,
      ),
    drawn.slice(0, shown),
    others.length > 0 && paragraph(t`You also have cards in ${listed(others, 100)}.`),
    footnote("For all the commands: /bingo help"),
  );
}
