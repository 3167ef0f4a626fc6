// Just enough English for the words of the built-in lexicons: check a new word's forms here.

/** Past tense and, where it differs, past participle. */
const IRREGULAR_VERBS: Readonly<Record<string, readonly [string, string?]>> = {
  babysit: ["babysat"],
  bend: ["bent"],
  break: ["broke", "broken"],
  bring: ["brought"],
  build: ["built"],
  dig: ["dug"],
  draw: ["drew", "drawn"],
  drink: ["drank", "drunk"],
  eat: ["ate", "eaten"],
  feed: ["fed"],
  forget: ["forgot", "forgotten"],
  freeze: ["froze", "frozen"],
  get: ["got", "gotten"],
  give: ["gave", "given"],
  go: ["went", "gone"],
  greenlight: ["greenlit"],
  grow: ["grew", "grown"],
  hang: ["hung"],
  keep: ["kept"],
  make: ["made"],
  pay: ["paid"],
  put: ["put"],
  read: ["read"],
  rebuild: ["rebuilt"],
  rerun: ["reran", "rerun"],
  reset: ["reset"],
  rethink: ["rethought"],
  rewrite: ["rewrote", "rewritten"],
  run: ["ran", "run"],
  send: ["sent"],
  sing: ["sang", "sung"],
  speak: ["spoke", "spoken"],
  spin: ["spun"],
  take: ["took", "taken"],
  think: ["thought"],
  throw: ["threw", "thrown"],
  upsell: ["upsold"],
  win: ["won"],
  write: ["wrote", "written"],
};

/** Longer verbs that double their last letter, as all of one short syllable do. */
const DOUBLING_VERBS =
  /^(?:babysit|bikeshed|bootstrap|debug|forget|reformat|rerun|reset|roadmap|sunset|unpin|unplug|workshop)$/;
const ONE_SHORT_SYLLABLE = /(?:^|-)[^aeiou-]*[aeiou][^aeiouwxy-]$/;
/** Any other run of capitals is spelled out. */
const SPOKEN_AS_A_WORD = /^(?:README|REST|SWOT)\b/;

export const INFLECTIONS: Readonly<Record<string, (phrase: string) => string>> = {
  plural: (noun) => noun.replace(/\S+(?= of )|\S+$/, withS),
  s: (verb) => verb.replace(/\S+/, withS),
  ing: (verb) => verb.replace(/\S+/, withIng),
  past: (verb) => verb.replace(/\S+/, past),
  done: (verb) => verb.replace(/\S+/, (word) => IRREGULAR_VERBS[word]?.[1] ?? past(word)),
};

function withS(word: string): string {
  if (word.endsWith("sis")) return `${word.slice(0, -2)}es`;
  if (/(?:[sxz]|[cs]h|^go)$/.test(word)) return `${word}es`;
  return /[^aeiou]y$/.test(word) ? `${word.slice(0, -1)}ies` : `${word}s`;
}

function withIng(verb: string): string {
  return /[^e]e$/.test(verb) ? `${verb.slice(0, -1)}ing` : `${beforeVowel(verb)}ing`;
}

function past(verb: string): string {
  const irregular = IRREGULAR_VERBS[verb];
  if (irregular) return irregular[0];
  if (/[^aeiou]y$/.test(verb)) return `${verb.slice(0, -1)}ied`;
  return verb.endsWith("e") ? `${verb}d` : `${beforeVowel(verb)}ed`;
}

function beforeVowel(verb: string): string {
  if (verb.endsWith("ic")) return `${verb}k`;
  return ONE_SHORT_SYLLABLE.test(verb) || DOUBLING_VERBS.test(verb) ? verb + verb.at(-1) : verb;
}

/** "a" or "an", by the sound that `phrase` starts with: a unicorn, an hour, an MVP, a SWOT. */
export function articleFor(phrase: string): "a" | "an" {
  if (SPOKEN_AS_A_WORD.test(phrase)) return "a";
  if (/^[A-Z](?![a-z])/.test(phrase)) return /^[AEFHILMNORSX]/.test(phrase) ? "an" : "a";
  if (/^(?:uni(?![mn]|de)|u[bst][aeiou]|unanim|eu|one\b|once\b)/i.test(phrase)) return "a";
  return /^(?:[aeiou]|hour|honest|honor|heir)/i.test(phrase) ? "an" : "a";
}
