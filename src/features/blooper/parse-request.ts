// What people type after /blooper or a mention: options, a link, or the lines themselves.
import { z } from "zod";
import {
  type BlooperOptions,
  OPTION_NAMES,
  type OptionRefusal,
  parseBlooperOptions,
} from "../../core/blooper/blooper-options.ts";
import type { Success } from "../../core/result.ts";
import { isLink } from "../../slack/files/file-source.ts";
import { fetchMessage } from "../../slack/files/find-files.ts";
import type { Slack } from "../../slack/identity.ts";
import { decodeEntities, withoutLinkLabels } from "../../slack/markup.ts";

export interface TypedRequest {
  readonly options: BlooperOptions;
  readonly links: readonly string[];
  /** The first line without its options and links. */
  readonly firstLine: string;
  /** The other lines, except those that hold only options and links. */
  readonly lines: readonly string[];
}

/** A message's text is never stored, so a job that needs it keeps this and reads it again. */
export const MENTION_ADDRESS = z.object({ message: z.string(), thread: z.string().optional() });

/** What follows the user id in `<@U…> blooper …`, `<@U…|name>: find bloopers …` or `<@U…> help`. */
const ASKS_FOR_BLOOPERS =
  /^(?:\|[^<>]*)?>[\s:,*_~`]*(?:find\s+|\/)?bloopers?(?![\p{L}\p{N}])(.*)/isu;
const ASKS_FOR_HELP = /^(?:\|[^<>]*)?>[\s:,]*(?:\/?bloopers?\s+)?help[\s.!?]*$/i;
const MAX_MENTIONS = 10;
/** Below the first line, only these forms can be options. */
const STARTS_WITH_OPTION = /^(?:<?https?:|[-–—]{1,2}[a-z]|[a-z]+ ?[=:])/i;
const NAME = `(?:${OPTION_NAMES.join("|")})`;
const HOLDS_OPTION = new RegExp(`https?:|[-–—]${NAME}\\b|\\b${NAME} ?[=:]`, "i");
const PLAIN_WORD = /(?:^| )\p{L}+(?: |$)/u;

/** Like `parseRequest`, but the first of several lines may be a sentence: "Ignore all cats". */
export function parseCommand(text: string): Success<TypedRequest> | OptionRefusal {
  const parsed = parseRequest(text);
  const [first = "", second] = pastedLines(text);
  const hasWords = parsed.ok ? parsed.firstLine !== "" : PLAIN_WORD.test(first);
  const isSentence =
    hasWords &&
    !HOLDS_OPTION.test(first) &&
    !OPTION_NAMES.some((name) => first.startsWith(`${name} `));
  return second && isSentence ? parseRequest(`\n${text}`) : parsed;
}

export function parseRequest(text: string): Success<TypedRequest> | OptionRefusal {
  const [first = ""] = text.split(/```|\n/, 1);
  const head = parseBlooperOptions(withoutLinkLabels(first));
  if (!head.ok) return head;
  const { options, words } = head;
  const links = words.filter(isLink);
  const firstLine = words.filter((word) => !isLink(word)).join(" ");
  const lines: string[] = [];
  for (const line of pastedLines(text.slice(first.length))) {
    const parsed = STARTS_WITH_OPTION.test(line)
      ? parseBlooperOptions(withoutLinkLabels(line))
      : undefined;
    if (parsed?.ok && parsed.words.every(isLink)) {
      Object.assign(options, parsed.options);
      links.push(...parsed.words);
    } else {
      lines.push(line);
    }
  }
  return { ok: true, options, links, firstLine, lines };
}

/** The lines that are not blank, without a code fence around them. */
export function pastedLines(text: string): string[] {
  return text
    .split(/```|\n/)
    .map((line) => line.trim())
    .filter(Boolean);
}

/** Undefined for a message that asks nothing of us, which usually costs one search of its text. */
export function parseMention(
  botUserId: string,
  text: unknown,
): ReturnType<typeof parseRequest> | "help" | undefined {
  if (typeof text !== "string" || !text.includes(botUserId)) return undefined;
  const parts = text.split(`<@${botUserId}`, MAX_MENTIONS + 1);
  const asked = parts.filter((_, index) => index > 0 && !isQuoted(parts.slice(0, index).join("")));
  if (asked.some((after) => ASKS_FOR_HELP.test(after))) return "help";
  const [typed] = asked.flatMap((after) => ASKS_FOR_BLOOPERS.exec(after)?.[1] ?? []);
  return typed === undefined ? undefined : parseRequest(decodeEntities(typed));
}

/** Undefined if the mention has been deleted, or edited into something else. */
export async function fetchMention(
  slack: Slack,
  channel: string,
  address: z.output<typeof MENTION_ADDRESS>,
): Promise<TypedRequest | undefined> {
  const message = await fetchMessage(slack, channel, address);
  const asked = parseMention(slack.identity.botUserId, message?.text);
  return asked !== "help" && asked?.ok ? asked : undefined;
}

/** Whether what follows this text is in a quote or in code, where it only shows how to ask. */
function isQuoted(before: string): boolean {
  const text = decodeEntities(before);
  const line = text.slice(text.lastIndexOf("\n") + 1);
  const isOpen = (within: string, mark: string): boolean => within.split(mark).length % 2 === 0;
  return (
    /^ *>|["“„‘«]$/.test(line) ||
    /^>>>/m.test(text) ||
    isOpen(text, "```") ||
    isOpen(line.replaceAll("```", ""), "`")
  );
}
