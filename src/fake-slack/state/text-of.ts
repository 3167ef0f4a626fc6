import type { Json } from "./model.ts";

const INLINE = new Set(["rich_text_section", "rich_text_quote"]);
const PARTS = ["title", "label", "text", "elements", "element", "blocks"];

/**
 * What a person reads in a message, a view or any part of one. Mentions come as `<@U…>`, emoji as
 * `:name:`, and a table as one line a row. A message with blocks does not show its `text`.
 */
export function textOf(shown: unknown): string {
  if (typeof shown === "string") return shown;
  if (Array.isArray(shown)) return shown.map(textOf).filter(Boolean).join("\n");
  if (typeof shown !== "object" || shown === null) return "";
  const node = shown as Json;
  switch (node.type) {
    case "message":
      return textOf(node.blocks) || textOf(node.text);
    case "user":
      return `<@${node.user_id}>`;
    case "channel":
      return `<#${node.channel_id}>`;
    case "emoji":
      return `:${node.name}:`;
    case "link":
      return textOf(node.text ?? node.url);
    case "date":
      return textOf(node.fallback ?? node.format);
    case "table":
      return textOf((node.rows as unknown[][]).map((row) => row.map(textOf).join(" | ")));
    default:
      if (INLINE.has(String(node.type))) return (node.elements as unknown[]).map(textOf).join("");
      return textOf(PARTS.map((part) => node[part]));
  }
}
