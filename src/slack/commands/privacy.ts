import { forgetPerson, setIgnored } from "../../app/privacy.ts";
import type { Message } from "../views/blocks.ts";
import { unknownWordNote } from "../views/help.ts";
import { homeView } from "../views/home.ts";
import { forgottenNote, ignoreNote } from "../views/notes.ts";
import type { Call, Request } from "./command.ts";

/** With no word after it, it means what it says. */
export async function ignoreMe({ bot, actor, text }: Call): Promise<Message> {
  const wish = text.toLowerCase() || "on";
  if (wish !== "on" && wish !== "off")
    return unknownWordNote("/bingo ignore-me", text, ["on", "off"]);
  await setIgnored(bot.game, actor.user, wish === "on");
  return ignoreNote(wish === "on");
}

export async function forgetMe({ bot, actor, responder }: Request): Promise<undefined> {
  await responder.replace(forgottenNote(await forgetPerson(bot.game, actor.user)));
  // Not through the outbox, which would store the id again. Opening Home redraws it in any case.
  await bot.api.views
    .publish({ user_id: actor.user, view: homeView([], bot.identity.workspaceUrl) })
    .catch((err: unknown) => bot.log.warn({ err }, "a Home tab was not emptied"));
}
