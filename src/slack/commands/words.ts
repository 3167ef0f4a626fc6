import { editList, reportOnList, termsHeardIn, undoListEdit } from "../../app/bingo/words.ts";
import { PACK_NAMES } from "../../core/bingo/packs.ts";
import { parseTerms } from "../../core/bingo/word-list.ts";
import { proseOf } from "../markup.ts";
import type { Message } from "../views/blocks.ts";
import { unknownWordNote } from "../views/help.ts";
import { refusalNote } from "../views/refusals.ts";
import { hearingTestNote, listChangeMessage, listMessage } from "../views/words.ts";
import type { Call } from "./command.ts";

export async function showWords({ bot, actor }: Call): Promise<Message> {
  return listMessage(await reportOnList(bot.game, actor.channel));
}

export async function editWords(
  { bot, actor, text }: Call,
  kind: "add" | "remove" | "set",
): Promise<Message> {
  const parsed = parseTerms(text);
  const change = parsed.ok
    ? await editList(bot.game, actor, { kind, terms: parsed.terms })
    : parsed;
  return change.ok ? listChangeMessage(change) : refusalNote(change);
}

export async function usePack({ bot, actor, text }: Call): Promise<Message> {
  const pack = PACK_NAMES.find((name) => name === text.toLowerCase());
  if (!pack) return unknownWordNote("/bingo words use", text, PACK_NAMES);
  const change = await editList(bot.game, actor, { kind: "use", pack });
  return change.ok ? listChangeMessage(change) : refusalNote(change);
}

export async function undoWords({ bot, actor }: Call): Promise<Message> {
  const change = await undoListEdit(bot.game, actor);
  return change.ok ? listChangeMessage(change) : refusalNote(change);
}

export async function testWords({ bot, actor, text }: Call): Promise<Message> {
  return hearingTestNote(await termsHeardIn(bot.game, actor.channel, proseOf(text)));
}
