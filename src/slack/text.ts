// All text for Slack goes through here. Slack's mrkdwn cannot escape `*`, `_` or `~`, so no view uses it: every
// string becomes a literal rich-text element. Mentions, links and styles come only from here.

import type { RichTextElement } from "@slack/types";
import { encodeEntities } from "./markup.ts";

type Style = "bold" | "italic" | "strike" | "code";

/** Only this module can make one, so a view cannot add markup of its own. */
class Span {
  // A private member keeps any other object of this shape from passing as a span.
  declare private readonly brand: never;
  readonly element: RichTextElement;
  readonly fallback: string;

  constructor(element: RichTextElement, fallback: string) {
    this.element = element;
    this.fallback = fallback;
  }
}

/** A run of text. Strings are always shown as they are; `false` and `undefined` show nothing. */
export type Text = string | number | false | undefined | Span | readonly Text[];

/** Interleaves: t`Type ${code("/bingo")} to play.` */
export function t(strings: TemplateStringsArray, ...values: Text[]): Text {
  return strings.flatMap((string, index) => [string, values[index]]);
}

export const bold = (text: Text): Text => styled(text, "bold");
export const italic = (text: Text): Text => styled(text, "italic");
export const strike = (text: Text): Text => styled(text, "strike");
export const code = (text: Text): Text => styled(text, "code");

/** Only a win may say this, so that nobody can make the bot fake one. `spansOf` keeps it out of the rest. */
export const BINGO: Text = new Span(
  { type: "text", text: "Bingo!", style: { bold: true } },
  "Bingo!",
);

export function user(id: string): Text {
  return new Span({ type: "user", user_id: id }, `<@${id}>`);
}

export function channel(id: string): Text {
  return new Span({ type: "channel", channel_id: id }, `<#${id}>`);
}

/** `url` must be one that we made or that Slack gave us, never one that somebody typed. */
export function link(url: string, label: string): Text {
  return new Span({ type: "link", url, text: defuseBingo(label) }, escaped(label));
}

export function emoji(name: string): Text {
  return new Span({ type: "emoji", name }, `:${name}:`);
}

/** Each reader sees it in their own time zone. */
export function date(at: number): Text {
  const fallback = `${new Date(at).toISOString().slice(0, 16).replace("T", " ")} UTC`;
  const timestamp = Math.floor(at / 1_000);
  return new Span(
    { type: "date", timestamp, format: "{date_short} at {time}", fallback },
    fallback,
  );
}

export function elementsOf(text: Text): RichTextElement[] {
  return spansOf(text).map((span) => span.element);
}

/** For a message's top-level `text`, which notifications and screen readers use. */
export function fallbackOf(text: Text): string {
  return spansOf(text)
    .map((span) => span.fallback)
    .join("");
}

function styled(text: Text, style: Style): Text {
  return spansOf(text).map(({ element, fallback }) =>
    element.type === "text" || element.type === "link"
      ? new Span({ ...element, style: { ...element.style, [style]: true } }, fallback)
      : new Span(element, fallback),
  );
}

/** Neighbouring strings are joined, and empty ones dropped, since Slack refuses those. */
function spansOf(text: Text): Span[] {
  const parts: (string | Span)[] = [];
  const visit = (part: Text): void => {
    if (part === false || part === undefined || part === "") return;
    if (part instanceof Span) parts.push(part);
    else if (typeof part === "object") part.forEach(visit);
    else parts.push(typeof parts.at(-1) === "string" ? `${parts.pop()}${part}` : `${part}`);
  };
  visit(text);
  return parts.map((part) =>
    part instanceof Span
      ? part
      : new Span({ type: "text", text: defuseBingo(part) }, escaped(part)),
  );
}

/** A word joiner cannot be seen, and leaves "Bingo!" in people's text looking as they typed it. */
function defuseBingo(text: string): string {
  return text.replaceAll("Bingo!", "Bingo\u2060!");
}

function escaped(text: string): string {
  return encodeEntities(defuseBingo(text));
}
