const ENTITIES: Readonly<Record<string, string>> = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };

// No pattern here rescans text: each is bounded, or can start only where a run starts.
const CODE_OR_ANGLE_TOKEN = /```[\s\S]*?```|`[^`\n]+`|<((?:[@#!]|[a-z][a-z\d+.-]*:)[^<>]*)>/gi;
const EMOJI_NAME = /(?!(?<=\d):\d+:):[\p{L}\p{N}_+'-]{1,100}:/gu;
const MAY_HOLD_ADDRESS = /[@/]|www\./i;
const ADDRESS = new RegExp(
  [
    /(?<![a-zA-Z])(?:[a-zA-Z]+:\/\/|(?:www|WWW)\.)\S+/,
    /(?<![\w.-])[\w.-]+\.(?:com|org|net|edu|gov|io|co|ai|app|dev|me|ly|uk|de|test)(?::\d+)?\/\S*/,
    /(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]+/,
    /(?<!\w)@[a-zA-Z][\w.-]*/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "g",
);
const HOST_AND_REST = /^([^\s./]+(?:\.[^\s./?#:]+)+)([/?#:]\S*)?$/;

/** Undoes the only three escapes that Slack makes, in one pass so that `&amp;lt;` stays `&lt;`. */
export function decodeEntities(text: string): string {
  if (!text.includes("&")) return text;
  return text.replace(/&(?:lt|gt|amp);/g, (entity) => ENTITIES[entity] ?? entity);
}

/** What a reader would read out. A line end stands for each omission, so no phrase spans one. */
export function proseOf(slackText: string): string {
  let prose = "";
  let end = 0;
  // A loop, because `replace` with a function is several times slower.
  for (
    let found = CODE_OR_ANGLE_TOKEN.exec(slackText);
    found;
    found = CODE_OR_ANGLE_TOKEN.exec(slackText)
  ) {
    prose += slackText.slice(end, found.index) + spokenLabel(found[1] ?? "");
    end = CODE_OR_ANGLE_TOKEN.lastIndex;
  }
  return withoutAddressesAndEmoji(decodeEntities(prose + slackText.slice(end)));
}

/** Drops URLs, mail addresses and @handles that Slack left unlinked. An emoji is only a pause. */
export function withoutAddressesAndEmoji(text: string): string {
  const rest = MAY_HOLD_ADDRESS.test(text) ? text.replace(ADDRESS, "\n") : text;
  return rest.includes(":") ? rest.replace(EMOJI_NAME, " , ") : rest;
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
