import type { App, BlockButtonAction } from "@slack/bolt";
import type { Bot } from "../bot.ts";
import { serves } from "../identity.ts";
import { decodeEntities } from "../markup.ts";
import { isDirectMessage } from "../membership.ts";
import { Responder } from "../responder.ts";
import { ACTIONS } from "../views/actions.ts";
import { note } from "../views/blocks.ts";
import type { SettingsForm } from "../views/settings.ts";
import { answer } from "./answering.ts";
import { drawAnother, sendPreview } from "./buzz.ts";
import { type Answer, dispatch, type Request } from "./command.ts";
import { dealByButton, restart } from "./play.ts";
import { forgetMe } from "./privacy.ts";
import { saveSettings } from "./settings.ts";
import { COMMANDS } from "./table.ts";

const BUTTONS: Record<string, (request: Request, value: string) => Answer> = {
  [ACTIONS.deal]: dealByButton,
  [ACTIONS.restart]: restart,
  [ACTIONS.forget]: forgetMe,
  [ACTIONS.dismiss]: async ({ responder }) =>
    void (await responder.replace(note("Nothing changed."))),
  [ACTIONS.send]: sendPreview,
  [ACTIONS.another]: drawAnother,
};

/** Each of these is acknowledged at once, and answered through its `response_url`. */
export function listenToCommands(app: App, bot: Bot): void {
  const requestBy = (user: string, channel: string, responseUrl: string): Request => ({
    bot,
    actor: { user, channel },
    responder: new Responder(responseUrl),
  });

  for (const slashCommand of COMMANDS) {
    app.command(slashCommand.name, async ({ ack, command }) => {
      await ack();
      const request = requestBy(command.user_id, command.channel_id, command.response_url);
      await answer(request, slashCommand.name, () =>
        serves(bot.identity, command)
          ? dispatch(slashCommand, {
              ...request,
              text: decodeEntities(command.text ?? ""),
              triggerId: command.trigger_id,
              isDirectMessage: isDirectMessage(command),
            })
          : note("This Buzzbingo serves another workspace. Each workspace needs its own app."),
      );
    });
  }

  for (const [actionId, handle] of Object.entries(BUTTONS)) {
    app.action<BlockButtonAction>(actionId, async ({ ack, body, action }) => {
      await ack();
      const channel = body.channel?.id ?? body.container.channel_id;
      const request = requestBy(body.user.id, channel, body.response_url);
      await answer(request, actionId, () => handle(request, action.value ?? ""));
    });
  }

  app.view(ACTIONS.settings, async ({ ack, body, view }) => {
    await ack();
    const form: SettingsForm = JSON.parse(view.private_metadata);
    const request = requestBy(body.user.id, form.channel, form.responseUrl);
    await answer(request, ACTIONS.settings, () => saveSettings(request, form, view));
  });
}
