import type { Workspace } from "./workspace.ts";

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
const LINKABLE = /https?:\/\/[^\s<>|]*[^\s<>|.,;:!?)]|(?<![\w@#])[@#][\w-]+|[&<>]/g;

/** Turns what a person typed into the text that Slack sends: escaped, with names and URLs linked. */
export function encodeTyped(workspace: Workspace, typed: string): string {
  return typed.replace(LINKABLE, (token) => {
    const name = token.slice(1);
    if (token.startsWith("@")) {
      const user = [...workspace.accounts.values()].find((account) => account.name === name);
      return user ? `<@${user.id}>` : token;
    }
    if (token.startsWith("#")) {
      const channel = [...workspace.channels.values()].find((other) => other.name === name);
      return channel ? `<#${channel.id}|${channel.kind === "channel" ? name : ""}>` : token;
    }
    return ENTITIES[token] ?? `<${token.replaceAll("&", "&amp;")}>`;
  });
}
