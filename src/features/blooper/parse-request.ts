// What people type after /blooper or a mention: options, a link, or the lines themselves.
import { z } from "zod";
import {
  type BlooperOptions,
  OPTION_NAMES,
  type OptionRefusal,
  parseBlooperOptions,
} from "../../core/blooper/blooper-options.ts";
import { splitWords } from "../../core/options.ts";
import type { Success } from "../../core/result.ts";
import { isLink, parseSource } from "../../slack/files/file-source.ts";
import { fetchMessage } from "../../slack/files/find-files.ts";
import type { Slack } from "../../slack/identity.ts";
import { decodeEntities, withoutLinkLabels } from "../../slack/markup.ts";

export interface TypedRequest {
  readonly options: BlooperOptions;
  /** Links to what should be read. A link among pasted lines is one of the lines instead. */
  readonly links: readonly string[];
  /** One sentence, or several pasted lines. */
  readonly lines: readonly string[];
}

/** A message's text is never stored, so a job that needs it keeps this and reads it again. */
export const MENTION_ADDRESS = z.object({ message: z.string(), thread: z.string().optional() });

/** What follows the user id in `<@U…> blooper …`, `<@U…|name>: find bloopers …` or `<@U…> help`. */
const ASKS_FOR_BLOOPERS =
  /^(?:\|[^<>]*)?>[\s:,*_~`]*(?:find\s+|\/)?bloopers?(?![\p{L}\p{N}])[:,.!?*_~]*(.*)/isu;
const ASKS_FOR_HELP = /^(?:\|[^<>]*)?>[\s:,]*(?:\/?bloopers?\s+)?help[\s.!?]*$/i;
const MAX_MENTIONS = 10;
/** Below the first line, only these forms can be options. */
const STARTS_WITH_OPTION = /^(?:<?https?:|[-–—]{1,2}[a-z]|[a-z]+ ?[=:])/i;
const NAME = `(?:${OPTION_NAMES.join("|")})`;
const HOLDS_OPTION = new RegExp(`[-–—]${NAME}\\b|\\b${NAME} ?[=:]`, "i");
const PLAIN_WORD = /(?:^| )\p{L}+(?: |$)/u;
/** A mention is conversation. A line of only these words points at a file, and is no sentence. */
const SMALL_TALK = new Set(
  "please pls thanks thank you this that these it the my one here above again now latest newest file list in on of for with me us".split(
    " ",
  ),
);

export function parseRequest(text: string): Success<TypedRequest> | OptionRefusal {
  const [first = ""] = text.split(/```|\n/, 1);
  const head = parseFirstLine(first.trim());
  if (!head.ok) return head;
  const { options, words } = head;
  const links = words.filter(isSlackLink);
  const lines = links.length < words.length ? [head.line] : [];
  const startsWithLink = links.length > 0 && lines.length === 0;
  for (const line of pastedLines(text.slice(first.length))) {
    const parsed = STARTS_WITH_OPTION.test(line)
      ? parseBlooperOptions(withoutLinkLabels(line))
      : undefined;
    if (parsed?.ok && parsed.words.every(isSlackLink)) {
      Object.assign(options, parsed.options);
      links.push(...parsed.words);
      lines.push(...parsed.words);
    } else {
      lines.push(line);
    }
  }
  const linked = new Set(links);
  const texts = lines.filter((line) => !linked.has(line));
  if (texts.length > 1 && !startsWithLink) return { ok: true, options, links: [], lines };
  // A lone address elsewhere was meant as a file's, so it gets the advice on links.
  const isAddress = texts.length === 1 && /^\S+$/.test(texts[0] ?? "") && texts.every(isLink);
  return {
    ok: true,
    options,
    links: links.length === 0 && isAddress ? texts : links,
    lines: texts,
  };
}

/** The options and other words of the first line, unless it is a sentence such as "Ignore all cats". */
function parseFirstLine(
  line: string,
): Success<{ options: BlooperOptions; words: string[]; line: string }> | OptionRefusal {
  const parsed = parseBlooperOptions(withoutLinkLabels(line));
  const words = splitWords(withoutLinkLabels(line));
  const prose = words.filter((word) => !isLink(word)).join(" ");
  const isSentence = parsed.ok
    ? !isSmallTalk(parsed.words.filter((word) => !isLink(word)).join(" "))
    : PLAIN_WORD.test(prose) && !("suggestion" in parsed && parsed.suggestion && /=/.test(prose));
  const holdsOption = HOLDS_OPTION.test(prose) || OPTION_NAMES.some((name) => name === words[0]);
  if (isSentence && !holdsOption) return { ok: true, options: {}, words, line };
  return parsed.ok ? { ...parsed, line: parsed.words.join(" ") } : parsed;
}

function isSlackLink(word: string): boolean {
  const linked = parseSource([word], "");
  return linked.ok || linked.reason === "other-channel";
}

/** Whether there is a paste or a sentence to answer. */
export function hasText(lines: readonly string[]): boolean {
  return lines.length > 1 || !lines.every(isSmallTalk);
}

function isSmallTalk(line: string): boolean {
  const prose = line.toLowerCase().replace(/:[\w+-]{1,50}:/g, "");
  return (prose.match(/\p{L}+/gu) ?? []).every((word) => SMALL_TALK.has(word));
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
