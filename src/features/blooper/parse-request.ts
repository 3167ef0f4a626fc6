// What people type after /blooper or a mention: options, a link, or the lines themselves.
import { z } from "zod";
import { BLOOPER_OPTIONS, type BlooperOptions } from "../../core/blooper/blooper-options.ts";
import { type OptionRefusal, parseOptions } from "../../core/options.ts";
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
  /** An option that the text may have meant to give, as in `length: 5`. It is only text. */
  readonly misplaced?: string | undefined;
}

/** A message's text is never stored, so a job that needs it keeps this and reads it again. */
export const MENTION_ADDRESS = z.object({ message: z.string(), thread: z.string().optional() });

/** What follows the user id in `<@U…> blooper …`, `<@U…|name>: find bloopers …` or `<@U…> help`. */
const ASKS_FOR_BLOOPERS =
  /^(?:\|[^<>]*)?>[\s:,*_~`]*(?:find\s+|\/)?bloopers?(?![\p{L}\p{N}])[:,.!?*_~]*(.*)/isu;
const ASKS_FOR_HELP = /^(?:\|[^<>]*)?>[\s:,]*(?:\/?bloopers?\s+)?help[\s.!?]*$/i;
const MAX_MENTIONS = 10;
const OPTION_IN_TEXT = new RegExp(
  `(?:^|\\b(?=[a-z]{1,20}(?: ?[:=]| \\d)))(${Object.keys(BLOOPER_OPTIONS).join("|")})\\b`,
  "i",
);

export function parseRequest(text: string): Success<TypedRequest> | OptionRefusal {
  const [first = ""] = text.split(/```|\n/, 1);
  const parsed = parseOptions(withoutLinkLabels(first, isSlackLink), BLOOPER_OPTIONS, isLink);
  if (!parsed.ok) return parsed;
  const lines = pastedLines(`${parsed.text}\n${text.slice(first.length)}`);
  const wordsOf = (line = ""): string[] => withoutLinkLabels(line).match(/\S+/g) ?? [];
  const words = lines.flatMap(wordsOf);
  const pointsAtFile = lines.length === 1 || wordsOf(lines[0]).every(isSlackLink);
  // A lone address elsewhere was meant as a file's, so it gets the advice on links.
  const links = pointsAtFile ? words.filter(words.length === 1 ? isLink : isSlackLink) : [];
  const prose = words.filter((word) => !isLink(word)).join(" ");
  const misplaced = OPTION_IN_TEXT.exec(prose)?.[1]?.toLowerCase();
  return { ok: true, options: parsed.options, links, lines, misplaced };
}

function isSlackLink(word: string): boolean {
  const linked = parseSource([word], "");
  return linked.ok || linked.reason === "other-channel";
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
