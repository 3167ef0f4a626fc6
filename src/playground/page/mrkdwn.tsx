import type { ReactNode } from "react";
import { withEmoji } from "./emoji.ts";
import { ChannelMention, each, Link, UserMention } from "./inline.tsx";

const STYLED = String.raw`(?<!\w)(?:\*[^*\n]+\*|_[^_\n]+_|~[^~\n]+~)(?!\w)`;
const MARKUP = new RegExp(`(\`\`\`[^]+?\`\`\`|\`[^\`\n]+\`|<[^<>]+>|^&gt; .*\n?|${STYLED})`, "m");

/** The markup in what people type, drawn as elements and never as HTML. */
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
  if (target.startsWith("@")) return <UserMention id={target.slice(1)} />;
  if (target.startsWith("#")) return <ChannelMention id={target.slice(1)} />;
  return <Link url={target}>{label}</Link>;
}
