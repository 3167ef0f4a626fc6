import { authorIn, beyondForm, bylinesIn, type Passage, readForm } from "./form-answers.ts";
import { encodeEntities } from "./markup.ts";

/** The parts of a message that can hold words. Apps send odd shapes, so little is assumed. */
export interface MessageContent {
  readonly text?: unknown;
  readonly blocks?: unknown;
  readonly attachments?: unknown;
  readonly username?: unknown;
}

type Fields = Readonly<Record<string, unknown>>;

const PREVIEW_FIELDS = ["from_url", "original_url", "app_unfurl_url", "is_msg_unfurl", "is_share"];
const LEADING_MENTION = /^(?:[\s*_~\p{Extended_Pictographic}]|&gt;|:[\w+-]+:)*<@([UW]\w+)[|>]/u;
/** Stands for whatever is never heard, and keeps a phrase from running across it. */
const UNHEARD = "`…`";

/** What a person wrote, in Slack's markup. Their blocks repeat `text`; attachments are previews. */
export function spokenByPerson(message: MessageContent): string {
  const text = stringOf(message.text);
  if (text.trim() !== "") return text;
  return objectsOf(message.blocks)
    .filter(({ type }) => type === "rich_text")
    .map(richText)
    .join("\n");
}

/** The cells of the tables that a person has pasted, one a line. Their `text` leaves these out. */
export function pastedCells(message: MessageContent): string[] {
  return [message, ...ownAttachments(message)]
    .flatMap(({ blocks }) => objectsOf(blocks))
    .filter(({ type }) => type === "table")
    .flatMap(blockPassages)
    .map(({ text }) => text);
}

/** Whether it has more than typed text, such as an app's sections or fields. */
export function hasLayout(message: MessageContent): boolean {
  const blocks = objectsOf(message.blocks);
  return ownAttachments(message).length > 0 || blocks.some(({ type }) => type !== "rich_text");
}

/** What an app's post says apart from its titles and questions, and whose words it says they are. */
export function spokenByApp(message: MessageContent): {
  text: string;
  /** The users whom its heading, a byline or a leading mention gives as its author, likeliest first. */
  authors: string[];
  /** The name that it is signed with, which may also be the app's own. */
  name: string;
} {
  const text = stringOf(message.text);
  const blocks = objectsOf(message.blocks).flatMap(blockPassages);
  const attachments = ownAttachments(message).flatMap(attachmentPassages);
  // One line above questions and their answers is a heading, however it is worded.
  const isHeading =
    !text.includes("\n") &&
    attachments.some(({ role }) => role === "title") &&
    attachments.some(({ role }) => role === "answer");
  // Slack shows `text` only where there are no blocks; otherwise it is a fallback.
  const shown = [
    ...(blocks.length > 0 ? blocks : passage(isHeading ? "title" : "unknown", text)),
    ...attachments,
  ];
  const form = readForm(shown);
  const lines =
    blocks.length > 0
      ? [beyondForm(text, form), ...form.answers]
      : form.answers.filter((answer) => answer !== text || !form.titles.includes(text));
  // A mention that opens an answer names a colleague, not the speaker.
  const afterTitles = shown.find(({ role }) => role !== "title");
  const starts = [text, shown[0]?.text, afterTitles?.role === "unknown" ? afterTitles.text : ""];
  const author = starts.map((start) => authorIn(start ?? "")).find(Boolean);
  const mentions = [author, ...bylinesIn(shown), ...starts].map(
    (lead) => LEADING_MENTION.exec(lead ?? "")?.[1],
  );
  const signature = ownAttachments(message)[0]?.author_name ?? message.username;
  return {
    text: lines.filter((line) => line !== "").join("\n"),
    authors: [...new Set(mentions)].filter((user) => user !== undefined),
    name: author && !mentions[0] ? author : stringOf(signature),
  };
}

function ownAttachments({ attachments }: MessageContent): Fields[] {
  return objectsOf(attachments).filter((one) => !PREVIEW_FIELDS.some((field) => one[field]));
}

function attachmentPassages(attachment: Fields): Passage[] {
  const passages = [
    ...passage("unknown", stringOf(attachment.pretext)),
    ...titled(attachment.title, attachment.text),
    ...objectsOf(attachment.fields).flatMap(({ title, value }) => titled(title, value)),
    ...objectsOf(attachment.blocks).flatMap(blockPassages),
  ];
  if (passages.some(({ role }) => role !== "title")) return passages;
  const fallback = beyondForm(stringOf(attachment.fallback), readForm(passages));
  return [...passages, ...passage("answer", fallback)];
}

function titled(title: unknown, body: unknown): Passage[] {
  const heading = passage("title", stringOf(title));
  return [...heading, ...passage(heading.length > 0 ? "answer" : "unknown", stringOf(body))];
}

function blockPassages(block: Fields): Passage[] {
  switch (block.type) {
    case "header":
      return passage("title", textObject(block.text));
    case "section":
      return [block.text, ...objectsOf(block.fields)].flatMap(textPassage);
    case "context":
      return objectsOf(block.elements).flatMap(textPassage);
    case "rich_text":
      return passage("unknown", richText(block));
    case "markdown":
      return passage("unknown", fromMarkdown(stringOf(block.text)));
    case "table":
      return arrayOf(block.rows).flatMap((row, at) =>
        objectsOf(row).flatMap((cell) =>
          passage(at === 0 ? "title" : "answer", richText(cell) || literal(cell.text)),
        ),
      );
    default:
      return [];
  }
}

function textPassage(value: unknown): Passage[] {
  return passage("unknown", textObject(value));
}

function textObject(value: unknown): string {
  return stringOf(isObject(value) ? value.text : value);
}

function fromMarkdown(markdown: string): string {
  return markdown
    .replace(
      /(!?)\[([^[\]\n]*)\]\(([^()\s]*)\)/g,
      (_, image: string, label: string, url: string) => (image ? UNHEARD : link(url, label)),
    )
    .replace(/\*\*|__/g, "*")
    .replace(/^#{1,6} (.*)/gm, (_, heading: string) => `*${heading.replaceAll("*", "")}*`);
}

function richText(block: Fields): string {
  return objectsOf(block.elements)
    .flatMap((part) => (part.type === "rich_text_list" ? objectsOf(part.elements) : [part]))
    .map(({ type, elements }) =>
      type === "rich_text_preformatted" ? UNHEARD : objectsOf(elements).map(richLeaf).join(""),
    )
    .join("\n");
}

function richLeaf(leaf: Fields): string {
  const style = isObject(leaf.style) ? leaf.style : {};
  if (style.code) return UNHEARD;
  switch (leaf.type) {
    case "text":
      return style.bold ? literal(leaf.text).replace(/.+/g, "*$&*") : literal(leaf.text);
    case "link":
      return link(literal(leaf.url), literal(leaf.text));
    case "user":
      return `<@${literal(leaf.user_id)}>`;
    case "emoji":
      return ":emoji:";
    default:
      return UNHEARD;
  }
}

function link(url: string, label: string): string {
  const target = url.replaceAll("|", "%7C");
  return `<${/^[a-z]+:/i.test(target) ? target : `https://${target}`}|${label}>`;
}

/** Text that Slack shows as it is, written so that none of it reads as markup. */
function literal(value: unknown): string {
  return encodeEntities(stringOf(value)).replaceAll("`", "'");
}

function passage(role: Passage["role"], text: string): Passage[] {
  return text.trim() === "" ? [] : [{ role, text }];
}

function stringOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}

function arrayOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function objectsOf(value: unknown): Fields[] {
  return arrayOf(value).filter(isObject);
}

function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}
