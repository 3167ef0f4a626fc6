import type { Phrase } from "../../core/buzz/lexicons.ts";
import { quoted } from "../../core/excerpt.ts";
import { LIMITS } from "../../core/limits.ts";
import { nearest } from "../../core/nearest.ts";
import type { Refusal } from "../../core/result.ts";
import {
  type Blocks,
  bullets,
  buttons,
  footnote,
  type Message,
  message,
  note,
  paragraph,
  quote,
} from "../../slack/blocks.ts";
import { bold, code, italic, type Text, t, user } from "../../slack/text.ts";
import { joined, listed } from "../../slack/wording.ts";
import type { Preview } from "./queries.ts";

export const BUZZ_BUTTONS = { send: "buzz_send", another: "buzz_another" } as const;

export type LexiconRefusal =
  | Refusal<"no-such-lexicon", { name: string; known: readonly string[] }>
  | Refusal<"not-author", { name: string; author: string }>
  | Refusal<"built-in", { name: string }>
  | Refusal<"turned-off" | "too-many-lexicons" | "preview-gone" | "already-sent">;

const MAX_SWITCHES = 6;

/** `others` are the lexicons that it can switch to. */
export function previewMessage(
  { id, phrases }: Preview,
  others: readonly string[],
  hint?: string,
): Message {
  const switches = others.slice(0, MAX_SWITCHES).map((name, at) => ({
    label: `Try ${name}`,
    action: `${BUZZ_BUTTONS.another}:${at}`,
    value: `${id} ${name}`,
  }));
  return message(
    phraseBlock(phrases),
    !!hint && footnote(hint),
    buttons(
      { label: "Send", action: BUZZ_BUTTONS.send, value: id, style: "primary" },
      { label: "Another", action: BUZZ_BUTTONS.another, value: id },
    ),
    buttons(...switches),
  );
}

export function phrasePost({ phrases, person }: Preview): Message {
  return message(
    phraseBlock(phrases),
    paragraph(t`${italic("sent by")} ${user(person)} ${italic("with /buzz")}`),
  );
}

export function lexiconsMessage(
  builtIns: readonly string[],
  own: readonly { name: string; author: string }[],
): Message {
  const entries = own.map(({ name, author }) => t`${code(name)} by ${user(author)}`);
  return message(
    paragraph(t`${bold("Built in:")} ${listed(builtIns.map(code))}`),
    paragraph(
      own.length > 0
        ? t`${bold("This workspace's own:")} ${joined(entries, ", ")}`
        : t`This workspace has none of its own yet. To make one: ${code("/buzz define <name> a, b | c, d")}`,
    ),
  );
}

export function definedNote(name: string, isNew: boolean): Message {
  return note(
    t`${isNew ? "Saved" : "Replaced"} the lexicon ${bold(name)}. Try it: ${code(`/buzz ${name}`)}`,
  );
}

export function lexiconRefusalNote(refusal: LexiconRefusal): Message {
  return note(explain(refusal));
}

function phraseBlock(phrases: readonly Phrase[]): Blocks {
  const lines = phrases.map(({ text, number }) => [text, number && [" ", code(number)]]);
  return lines.length > 1 ? bullets(lines) : quote(lines);
}

function explain(refusal: LexiconRefusal): Text {
  switch (refusal.reason) {
    case "no-such-lexicon": {
      const guess = nearest(refusal.name, refusal.known);
      return t`There is no lexicon called ${quoted(refusal.name)}.${guess && t` Did you mean ${code(guess)}?`} ${code("/buzz lists")} shows them all.`;
    }
    case "not-author":
      return t`${bold(refusal.name)} belongs to ${user(refusal.author)}, and only its author can change it. Define your own under another name.`;
    case "built-in":
      return t`${bold(refusal.name)} is built in, and cannot be deleted.`;
    case "turned-off":
      return t`Whoever runs Buzzbingo here has turned that lexicon off. ${code("/buzz lists")} shows the others.`;
    case "too-many-lexicons":
      return t`This workspace has reached the limit of ${LIMITS.lexiconsPerWorkspace} lexicons. Make room with ${code("/buzz delete <name>")}.`;
    case "preview-gone":
      return t`That preview has expired. Type ${code("/buzz")} for a new one.`;
    case "already-sent":
      return "That phrase has been sent already.";
  }
}
