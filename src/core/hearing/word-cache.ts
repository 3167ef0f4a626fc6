const SLOT_BITS = 14;
/** At five bits a letter, six letters fill one integer, and a key has two. */
const LETTERS_PER_HALF = 6;

/**
 * Remembers `compute` for recent words of up to twelve letters from a to z, in a fixed number of
 * slots. A `Map` would hash and compare every fresh string, which is most of the cost of hearing.
 */
export function cacheByWord(compute: (word: string) => number): (word: string) => number {
  // Each slot is the two halves of its key, then its value.
  const slots = new Int32Array(3 << SLOT_BITS);
  return (word) => {
    if (word === "" || word.length > 2 * LETTERS_PER_HALF) return compute(word);
    let head = 0;
    let tail = 0;
    for (let at = 0; at < word.length; at++) {
      const letter = word.charCodeAt(at) - 0x60;
      if (letter < 1 || letter > 26) return compute(word);
      if (at < LETTERS_PER_HALF) head = (head << 5) | letter;
      else tail = (tail << 5) | letter;
    }
    const hash = Math.imul(head ^ Math.imul(tail, 0x85ebca6b), 0x9e3779b1);
    const slot = 3 * (hash >>> (32 - SLOT_BITS));
    if (slots[slot] !== head || slots[slot + 1] !== tail) {
      slots[slot] = head;
      slots[slot + 1] = tail;
      slots[slot + 2] = compute(word);
    }
    return slots[slot + 2] ?? 0;
  };
}
