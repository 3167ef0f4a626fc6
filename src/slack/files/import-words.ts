import { editList } from "../../app/bingo/words.ts";
import { isListAlready } from "../../app/file-jobs.ts";
import type { Actor } from "../../app/game.ts";
import { parseTermEntries, parseTerms } from "../../core/bingo/word-list.ts";
import type { WordFile } from "../../files/word-file.ts";
import type { Bot } from "../bot.ts";
import type { Message } from "../views/blocks.ts";
import { importSource, problemsNote, sameListNote } from "../views/blooper-notes.ts";
import { refusalNote } from "../views/refusals.ts";
import { listChangeMessage } from "../views/words.ts";

/** Changes the channel's list as `words set` or `words add` would, and returns what to say. */
export async function importWords(
  { game }: Bot,
  actor: Actor,
  kind: "set" | "add",
  name: string,
  words: WordFile & { ok: true },
): Promise<Message> {
  const { entries, areCells } = words;
  const parsed = areCells ? parseTermEntries(entries) : parseTerms(entries.join("\n"));
  if (!parsed.ok) {
    return parsed.reason === "no-terms"
      ? problemsNote([{ ok: false, reason: "no-terms", name }])
      : refusalNote(parsed);
  }
  const { terms } = parsed;
  const source = importSource(name, words);
  // A job may run twice, and `undo` must still lead to the list from before it.
  if (kind === "set" && (await isListAlready(game, actor.channel, terms))) {
    return sameListNote(source, terms.length);
  }
  const change = await editList(game, actor, { kind, terms });
  return change.ok ? listChangeMessage(change, source) : refusalNote(change);
}
