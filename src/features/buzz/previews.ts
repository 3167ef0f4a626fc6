import { randomUUID } from "node:crypto";
import { builtInLexicon, drawPhrases } from "../../core/buzz/lexicons.ts";
import { TOPIC_LEXICONS } from "../../core/buzz/names.ts";
import { type BuzzRequest, parseBuzzRequest } from "../../core/buzz/request.ts";
import type { Success } from "../../core/result.ts";
import { transaction } from "../../db/database.ts";
import type { Subcommand, UserRequest } from "../../runtime/feature.ts";
import { refusalOf } from "../../slack/api.ts";
import { note } from "../../slack/blocks.ts";
import { hasMention } from "../../slack/markup.ts";
import { findPost } from "../../slack/posts.ts";
import { type Reply, removeReply, replacing, respondInChannel } from "../../slack/replies.ts";
import { offeredLexicons } from "./own-lexicons.ts";
import {
  findLexicon,
  findPreview,
  insertPreview,
  loadMemory,
  markSent,
  type Preview,
  saveMemory,
} from "./queries.ts";
import { explainBuzzRefusal, explainDoubt } from "./refusals.ts";
import { type LexiconRefusal, lexiconRefusalNote, phrasePost, previewMessage } from "./views.ts";

const NOT_CONFIRMED = note(
  "Slack did not confirm the post, and I cannot find it. If it is not in the channel, send it again.",
);

export const drawCommand: Subcommand = {
  name: "",
  summary: "A phrase from the lexicon that you last chose, or Broughton's.",
  examples: [
    { args: "257", summary: "The phrase with that number in Broughton's table." },
    { args: "<lexicon>", summary: "A phrase from that lexicon, such as corporate or standup." },
    { args: "[corporate|standup] [about] <topic>", summary: "A sentence about your topic." },
    { args: "count=N", summary: "Up to 10 phrases." },
    { args: "seed=TEXT", summary: "The same seed gives the same phrases everywhere." },
    { args: "post", summary: "Sends it without a preview. With a topic, write --post." },
  ],
  async run(request) {
    if (hasMention(request.text)) return note(explainBuzzRefusal({ ok: false, reason: "target" }));
    const lexicons = await offeredLexicons(request.workspace);
    const parsed = parseBuzzRequest(request.text, lexicons, Math.random);
    if (!parsed.ok) return note(explainBuzzRefusal(parsed));
    const { request: asked, namesLexicon, doubt } = parsed;
    const drawn = await drawPreview(request, asked, namesLexicon ? "chosen" : "default");
    if (!drawn.ok) return lexiconRefusalNote(drawn);
    // What may be a mistyped lexicon is never posted unseen.
    if (!asked.post || doubt)
      return previewMessage(drawn.preview, drawn.others, doubt && explainDoubt(doubt, asked));
    return (await publish(request, drawn.preview)) ? undefined : NOT_CONFIRMED;
  },
};

/**
 * The button's value is the preview's id, and then perhaps a lexicon to switch to. A seed or a
 * number would give the same phrases again, so neither carries over.
 */
export async function drawAnother(request: UserRequest): Promise<Reply> {
  const [id = "", chosen] = request.text.split(" ");
  const earlier = await findPreview(request.workspace.db, request.user, id);
  if (!earlier) return replacing(lexiconRefusalNote({ ok: false, reason: "preview-gone" }));
  const lexicon = chosen ?? earlier.request.lexicon;
  const origin = chosen ? "chosen" : "kept";
  const drawn = await drawPreview(request, { ...earlier.request, lexicon }, origin);
  return replacing(
    drawn.ok ? previewMessage(drawn.preview, drawn.others) : lexiconRefusalNote(drawn),
  );
}

export async function sendPreview(request: UserRequest): Promise<Reply | undefined> {
  const { db, log } = request.workspace;
  const preview = await findPreview(db, request.user, request.text);
  // Of any number of clicks on one preview, only one gets past this.
  if (!preview || !(await markSent(db, preview.id, true))) {
    return replacing(
      lexiconRefusalNote({ ok: false, reason: preview ? "already-sent" : "preview-gone" }),
    );
  }
  let isPosted = false;
  try {
    isPosted = await publish(request, preview);
  } finally {
    if (!isPosted) await markSent(db, preview.id, false);
  }
  if (!isPosted) return NOT_CONFIRMED;
  await removeReply(request.responseUrl).catch((err: unknown) =>
    log.warn({ err }, "a sent preview was not removed"),
  );
  return undefined;
}

/** A "chosen" lexicon is remembered, and a "default" one gives way to the person's last choice. */
async function drawPreview(
  { workspace, user }: UserRequest,
  request: Omit<BuzzRequest, "post">,
  origin: "chosen" | "default" | "kept",
): Promise<Success<{ preview: Preview; others: string[] }> | LexiconRefusal> {
  const { count, topic, number, seed } = request;
  const offered = await offeredLexicons(workspace);
  const choices = [...new Set([...TOPIC_LEXICONS, ...(topic ? [] : offered)])];
  return transaction(workspace.db, async (tx) => {
    const memory = await loadMemory(tx, user);
    // A number or a seed gives everybody the same.
    const usesLast = origin === "default" && number === undefined && seed === undefined;
    const name = choices.find((one) => usesLast && one === memory.lexicon) ?? request.lexicon;
    const lexicon = builtInLexicon(name) ?? (await findLexicon(tx, name));
    if (!lexicon) return { ok: false, reason: "no-such-lexicon", name, known: offered };
    if (!offered.includes(name)) return { ok: false, reason: "turned-off" };
    const list = `${name} ${topic ? "about" : "sentence"}`;
    const recent = memory.templates[list] ?? [];
    const phrases = drawPhrases(lexicon, request, Math.random, recent);
    const shown = phrases.flatMap(({ template }) => template ?? []);
    if (shown.length > 0) memory.templates[list] = [...new Set([...shown, ...recent])];
    // Insults come only on request.
    if (origin === "chosen" && name !== "shakespeare") memory.lexicon = name;
    if (memory.lexicon || shown.length > 0) await saveMemory(tx, user, memory);
    const asked = { person: user, createdAt: tx.now, request: { lexicon: name, count, topic } };
    const preview = { ...asked, id: randomUUID(), phrases };
    await insertPreview(tx, preview);
    return { ok: true, preview, others: choices.filter((other) => other !== name) };
  });
}

/**
 * Returns whether the phrases are known to be posted. It is no job, because only the `response_url`
 * works where the bot is not a member. If Slack does not say how that went, it looks for the post.
 */
async function publish(
  { workspace, channel, responseUrl }: UserRequest,
  preview: Preview,
): Promise<boolean> {
  const marked = { marker: preview.id, createdAt: preview.createdAt };
  try {
    await respondInChannel(responseUrl, phrasePost(preview), marked.marker);
    return true;
  } catch (error) {
    if (refusalOf(error)) throw error;
    return findPost(workspace, marked, { channel }).then(Boolean, () => false);
  }
}
