import { forgetPerson, isIgnored, setIgnored } from "../../app/privacy.ts";
import type { Message } from "../views/blocks.ts";
import { unknownWordNote } from "../views/help.ts";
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
  await forgetPerson(bot.game, actor.user);
  await responder.replace(forgottenNote(await isIgnored(bot.game, actor.user)));
}
