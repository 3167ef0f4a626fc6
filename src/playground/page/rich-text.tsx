import type { RichTextBlock, RichTextBlockElement, RichTextElement } from "@slack/types";
import type { ReactNode } from "react";
import { ChannelMention, each, emoji, formatDate, Link, UserMention } from "./inline.tsx";

export function RichText({ block }: { block: RichTextBlock }): ReactNode {
  return <div className="text">{each(block.elements, container)}</div>;
}

function container(part: RichTextBlockElement): ReactNode {
  switch (part.type) {
    case "rich_text_list":
      return (
        <ul>
          {each(part.elements, ({ elements }) => (
            <li>{each(elements, styled)}</li>
          ))}
        </ul>
      );
    case "rich_text_quote":
      return <blockquote>{each(part.elements, styled)}</blockquote>;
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
    case "emoji":
      return emoji(element.name);
    case "date":
      return formatDate(element.timestamp);
    default:
      return null;
  }
}
