/** Just enough English for the words of the built-in lexicons. */

/** Past tense and, where it differs, past participle. */
const IRREGULAR_VERBS: Readonly<Record<string, readonly [string, string?]>> = {
  break: ["broke", "broken"],
  bring: ["brought"],
  build: ["built"],
  buy: ["bought"],
  cut: ["cut"],
  dig: ["dug"],
  draw: ["drew", "drawn"],
  drink: ["drank", "drunk"],
  drive: ["drove", "driven"],
  eat: ["ate", "eaten"],
  feed: ["fed"],
  find: ["found"],
  freeze: ["froze", "frozen"],
  get: ["got", "gotten"],
  give: ["gave", "given"],
  go: ["went", "gone"],
  grow: ["grew", "grown"],
  hide: ["hid", "hidden"],
  hold: ["held"],
  keep: ["kept"],
  make: ["made"],
  put: ["put"],
  read: ["read"],
  rebuild: ["rebuilt"],
  rerun: ["reran", "rerun"],
  reset: ["reset"],
  rethink: ["rethought"],
  rewrite: ["rewrote", "rewritten"],
  run: ["ran", "run"],
  sell: ["sold"],
  send: ["sent"],
  set: ["set"],
  spin: ["spun"],
  split: ["split"],
  take: ["took", "taken"],
  teach: ["taught"],
  throw: ["threw", "thrown"],
  win: ["won"],
  write: ["wrote", "written"],
};

/** Longer verbs that double their last letter, as all of one short syllable do. */
const DOUBLING_VERBS = /^(?:bootstrap|commit|debug|reformat|rerun|reset|roadmap|unpin|workshop)$/;
const ONE_SHORT_SYLLABLE = /(?:^|-)[^aeiou-]*[aeiou][^aeiouwxy-]$/;

export const INFLECTIONS: Readonly<Record<string, (phrase: string) => string>> = {
  plural: (noun) => noun.replace(/\S+(?= of )|\S+$/, withS),
  s: (verb) => verb.replace(/\S+/, withS),
  ing: (verb) => verb.replace(/\S+/, withIng),
  past: (verb) => verb.replace(/\S+/, past),
  done: (verb) => verb.replace(/\S+/, (word) => IRREGULAR_VERBS[word]?.[1] ?? past(word)),
};

function withS(word: string): string {
  if (/(?:[sxz]|[cs]h|^go)$/.test(word)) return `${word}es`;
  return /[^aeiou]y$/.test(word) ? `${word.slice(0, -1)}ies` : `${word}s`;
}

function withIng(verb: string): string {
  return /[^e]e$/.test(verb) ? `${verb.slice(0, -1)}ing` : `${doubled(verb)}ing`;
}

function past(verb: string): string {
  const irregular = IRREGULAR_VERBS[verb];
  if (irregular) return irregular[0];
  if (/[^aeiou]y$/.test(verb)) return `${verb.slice(0, -1)}ied`;
  return verb.endsWith("e") ? `${verb}d` : `${doubled(verb)}ed`;
}

function doubled(verb: string): string {
  return ONE_SHORT_SYLLABLE.test(verb) || DOUBLING_VERBS.test(verb) ? verb + verb.at(-1) : verb;
}

/** "a" or "an", by the sound that `phrase` starts with: a unicorn, an hour, an MVP, a SWOT. */
export function articleFor(phrase: string): "a" | "an" {
  if (/^(?:SWOT|README|REST|SaaS)/.test(phrase)) return "a";
  if (/^[A-Z](?![a-z])/.test(phrase)) return /^[AEFHILMNORSX]/.test(phrase) ? "an" : "a";
  if (/^(?:uni(?![mn]|de)|u[bst][aeiou]|unanim|eu|one\b|once\b)/i.test(phrase)) return "a";
  return /^(?:[aeiou8]|hour|honest|honor|heir|1[18]\b|npm)/i.test(phrase) ? "an" : "a";
}
