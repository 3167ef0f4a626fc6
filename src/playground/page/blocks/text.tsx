import type { TextObject } from "@slack/types";
import type { ReactNode } from "react";
import { withEmoji } from "./emoji.ts";
import { Mrkdwn } from "./mrkdwn.tsx";

export function Text({ of: text }: { of: TextObject }): ReactNode {
  if (text.type === "mrkdwn") return <Mrkdwn text={text.text} />;
  return text.emoji === false ? text.text : withEmoji(text.text);
}
