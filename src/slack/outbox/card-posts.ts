import { livePostOf, noteLivePost } from "../../app/bingo/addresses.ts";
import { findCard, openCardsOf } from "../../app/bingo/card-state.ts";
import type { Bot } from "../bot.ts";
import { withPlainFallback } from "../sending.ts";
import { cardMessage } from "../views/card.ts";
import { homeView } from "../views/home.ts";
import type { EntryOf } from "./deliveries.ts";
import { findPost, postOnce } from "./post-once.ts";

export async function sendCard(bot: Bot, entry: EntryOf<"post-card">): Promise<void> {
  const { roundId, user } = entry.intent;
  const card = await findCard(bot.game, roundId, user);
  if (!card || (await livePostOf(bot.game, card))) return;
  const to = { channel: user };
  // A round that is already over is not worth a notification, but a card that did go out is redrawn.
  const post =
    card.round.outcome === null
      ? await postOnce(bot, entry, to, cardMessage(card, bot.identity.workspaceUrl))
      : entry.isInDoubt && (await findPost(bot, entry, to));
  if (post) await noteLivePost(bot.game, card, post);
}

export async function redrawCard(bot: Bot, { intent }: EntryOf<"redraw-card">): Promise<void> {
  const card = await findCard(bot.game, intent.roundId, intent.user);
  const post = card && (await livePostOf(bot.game, card));
  if (!card || !post) return;
  await withPlainFallback(cardMessage(card, bot.identity.workspaceUrl), (payload) =>
    bot.api.chat.update({ ...post, ...payload, parse: "none" }),
  );
}

export async function redrawHome(bot: Bot, { intent }: EntryOf<"redraw-home">): Promise<void> {
  const view = homeView(await openCardsOf(bot.game, intent.user), bot.identity.workspaceUrl);
  await bot.api.views.publish({ user_id: intent.user, view });
}
