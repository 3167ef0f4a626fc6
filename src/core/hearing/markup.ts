const ENTITIES: Readonly<Record<string, string>> = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };

/** Undoes the only three escapes that Slack makes, in one pass so that `&amp;lt;` stays `&lt;`. */
export function decodeEntities(text: string): string {
  return text.replace(/&(?:lt|gt|amp);/g, (entity) => ENTITIES[entity] ?? entity);
}

export function proseOf(slackText: string): string {
  return decodeEntities(slackText.replace(/```[^`]*```|`[^`\n]+`|<[^<>]*>|:[a-z_]+:/g, "\n"));
}
