import type { ReactNode } from "react";
import { ChannelMention, each, emoji, Link, UserMention } from "./inline.tsx";

const STYLED = String.raw`(?<!\w)(?:\*[^*\n]+\*|_[^_\n]+_|~[^~\n]+~)(?!\w)`;
const MARKUP = new RegExp(`(\`\`\`[^]+?\`\`\`|\`[^\`\n]+\`|<[^<>]+>|^&gt; .*\n?|${STYLED})`, "m");
const TAGS: Record<string, "b" | "i" | "s"> = { "*": "b", _: "i", "~": "s" };

/** The markup in what people type, drawn as elements and never as HTML. */
export function Mrkdwn({ text }: { text: string }): ReactNode {
  return each(text.split(MARKUP), (part, index) =>
    index % 2 ? markup(part) : decode(part).replace(/:(\w+):/g, (_, name) => emoji(name)),
  );
}

export function decode(text: string): string {
  return text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
}

function markup(part: string): ReactNode {
  const inner = part.slice(1, -1);
  if (part.startsWith("```")) return <pre>{decode(part.slice(3, -3))}</pre>;
  if (part.startsWith("`")) return <code>{decode(inner)}</code>;
  if (part.startsWith("<")) return reference(inner);
  const Tag = TAGS[part.charAt(0)] ?? "blockquote";
  return (
    <Tag>
      <Mrkdwn text={Tag === "blockquote" ? part.slice("&gt; ".length) : inner} />
    </Tag>
  );
}

function reference(token: string): ReactNode {
  const [target = "", label = target] = decode(token).split("|");
  if (target.startsWith("@")) return <UserMention id={target.slice(1)} />;
  if (target.startsWith("#")) return <ChannelMention id={target.slice(1)} />;
  return <Link url={target}>{label}</Link>;
}
