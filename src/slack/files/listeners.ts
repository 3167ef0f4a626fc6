import type { App, MessageShortcut } from "@slack/bolt";
import { answerMention } from "../../app/file-jobs.ts";
import { blooperTask } from "../../core/blooper/job.ts";
import type { Bot } from "../bot.ts";
import { answer } from "../commands/answering.ts";
import { askForFiles } from "../commands/blooper.ts";
import type { MessageEvent } from "../events/message-event.ts";
import { isDirectMessage } from "../membership.ts";
import { Responder } from "../responder.ts";
import { channelsOnlyNote } from "../views/refusals.ts";
import { sourceOf } from "./find-files.ts";
import { wishOf } from "./mention.ts";

// The two ways to `/blooper` that work in a thread, where Slack runs no commands.

const SHORTCUT = "find_bloopers";

export function listenForBloopers(app: App, bot: Bot): void {
  app.shortcut<MessageShortcut>(SHORTCUT, async ({ ack, shortcut }) => {
    await ack();
    const { channel, user, message, response_url, trigger_id: triggerId } = shortcut;
    const actor = { channel: channel.id, user: user.id };
    const request = { bot, actor, responder: new Responder(response_url) };
    await answer(request, SHORTCUT, () =>
      isDirectMessage({ channel_id: channel.id, channel_name: channel.name })
        ? channelsOnlyNote()
        : askForFiles({ ...request, triggerId }, blooperTask(), sourceOf(message)),
    );
  });
}

/** Read from message events alone: Slack would send `app_mention` as well, and it would fire twice. */
export async function answerAnyMention(
  { game, identity }: Bot,
  message: MessageEvent,
): Promise<void> {
  const wish = wishOf(identity, message);
  const { channel, user, ts, thread_ts: askedIn } = message;
  if (wish && user) await answerMention(game, `${channel}:${ts}`, { channel, user, askedIn }, wish);
}
