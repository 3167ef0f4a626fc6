/**
 * Where the sentences of one group disagree, as ascending string indexes. Only vowels and
 * underscores can, so each is one whole character and holds for every sentence, cut short or not.
 */
export function differingPositions(sentences: readonly string[]): number[] {
  const longest = sentences.reduce((a, b) => (b.length > a.length ? b : a), "");
  const positions: number[] = [];
  for (let at = 0; at < longest.length; at++) {
    if (sentences.some((sentence) => at < sentence.length && sentence[at] !== longest[at])) {
      positions.push(at);
    }
  }
  return positions;
}
