// All the Block Kit that views may use. What is sent can be put together only from these.
import type {
  Button,
  InputBlock,
  KnownBlock,
  PlainTextElement,
  PlainTextOption,
  RichTextBlock,
  RichTextSection,
  View,
} from "@slack/types";
import { elementsOf, fallbackOf, type Text } from "./text.ts";
import { joined } from "./wording.ts";

const SEALED = Symbol("made in blocks.ts");

export interface Block {
  readonly [SEALED]: true;
  readonly json: KnownBlock;
  readonly fallback: string;
  /** What to show where this block is refused. */
  readonly instead?: Block;
}

/** Blocks in order; `false` and `undefined` leave one out. */
export type Blocks = Block | false | undefined | readonly Blocks[];

export interface Message {
  readonly [SEALED]: true;
  readonly payload: { readonly text: string; readonly blocks: KnownBlock[] };
  /** The same message with each block's `instead`, if any has one. */
  readonly plain?: Message;
}

export interface ButtonSpec {
  readonly label: string;
  /** It must differ within a block, so `:` and a number may follow the id of its handler. */
  readonly action: string;
  readonly value?: string;
  readonly style?: "primary" | "danger";
}

/** `chat.update` refuses more than 4,000 bytes of UTF-8. */
const MAX_FALLBACK_BYTES = 3_000;

export function paragraph(text: Text): Block {
  return block(richText(section(text)), text);
}

export function bullets(items: readonly Text[]): Block {
  const list = richText({ type: "rich_text_list", style: "bullet", elements: items.map(section) });
  return block(list, joined(items, "\n"));
}

export function quote(text: Text): Block {
  return block(richText({ type: "rich_text_quote", elements: elementsOf(text) }), text);
}

export function heading(text: string): Block {
  return block({ type: "header", text: plainText(text) }, text);
}

export function footnote(text: string): Block {
  return block({ type: "context", elements: [plainText(text)] }, text);
}

export const DIVIDER: Block = block({ type: "divider" }, "");

export function buttons(...specs: ButtonSpec[]): Block {
  const elements = specs.map(
    ({ label, action, ...rest }): Button => ({
      type: "button",
      text: plainText(label),
      action_id: action,
      ...rest,
    }),
  );
  return block({ type: "actions", elements }, "");
}

/** Slack asks for a new id each time that a block is drawn again. */
export function withId(id: string, one: Block): Block {
  return { ...one, json: { ...one.json, block_id: id } };
}

/** The first row is the header. Not every surface takes a table, hence `instead`. */
export function table(rows: readonly (readonly Text[])[], instead: Block): Block {
  const json: KnownBlock = {
    type: "table",
    column_settings: rows[0]?.map(() => ({ align: "center", is_wrapped: true })),
    rows: rows.map((row) => row.map((cell) => richText(section(cell)))),
  };
  return { [SEALED]: true, json, fallback: instead.fallback, instead };
}

/** A block with a lighter one to show where the message is refused. */
export function orElse(first: Block, instead: Block): Block {
  return { ...first, instead };
}

/** What every input of a modal has. Its `name` is both its block's id and its action's. */
interface Input {
  readonly name: string;
  readonly label: string;
  readonly hint: string;
}

/** A modal's drop-down. */
export function choice(spec: Input & { values: readonly string[]; chosen: string }): Block {
  const option = (value: string): PlainTextOption => ({ text: plainText(value), value });
  const options = spec.values.map(option);
  return input(spec, { type: "static_select", options, initial_option: option(spec.chosen) });
}

/** A modal's box for several lines of text. */
export function textBox({ text, ...spec }: Input & { text: string }): Block {
  return input(spec, {
    type: "plain_text_input",
    multiline: true,
    initial_value: text || undefined,
  });
}

function input({ name, label, hint }: Input, element: InputBlock["element"]): Block {
  const json: KnownBlock = {
    type: "input",
    block_id: name,
    label: plainText(label),
    hint: plainText(hint),
    element: { ...element, action_id: name },
  };
  return block(json, "");
}

export function message(...parts: Blocks[]): Message {
  const blocks = flatten(parts);
  const text = blocks.flatMap(({ fallback }) => fallback || []).join("\n");
  const payload = { text: shortened(text), blocks: blocks.map(({ json }) => json) };
  if (!blocks.some(({ instead }) => instead)) return { [SEALED]: true, payload };
  return { [SEALED]: true, payload, plain: message(blocks.map(plainOf)) };
}

/** A message of one paragraph. */
export function note(text: Text): Message {
  return message(paragraph(text));
}

/** Home is reported to drop tables without a word, so it never gets one. */
export function homeTab(...parts: Blocks[]): View {
  return { type: "home", blocks: flatten(parts).map((one) => plainOf(one).json) };
}

/** Without a `form`, it can only be read and closed. */
export function modal(
  { title, form }: { title: string; form?: { callback: string; submit: string; state: string } },
  ...parts: Blocks[]
): View {
  return {
    type: "modal",
    title: plainText(title),
    close: plainText(form ? "Cancel" : "Close"),
    blocks: flatten(parts).map(({ json }) => json),
    ...(form && {
      callback_id: form.callback,
      submit: plainText(form.submit),
      private_metadata: form.state,
    }),
  };
}

/** A message may have only one table, so any further one must be shown in its plain form. */
export function plainOf(block: Block): Block {
  return block.instead ?? block;
}

/** What these blocks use of the limits of a message or a view. */
export function measure(parts: Blocks): { blocks: number; bytes: number } {
  const blocks = flatten(parts).map(({ json }) => json);
  return { blocks: blocks.length, bytes: Buffer.byteLength(JSON.stringify(blocks)) };
}

function block(json: KnownBlock, fallback: Text): Block {
  return { [SEALED]: true, json, fallback: fallbackOf(fallback) };
}

function flatten(parts: Blocks): Block[] {
  if (!parts) return [];
  return SEALED in parts ? [parts] : parts.flatMap(flatten);
}

function richText(element: RichTextBlock["elements"][number]): RichTextBlock {
  return { type: "rich_text", elements: [element] };
}

function section(text: Text): RichTextSection {
  return { type: "rich_text_section", elements: elementsOf(text) };
}

function plainText(text: string): PlainTextElement {
  return { type: "plain_text", text, emoji: false };
}

/** Never cuts through a mention, an entity or a surrogate pair. */
function shortened(text: string): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(MAX_FALLBACK_BYTES));
  return read === text.length ? text : `${text.slice(0, read).replace(/<[^>]*$|&\w*$/, "")}…`;
}
