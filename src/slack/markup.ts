const ENTITIES: Readonly<Record<string, string>> = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };

// No pattern here rescans text: each is bounded, or can start only where a run starts.
const CODE_OR_ANGLE_TOKEN = /```[\s\S]*?```|`[^`\n]+`|<((?:[@#!]|[a-z][a-z\d+.-]*:)[^<>]*)>/gi;
const ANGLE_TOKEN =
  /<([@#][A-Z][A-Z\d]+|![a-z][\w^{}, -]*|(?:https?|mailto|tel):[^<>|]*)(?:\|([^<>]*))?>/g;
const HOST_AND_REST = /^([^\s./]+(?:\.[^\s./?#:]+)+)([/?#:]\S*)?$/;

/** Undoes the only three escapes that Slack makes, in one pass so that `&amp;lt;` stays `&lt;`. */
export function decodeEntities(text: string): string {
  if (!text.includes("&")) return text;
  return text.replace(/&(?:lt|gt|amp);/g, (entity) => ENTITIES[entity] ?? entity);
}

export function encodeEntities(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** `<https://…|my file>` loses its label, so that the link is one word. */
export function withoutLinkLabels(text: string, isMeant = (_link: string) => true): string {
  return text.replace(/<(https?:[^<>|]*)\|[^<>]*>/gi, (all, url) =>
    isMeant(url) ? `<${url}>` : all,
  );
}

/** The people whom a text mentions by their id alone. */
export function unnamedMentions(text: string): string[] {
  return [...new Set(text.match(/(?<=<@)[UW]\w{1,30}(?=\|?>)/g))];
}

/** Addresses and mentions as people see them. `names` are those of its `unnamedMentions`. */
export function asShown(text: string, names: ReadonlyMap<string, string>): string {
  return text.replace(ANGLE_TOKEN, (_, target: string, label = "") => {
    const [sign = "", id] = [target[0], target.slice(1)];
    if (sign === "@") return `@${label || (names.get(id) ?? "someone")}`;
    if (sign === "#") return `#${label || "channel"}`;
    return label || (sign === "!" ? `@${id.replace(/^subteam.*/, "group")}` : target);
  });
}

/** Whether a word is a person, a group or a channel as Slack encodes them. */
export function hasMention(text: string): boolean {
  return /(?<!\S)["“'‘]?<[@#!]/.test(text);
}

/** Returns what a person would read aloud. Code and mentions become line ends, so no phrase spans one. */
export function proseOf(slackText: string): string {
  return decodeEntities(
    slackText.replace(CODE_OR_ANGLE_TOKEN, (_, token = "") => spokenLabel(token)),
  );
}

function spokenLabel(token: string): string {
  const bar = token.indexOf("|");
  if (bar < 0 || /^[@#!]/.test(token)) return "\n";
  const label = token.slice(bar + 1);
  if (repeatsTarget(label, token.slice(0, bar))) return "\n";
  return ` ${label.replace(/`[^`]+`/g, "\n")} `;
}

/** True for `x.test/plan` and `docs.x.test`, but not for a bare name such as `socket.io`. */
function repeatsTarget(label: string, target: string): boolean {
  if (target === `mailto:${label}` || target === `tel:${label}`) return true;
  const [, host, rest = ""] = HOST_AND_REST.exec(label.toLowerCase()) ?? [];
  if (host === undefined || !target.toLowerCase().includes(host)) return false;
  return rest !== "" || host.split(".").length > 2;
}
