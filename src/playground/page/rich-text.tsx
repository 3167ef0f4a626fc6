import type { RichTextBlock, RichTextBlockElement, RichTextElement } from "@slack/types";
import type { ReactNode } from "react";
import { emoji } from "./emoji.ts";
import { Broadcast, ChannelMention, each, formatDate, Link, UserMention } from "./inline.tsx";

export function RichText({ block }: { block: RichTextBlock }): ReactNode {
  return <div className="text">{each(block.elements, container)}</div>;
}

function container(part: RichTextBlockElement): ReactNode {
  switch (part.type) {
    case "rich_text_list": {
      const items = each(part.elements, ({ elements }) => <li>{each(elements, styled)}</li>);
      return part.style === "ordered" ? <ol>{items}</ol> : <ul>{items}</ul>;
    }
    case "rich_text_quote":
      return <blockquote>{each(part.elements, styled)}</blockquote>;
    case "rich_text_preformatted":
      return <pre>{each(part.elements, styled)}</pre>;
    default:
      return <div>{each(part.elements, styled)}</div>;
  }
}

function styled(element: RichTextElement): ReactNode {
  const style: Record<string, unknown> = { ...("style" in element && element.style) };
  let node = leaf(element);
  if (style.code) node = <code>{node}</code>;
  if (style.bold) node = <b>{node}</b>;
  if (style.italic) node = <i>{node}</i>;
  if (style.underline) node = <u>{node}</u>;
  return style.strike ? <s>{node}</s> : node;
}

function leaf(element: RichTextElement): ReactNode {
  switch (element.type) {
    case "text":
      return element.text;
    case "link":
      return <Link url={element.url}>{element.text ?? element.url}</Link>;
    case "user":
      return <UserMention id={element.user_id} />;
    case "channel":
      return <ChannelMention id={element.channel_id} />;
    case "broadcast":
      return <Broadcast range={element.range} />;
    case "emoji":
      return emoji(element.name);
    case "date":
      return formatDate(element.timestamp, element.format);
    default:
      return null;
  }
}
