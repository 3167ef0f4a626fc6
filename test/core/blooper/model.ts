import fc from "fast-check";

/** The exercise's obvious solution, against which the engine is checked. */
export function obviousBloopers(text, { length = 1, occurrences = 1 } = {}) {
  const groups = new Map();
  for (const line of text.split(/[\n\r\u0085\u2028\u2029]/)) {
    const sentence = line.replaceAll("\ufeff", "").replaceAll("\xa0", " ").trim().normalize("NFC");
    if (sentence === "") continue;
    const key = sentence.replace(/[aeiouAEIOU]/g, "_");
    groups.set(key, (groups.get(key) ?? new Set()).add(sentence));
  }
  return new Map(
    [...groups].filter(([key, group]) => [...key].length >= length && group.size >= occurrences),
  );
}

/** Few enough characters for groups to form, and one of every awkward kind. */
const PIECES = [..."aeU_bé🎡 \t\u00a0\u0301\ufeff\n\n\n\r\u2028", "\r\n"];

export const crowdedText = fc.string({
  unit: fc.constantFrom(...PIECES),
  maxLength: 120,
  size: "max",
});

export const filters = fc.record(
  { length: fc.nat(5), occurrences: fc.nat(3) },
  { requiredKeys: [] },
);
