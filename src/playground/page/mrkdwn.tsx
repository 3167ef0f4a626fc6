import type { TextObject } from "@slack/types";
import type { ReactNode } from "react";
import { withEmoji } from "./emoji.ts";
import { Broadcast, ChannelMention, each, formatDate, Link, UserMention } from "./inline.tsx";

export function Text({ of: text }: { of: TextObject }): ReactNode {
  if (text.type === "mrkdwn") return <Mrkdwn text={text.text} />;
  return text.emoji === false ? text.text : withEmoji(text.text);
}

const STYLED = String.raw`(?<!\w)(?:\*[^*\n]+\*|_[^_\n]+_|~[^~\n]+~)(?!\w)`;
const MARKUP = new RegExp(`(\`\`\`[^]+?\`\`\`|\`[^\`\n]+\`|<[^<>]+>|^&gt; .*\n?|${STYLED})`, "m");

/** Slack's markup, drawn as elements and never as HTML. */
export function Mrkdwn({ text }: { text: string }): ReactNode {
  return each(text.split(MARKUP), (part, index) =>
    index % 2 ? markup(part) : withEmoji(decode(part)),
  );
}

export function decode(text: string): string {
  return text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
}

function markup(part: string): ReactNode {
  const inner = part.slice(1, -1);
  if (part.startsWith("```")) return <pre>{decode(part.slice(3, -3))}</pre>;
  switch (part[0]) {
    case "`":
      return <code>{decode(inner)}</code>;
    case "*":
      return (
        <b>
          <Mrkdwn text={inner} />
        </b>
      );
    case "_":
      return (
        <i>
          <Mrkdwn text={inner} />
        </i>
      );
    case "~":
      return (
        <s>
          <Mrkdwn text={inner} />
        </s>
      );
    case "<":
      return reference(inner);
    default:
      return (
        <blockquote>
          <Mrkdwn text={part.slice("&gt; ".length)} />
        </blockquote>
      );
  }
}

function reference(token: string): ReactNode {
  const [target = "", label = target] = decode(token).split("|");
  const [name = "", seconds, format = ""] = target.slice(1).split("^");
  if (target.startsWith("@")) return <UserMention id={name} />;
  if (target.startsWith("#")) return <ChannelMention id={name} />;
  if (!target.startsWith("!")) return <Link url={target}>{label}</Link>;
  return name === "date" ? formatDate(Number(seconds), format) : <Broadcast range={name} />;
}
