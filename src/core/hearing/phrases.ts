/** The part of a term that says what cancels it. */
export interface Wording {
  /** What a card shows. */
  readonly text: string;
  /** Other spellings that cancel the same square. */
  readonly spellings?: readonly string[];
  /**
   * Makes the term a family: any of these cancels it, and its `text` is only a name. Words in
   * square brackets are heard only as written, so `on [track]` does not hear "on tracking".
   */
  readonly phrases?: readonly string[];
}

/** Everything that cancels a term. A hit's `phrase` is an index into this. */
export function phrasesOf({ text, spellings = [], phrases }: Wording): readonly string[] {
  return phrases ?? [text, ...spellings];
}

/** A phrase as a reader should see it. */
export function displayPhrase(phrase: string): string {
  return phrase.replace(/[[\]]/g, "");
}
