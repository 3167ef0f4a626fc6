import { parseBlooperOptions } from "../../core/blooper/blooper-options.ts";
import {
  blooperTask,
  type FileRequest,
  isLink,
  type MentionReply,
  parseSource,
} from "../../core/blooper/job.ts";
import type { MessageEvent } from "../events/message-event.ts";
import { type Identity, isOwn } from "../identity.ts";
import { decodeEntities } from "../markup.ts";
import { sourceOf } from "./find-files.ts";
import type { FileMessage } from "./slack-file.ts";

/** Edits, deletions, notices and workflows' posts all have other subtypes. */
const TYPED_SUBTYPES = [undefined, "file_share", "thread_broadcast"];

/** What follows the user id in `<@U…> blooper …`, `<@U…|name>: find bloopers …` or `<@U…> help`. */
const ASKS_FOR_BLOOPERS =
  /^(?:\|[^<>]*)?>[\s:,*_~`]*(?:find\s+|\/)?bloopers?(?![\p{L}\p{N}])(.*)/isu;
const ASKS_FOR_HELP = /^(?:\|[^<>]*)?>[\s:,]*(?:\/?bloopers?\s+)?help[\s.!?]*$/i;
/** The end of a sentence or of a style, as in `length=5.` */
const MARKS_AFTER_NUMBER = /(?<=[=:\s]\d{1,15})[.!?*_~`]+(?!\S)/g;

/** Undefined for every message that asks nothing of us, which costs one search of its text. */
export function wishOf(
  identity: Identity,
  event: MessageEvent & FileMessage,
): Pick<FileRequest, "task" | "source"> | MentionReply | undefined {
  const text = typeof event.text === "string" ? event.text : "";
  if (!text.includes(identity.botUserId)) return undefined;
  if (event.bot_id || isOwn(identity, event) || !TYPED_SUBTYPES.includes(event.subtype)) {
    return undefined;
  }
  const [, ...afterMentions] = text.split(`<@${identity.botUserId}`);
  if (afterMentions.some((after) => ASKS_FOR_HELP.test(after))) return { reason: "help" };
  const [typed] = afterMentions.flatMap((after) => ASKS_FOR_BLOOPERS.exec(after)?.[1] ?? []);
  if (typed === undefined) return undefined;

  const parsed = parseBlooperOptions(decodeEntities(typed).replace(MARKS_AFTER_NUMBER, ""));
  if (!parsed.ok) {
    const meant = parsed.reason === "bad-value" ? parsed.option : parsed.suggestion;
    return { reason: "bad-option", option: meant };
  }
  const task = blooperTask(parsed.options);
  // A mention is conversation, so words such as "please" are let pass.
  const links = parsed.words.filter(isLink);
  if (event.files?.length || (event.thread_ts && links.length === 0)) {
    return { task, source: sourceOf(event) };
  }
  const linked = parseSource(links, event.channel);
  return linked.ok ? { task, source: linked.source } : linked;
}
