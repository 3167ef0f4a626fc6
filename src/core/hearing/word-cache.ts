const SLOT_BITS = 14;
/** At five bits a letter, six letters fill one integer, and a key has two. */
const LETTERS_PER_HALF = 6;
const LETTERS = "abcdefghijklmnopqrstuvwxyz'";
const LETTER_CODES = Uint8Array.from(
  { length: 0x80 },
  (_, code) => LETTERS.indexOf(String.fromCharCode(code)) + 1,
);

/**
 * Remembers `compute`, in a fixed number of slots, for single characters and for words of up to
 * twelve `LETTERS`. A `Map` would hash and compare every fresh string, which is far slower.
 */
export function cacheByWord(compute: (word: string) => number): (word: string) => number {
  // Each slot is the two halves of its key, then its value.
  const slots = new Int32Array(3 << SLOT_BITS);
  const lookUp = (word: string, head: number, tail: number): number => {
    const hash = Math.imul(head ^ Math.imul(tail, 0x85ebca6b), 0x9e3779b1);
    const slot = 3 * (hash >>> (32 - SLOT_BITS));
    if (slots[slot] !== head || slots[slot + 1] !== tail) {
      slots[slot] = head;
      slots[slot + 1] = tail;
      slots[slot + 2] = compute(word);
    }
    return slots[slot + 2] ?? 0;
  };
  return (word) => {
    if (word.length === 1) return lookUp(word, -1, word.charCodeAt(0));
    if (word === "" || word.length > 2 * LETTERS_PER_HALF) return compute(word);
    let head = 0;
    let tail = 0;
    for (let at = 0; at < word.length; at++) {
      const code = word.charCodeAt(at);
      const letter = code < 0x80 ? LETTER_CODES[code] : 0;
      if (!letter) return compute(word);
      if (at < LETTERS_PER_HALF) head = (head << 5) | letter;
      else tail = (tail << 5) | letter;
    }
    return lookUp(word, head, tail);
  };
}
