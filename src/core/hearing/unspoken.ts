// No pattern here rescans text: each is bounded, or can start only where a run starts.
const EMOJI_NAME = /(?!(?<=\d):\d+:):[\p{L}\p{N}_+'-]{1,100}:/gu;
const ADDRESS_SIGN = /[@/]|www\./i;
const ADDRESS = new RegExp(
  [
    /(?<![a-zA-Z])(?:[a-zA-Z]+\d?:\/\/|(?:www|WWW)\.)\S+/,
    // Any ending before a slash makes a host, but "Node.js/React" names two tools.
    /(?<![\w.-])[\w.-]*\w\.(?!js\/)[a-z]{2,}(?::\d+)?\/\S*/,
    /(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w.-]+(?::\w+\/\S*)?|:[~/]\S*)/,
    /(?<!\w)@[a-zA-Z][\w.-]*/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "g",
);

/** Drops URLs, mail addresses and @handles, which nobody reads aloud. An emoji's name becomes a pause. */
export function withoutAddressesAndEmoji(text: string): string {
  const rest = ADDRESS_SIGN.test(text) ? text.replace(ADDRESS, "\n") : text;
  return rest.includes(":") ? rest.replace(EMOJI_NAME, " , ") : rest;
}

/** The limits keep the patterns below from taking quadratic time. A download may be `plan (1).pdf`. */
const RUN = /[\w\p{sc=Latin}.~:\\/#?=&%$-]{3,200}(?: ?\(\d{1,3}\)\.\w{1,10})?/gu;
const ENDINGS = `
  bat c cfg cjs conf cpp cs css csv dart dll dmg doc docx env exe gif go gradle gz h html ini ipynb
  jar java jpeg jpg js json jsx key kt lock log lua md mjs mov mp3 mp4 pdf php png ppt pptx proto
  ps1 py rb rs scala scss sh sql svg swift tar tf tgz toml ts tsv tsx txt vue xls xlsx xml yaml yml
  drawio heic odp ods odt parquet rtf sqlite wav webm webp zip
  ai app cloud co com dev edu example gov internal io local net org test uk
`;
const NAME = new RegExp(
  [
    // An absolute path, or a slash command.
    /^(?:~|\.\.?|[A-Za-z]:|\$[A-Z_]{2,}|\.[a-z]{4,})?\/[\w.]/,
    // Prose has slashes too ("design/build"), so a relative path needs another sign.
    /^(?:src|lib|bin|dist|docs|packages|origin|feat|feature|bugfix)\/.*[/_-]|^src\/|[\w%]\\\w|\/.*(?:\/$|_\w|#\d)|\/v\d+\//,
    /^localhost\b|^\d+(?:\.\d+){3}\/|[a-z]:\d{4,5}\b|:\d{2,5}\/[a-z]|^[a-z\d-]{2,}(?:\.[a-z\d-]{2,}){2}/,
    // Only these count in capitals, because a missing space gives "done.OK" too.
    /[\w)]\.(?:CSV|DOCX?|GIF|HEIC|JPE?G|JSON|MOV|MP[34]|PDF|PNG|PPTX?|TXT|XLSX?|ZIP)$/,
    new RegExp(`[\\w)]\\.(?:${ENDINGS.trim().replace(/\s+/g, "|")})(?:$|[:?#]|/[^A-Z])`),
  ]
    .map((pattern) => pattern.source)
    .join("|"),
);

/** Gives the characters of each path, file name and host a number of their own, and others 0. */
export function markNames(text: string): Uint32Array {
  const marks = new Uint32Array(text.length);
  for (const { 0: run, index } of text.matchAll(RUN)) {
    if (!/[./\\:]./.test(run)) continue;
    const name = run.replace(/[.:?_~]+$/, "");
    if (NAME.test(name)) marks.fill(index + 1, index, index + name.length);
  }
  return marks;
}
