const TO_TWENTY = `zero one two three four five six seven eight nine ten eleven twelve thirteen
  fourteen fifteen sixteen seventeen eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred".split(" ");

const DIGITS = new Map<string, string>([
  ...TO_TWENTY.map((word, at) => [word, `${at}`] as const),
  ...TENS.map((word, at) => [word, `${20 + 10 * at}`] as const),
]);
const WORDS = new Map([...DIGITS].map(([word, digits]) => [digits, word]));

/** The other way to write a number or a percent sign, if there is one. */
export function otherNumberOf(word: string, inPhrase: boolean): string | undefined {
  if (word === "%" || word === "percent") return word === "%" ? "percent" : "%";
  if (/^\d{1,3}(?:,\d{3})+$/.test(word)) return word.replaceAll(",", "");
  if (/^[1-9]\d{3,11}$/.test(word)) return word.replace(/\B(?=(?:\d{3})+$)/g, ",");
  // Alone, `one` would hear the first item of every numbered list.
  return inPhrase ? (DIGITS.get(word) ?? WORDS.get(word)) : undefined;
}

/** Whether two words are parts of one number, as in "forty-two". "One hundred" is still a hundred. */
export function isOneNumber(head: string, tail: string): boolean {
  if (tail === "hundred") return head !== "one" && DIGITS.has(head);
  return TENS.includes(head) && Number(DIGITS.get(tail)) < 10;
}
