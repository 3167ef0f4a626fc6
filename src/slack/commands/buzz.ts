import {
  claimPreview,
  defineLexicon,
  ownLexicons,
  previewAnother,
  previewPhrases,
  removeLexicon,
  unclaimPreview,
} from "../../app/buzz.ts";
import { parseDefinition } from "../../core/buzz/definition.ts";
import { foldName } from "../../core/buzz/names.ts";
import { parseBuzzRequest } from "../../core/buzz/request.ts";
import { explainBuzzRefusal, explainDefinitionRefusal } from "../../features/buzz/refusals.ts";
import { ResponseRefusedError } from "../responder.ts";
import { type Message, note } from "../views/blocks.ts";
import {
  definedNote,
  lexiconRefusalNote,
  lexiconsMessage,
  phrasePost,
  previewMessage,
} from "../views/buzz.ts";
import { bold, t } from "../views/text.ts";
import type { Call, Request, SlashCommand } from "./command.ts";

export const BUZZ: SlashCommand = {
  name: "/buzz",
  about: "Makes a buzz-phrase. You see it first, and choose whether to send it.",
  subcommands: [
    {
      name: "",
      text: "optional",
      usages: [
        { usage: "/buzz", summary: "A phrase from Broughton's table, with its number." },
        { usage: "/buzz 257", summary: "The phrase with that number." },
        {
          usage: "/buzz <lexicon>",
          summary: "From corporate, standup, shakespeare or one of your own.",
        },
        { usage: "/buzz count=N", summary: "Up to 10 phrases." },
        { usage: "/buzz seed=TEXT", summary: "The same seed gives the same phrases everywhere." },
        { usage: "/buzz post", summary: "Sends it without a preview." },
      ],
      run: draw,
    },
    {
      name: "lists",
      usages: [{ usage: "/buzz lists", summary: "The lexicons that there are." }],
      run: async ({ bot }) => lexiconsMessage(await ownLexicons(bot.game)),
    },
    {
      name: "define",
      text: "optional",
      usages: [
        {
          usage: "/buzz define <name> a, b | c, d",
          summary: "Makes a lexicon. A phrase takes one entry from each column.",
        },
      ],
      run: define,
    },
    {
      name: "delete",
      text: "required",
      usages: [{ usage: "/buzz delete <name>", summary: "Deletes a lexicon that you made." }],
      run: remove,
    },
  ],
};

async function draw({ bot, actor, responder, text }: Call): Promise<Message | undefined> {
  const parsed = parseBuzzRequest(text);
  if (!parsed.ok) return note(explainBuzzRefusal(parsed));
  const drawn = await previewPhrases(bot.game, actor.user, parsed.request);
  if (!drawn.ok) return lexiconRefusalNote(drawn);
  if (!parsed.request.post) return previewMessage(drawn.preview);
  await responder.publish(phrasePost(drawn.preview, actor.user));
  return undefined;
}

export async function drawAnother(
  { bot, actor, responder }: Request,
  previewId: string,
): Promise<undefined> {
  const drawn = await previewAnother(bot.game, actor.user, previewId);
  await responder.replace(drawn.ok ? previewMessage(drawn.preview) : lexiconRefusalNote(drawn));
}

/** Goes by `response_url`, which works where the bot is not a member and the outbox could not post. */
export async function sendPreview(
  { bot, actor, responder }: Request,
  previewId: string,
): Promise<undefined> {
  const claimed = await claimPreview(bot.game, previewId);
  if (!claimed.ok) return void (await responder.replace(lexiconRefusalNote(claimed)));
  try {
    await responder.publish(phrasePost(claimed.preview, actor.user));
  } catch (error) {
    // After anything but a plain no it may have been posted, and must not be again.
    if (error instanceof ResponseRefusedError) await unclaimPreview(bot.game, previewId);
    throw error;
  }
  await responder
    .remove()
    .catch((err: unknown) => bot.log.warn({ err }, "a sent preview was not removed"));
}

async function define({ bot, actor, text }: Call): Promise<Message> {
  const parsed = parseDefinition(text);
  if (!parsed.ok) return note(explainDefinitionRefusal(parsed));
  const { name, columns } = parsed;
  const defined = await defineLexicon(bot.game, { name, columns, author: actor.user });
  return defined.ok ? definedNote(name, defined.isNew) : lexiconRefusalNote(defined);
}

async function remove({ bot, actor, text }: Call): Promise<Message> {
  const name = foldName(text);
  const removed = await removeLexicon(bot.game, actor.user, name);
  return removed.ok ? note(t`Deleted the lexicon ${bold(name)}.`) : lexiconRefusalNote(removed);
}
