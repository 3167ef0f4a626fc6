import { randomUUID } from "node:crypto";
import { builtInLexicon, columnsLexicon, drawPhrases } from "../../core/buzz/lexicons.ts";
import { SUBCOMMAND_NAMES, TOPIC_LEXICONS } from "../../core/buzz/names.ts";
import { type BuzzRequest, parseBuzzRequest } from "../../core/buzz/request.ts";
import type { Success } from "../../core/result.ts";
import type { Subcommand, UserRequest } from "../../runtime/feature.ts";
import { refusalOf } from "../../slack/api.ts";
import { note } from "../../slack/blocks.ts";
import { hasMention } from "../../slack/markup.ts";
import { findPost } from "../../slack/posts.ts";
import { type Reply, removeReply, replacing, respondInChannel } from "../../slack/replies.ts";
import { offeredBuiltIns } from "./own-lexicons.ts";
import {
  findLexicon,
  findPreview,
  insertPreview,
  listLexicons,
  markSent,
  type Preview,
} from "./queries.ts";
import { explainBuzzRefusal } from "./refusals.ts";
import { type LexiconRefusal, lexiconRefusalNote, phrasePost, previewMessage } from "./views.ts";

const NOT_CONFIRMED = note(
  "Slack did not confirm the post, and I cannot find it. If it is not in the channel, send it again.",
);

export const drawCommand: Subcommand = {
  name: "",
  summary: "A phrase from Broughton's table, with its number.",
  examples: [
    { args: "257", summary: "The phrase with that number." },
    { args: "<lexicon>", summary: "A phrase from another lexicon, such as corporate or standup." },
    { args: "[corporate|standup] about <topic>", summary: "A sentence about your topic." },
    { args: "count=N", summary: "Up to 10 phrases." },
    { args: "seed=TEXT", summary: "The same seed gives the same phrases everywhere." },
    { args: "post", summary: "Sends it without a preview." },
  ],
  async run(request) {
    if (hasMention(request.text)) return note(explainBuzzRefusal({ ok: false, reason: "target" }));
    const parsed = parseBuzzRequest(request.text);
    if (!parsed.ok) return note(explainBuzzRefusal(parsed));
    const drawn = await drawPreview(request, parsed.request);
    if (!drawn.ok) return lexiconRefusalNote(drawn);
    if (!parsed.request.post) return previewMessage(drawn.preview, drawn.others);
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
  const drawn = await drawPreview(request, { ...earlier.request, lexicon, post: false });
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

async function drawPreview(
  { workspace, user }: UserRequest,
  request: BuzzRequest,
): Promise<Success<{ preview: Preview; others: string[] }> | LexiconRefusal> {
  const { lexicon: name, count, topic } = request;
  const { db, clock } = workspace;
  const builtIns = offeredBuiltIns(workspace);
  if (builtInLexicon(name) && !builtIns.includes(name)) return { ok: false, reason: "turned-off" };
  const own = builtInLexicon(name) ? undefined : await findLexicon(db, name);
  const lexicon = own ? columnsLexicon(own.columns) : builtInLexicon(name);
  const ownNames = (await listLexicons(db)).map((one) => one.name);
  if (!lexicon) {
    const known = [...builtIns, ...ownNames, ...SUBCOMMAND_NAMES, "post"];
    return { ok: false, reason: "no-such-lexicon", name, known };
  }
  const phrases = drawPhrases(lexicon, request, Math.random);
  const asked = { person: user, createdAt: clock(), request: { lexicon: name, count, topic } };
  const preview = { ...asked, id: randomUUID(), phrases };
  await insertPreview(db, preview);
  const choices = new Set([...TOPIC_LEXICONS, ...(topic ? [] : [...builtIns, ...ownNames])]);
  return { ok: true, preview, others: [...choices].filter((other) => other !== name) };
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
