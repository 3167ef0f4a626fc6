const PARTICLE =
  "은|는|이|가|을|를|의|에|에서|에게|께|한테|와|과|랑|이랑|도|만|로|으로|부터|까지|보다|처럼|마다|밖에|나|이나|라고|이라고|라는|이라는|란|이란|요|로서|으로서|로써|으로써";
const COPULA = "이다|다|입니다|입니까|이에요|예요|이야|야|인|인데|이고|이며|이죠|죠|이었다|였다";
/** The forms of "do" and "become" that make a noun a verb. */
const LIGHT_VERB = "[하한할함합해했되된될됨됩돼됐].{0,5}";
const ENDING = new RegExp(`^(?:들?(?:${PARTICLE}){0,2}|들?(?:${COPULA})|${LIGHT_VERB})$`);
const LONGEST_ENDING = 6;

export function isKorean(word: string): boolean {
  const code = word.charCodeAt(0);
  return code >= 0xac00 && code <= 0xd7a3;
}

/** The word itself, then each noun that it could be with particles attached: 시너지를 is 시너지. */
export function koreanBasesOf(word: string): string[] {
  const bases = [word];
  for (let cut = Math.max(1, word.length - LONGEST_ENDING); cut < word.length; cut++) {
    // One syllable and an ending is too often a word of its own, as 회의 is.
    if (cut === 1 && !/^.(?:[은는을를]|에서?|으로)$/.test(word)) continue;
    if (ENDING.test(word.slice(cut))) bases.push(word.slice(0, cut));
  }
  return bases;
}
