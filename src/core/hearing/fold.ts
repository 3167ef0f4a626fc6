const NOT_ASCII = /[^\0-\x7f]/;
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\u0640]/gu;
const APOSTROPHE = /[‘’‛ʼ´′]/g;
/** NFKC would turn these into letters and digits, and so glue them to the word before. */
const RAISED_SIGN = /[™℠¹²³⁰⁴-⁹]/g;
/** Normalizing a pile of marks takes quadratic time, and no language stacks this many. */
const PILE_OF_MARKS = /([\p{M}\uff9e\uff9f]{8})[\p{M}\uff9e\uff9f]+/gu;
/** Anything but ASCII, Latin-1's letters, curly quotes, dashes, bullets and the common emoji. */
const UNCOMMON_CHARACTER =
  /[^\0-\x7fÀ-ÖØ-ÿ“”–—•\ud83c-\ud83e\udc00-\udfff]|\ud83c[\udd00-\udeff]|\ud83e[\udf00-\udfff]/;

const VIETNAMESE_LETTER = /[ơưƠƯ\u1ea0-\u1ef9]/;
const LONGEST_VIETNAMESE_WORD = 7;
/** Up to this length a lost ring or umlaut often makes another word: får and far, schön and schon. */
const SHORT_WORD = 5;
const OWN_LETTERS = new Set("ñйїўѓќ");
const OWN_LETTERS_IN_SHORT_WORDS = new Set("åäöøıł");
const PLAIN_LETTERS: Readonly<Record<string, string>> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
  ς: "σ",
};
/** Latin, Greek and Cyrillic accents, and the optional vowel points of Hebrew and Arabic. */
const OPTIONAL_MARK = /(?=\p{M})[\u0300-\u036f\u0591-\u05c7\u064b-\u0652\u0670]/gu;

/** Gives one form to text that can be encoded in several: width, ligatures, apostrophes, invisible characters. */
export function normalize(text: string): string {
  if (!NOT_ASCII.test(text)) return text;
  const plain = text.replace(APOSTROPHE, "'");
  if (!UNCOMMON_CHARACTER.test(plain)) return plain;
  return (
    plain
      .replace(INVISIBLE, "")
      .replace(RAISED_SIGN, " ")
      .replace(PILE_OF_MARKS, "$1")
      .normalize("NFKC")
      .replaceAll("×", "x")
      // NFKC splits Thai's "am" vowel, which the word segmenter knows only whole.
      .replaceAll("\u0e4d\u0e32", "\u0e33")
  );
}

export function isVietnamese(normalized: string): boolean {
  return VIETNAMESE_LETTER.test(normalized);
}

/** Drops case and accents, but no mark that makes another letter or, in Vietnamese, another word. */
export function foldWord(word: string, vietnamese: boolean): string {
  // A first "I" may be the capital of either Turkish i, so there the two are one letter.
  const lower = (word.startsWith("ı") ? `i${word.slice(1)}` : word).toLowerCase();
  if (vietnamese && word.length <= LONGEST_VIETNAMESE_WORD) return lower;
  // Größe and GRÖSSE have to be equally long.
  const short = word.length - (lower.includes("ss") ? 1 : 0) <= SHORT_WORD;
  let folded = "";
  for (const letter of lower) {
    const kept =
      letter < "\x80" ||
      OWN_LETTERS.has(letter) ||
      (short && OWN_LETTERS_IN_SHORT_WORDS.has(letter));
    folded += kept ? letter : plainLetter(letter);
  }
  return folded;
}

/** A folded word as it would be at the start of a long one, which keeps fewer marks. */
export function asStem(folded: string): string {
  return folded.replace(/[^\0-\x7f]/g, (letter) =>
    OWN_LETTERS_IN_SHORT_WORDS.has(letter) ? plainLetter(letter) : letter,
  );
}

/** One entry for each letter of Unicode at most. */
const plainLetters = new Map(Object.entries(PLAIN_LETTERS));

export function plainLetter(letter: string): string {
  let plain = plainLetters.get(letter);
  if (plain === undefined) {
    plain = letter.normalize("NFD").replace(OPTIONAL_MARK, "").normalize("NFC");
    plainLetters.set(letter, plain);
  }
  return plain;
}
