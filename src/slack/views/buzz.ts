import type { LexiconRefusal, Preview } from "../../app/buzz.ts";
import type { Phrase } from "../../core/buzz/lexicons.ts";
import { BUILT_IN_NAMES } from "../../core/buzz/names.ts";
import { LIMITS } from "../../core/limits.ts";
import { nearest } from "../../core/nearest.ts";
import { ACTIONS } from "./actions.ts";
import {
  type Blocks,
  bullets,
  buttons,
  type Message,
  message,
  note,
  paragraph,
  quote,
} from "./blocks.ts";
import { bold, code, italic, type Text, t, user } from "./text.ts";
import { joined, listed, quoted } from "./wording.ts";

export function previewMessage({ id, phrases }: Preview): Message {
  return message(
    phraseBlock(phrases),
    buttons(
      { label: "Send", action: ACTIONS.send, value: id, style: "primary" },
      { label: "Another", action: ACTIONS.another, value: id },
    ),
  );
}

export function phrasePost({ phrases }: Preview, sender: string): Message {
  return message(
    phraseBlock(phrases),
    paragraph(t`${italic("sent by")} ${user(sender)} ${italic("with /buzz")}`),
  );
}

export function lexiconsMessage(own: readonly { name: string; author: string }[]): Message {
  const entries = own.map(({ name, author }) => t`${code(name)} by ${user(author)}`);
  return message(
    paragraph(t`${bold("Built in:")} ${listed(BUILT_IN_NAMES.map(code))}`),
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
    case "too-many-lexicons":
      return t`This workspace has reached the limit of ${LIMITS.lexiconsPerWorkspace} lexicons. Make room with ${code("/buzz delete <name>")}.`;
    case "preview-gone":
      return t`That preview has expired. Type ${code("/buzz")} for a new one.`;
    case "already-sent":
      return "That phrase has been sent already.";
  }
}
