// No pattern here rescans text: each is bounded, or can start only where a run starts.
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

/** Drops URLs, mail addresses and @handles, which nobody reads aloud. An emoji's name becomes a pause. */
export function withoutAddressesAndEmoji(text: string): string {
  const rest = MAY_HOLD_ADDRESS.test(text) ? text.replace(ADDRESS, "\n") : text;
  return rest.includes(":") ? rest.replace(EMOJI_NAME, " , ") : rest;
}
