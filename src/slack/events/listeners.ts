import type { App } from "@slack/bolt";
import {
  abandonChannel,
  eraseChannel,
  greetChannel,
  renumberChannel,
} from "../../app/bingo/channel-life.ts";
import { leaveRound } from "../../app/bingo/leaving.ts";
import { forgetWorkspace, noteHomeOpened } from "../../app/privacy.ts";
import type { Bot } from "../bot.ts";
import { messageIntake } from "./message-intake.ts";

/** An event is acknowledged when its listener returns, so each only commits, and may run twice. */
export function listenToEvents(app: App, bot: Bot): void {
  const { game, identity, api, log } = bot;
  app.use(messageIntake(bot));

  app.event("app_home_opened", async ({ event }) => {
    if (event.tab === "home") await noteHomeOpened(game, event.user);
  });

  app.event("member_joined_channel", async ({ event }) => {
    if (event.user === identity.botUserId) await greetChannel(game, event.channel);
  });
  app.event("member_left_channel", async ({ event: { channel, user } }) => {
    if (user === identity.botUserId) await abandonChannel(game, channel);
    else await leaveRound(game, { channel, user });
  });
  for (const type of ["channel_left", "group_left", "channel_archive", "group_archive"] as const) {
    app.event(type, ({ event }) => abandonChannel(game, event.channel));
  }
  for (const type of ["channel_deleted", "group_deleted"] as const) {
    app.event(type, ({ event }) => eraseChannel(game, event.channel));
  }
  app.event("channel_id_changed", ({ event }) =>
    renumberChannel(game, event.old_channel_id, event.new_channel_id),
  );

  app.event("app_uninstalled", async () => {
    api.tokenProblem = "app_uninstalled";
    await forgetWorkspace(game);
    log.warn("the app was uninstalled, and the workspace's data deleted");
  });
  // A token is also revoked to replace it, so this alone deletes nothing.
  app.event("tokens_revoked", async ({ event }) => {
    if (!event.tokens.bot?.includes(identity.botUserId)) return;
    api.tokenProblem = "token_revoked";
    log.error("the bot token was revoked: set a new SLACK_BOT_TOKEN and restart");
  });
}
