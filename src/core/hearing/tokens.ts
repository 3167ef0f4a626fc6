import { after, Char, charAt, isAlphanumeric, isLetter } from "./characters.ts";
import { ABBREVIATIONS } from "./english/word-sets.ts";
import { foldWord, isVietnamese } from "./fold.ts";

/** What stands between a token and the one before: nothing, a hyphen, a space, or a pause such as a comma. */
type Gap = "none" | "hyphen" | "space" | "pause";

export interface Token {
  /** A script without spaces gives a `character` token for each letter with its marks. */
  readonly kind: "word" | "character" | "symbol" | "stop";
  /** Without case and accents. */
  readonly text: string;
  /** Where it starts in the text. */
  readonly start: number;
  readonly gap: Gap;
  /** Starts with two capitals, as `IT` and `KPIs` do. */
  readonly capitals: boolean;
}

const INITIALS = /[a-z](?:\.[a-z]){1,7}(?![a-z\d]|\.[a-z\d])/iy;
const LANGUAGE_SIGN = /\+\+|[+#](?![a-z])/iy;

/** Splits normalized prose, or a term, in one pass. */
export function tokenize(text: string, vietnamese: boolean = isVietnamese(text)): Token[] {
  return new Scanner(text, vietnamese).scan();
}

class Scanner {
  private readonly text: string;
  private readonly vietnamese: boolean;
  private readonly tokens: Token[] = [];
  private index = 0;
  private gap: Gap = "space";

  constructor(text: string, vietnamese: boolean) {
    this.text = text;
    this.vietnamese = vietnamese;
  }

  scan(): Token[] {
    while (this.index < this.text.length) {
      if (this.readPlainWord()) continue;
      const char = charAt(this.text, this.index);
      if (isAlphanumeric(char)) this.readWord();
      else if (char === Char.Hangul) this.readRun("word", Char.Hangul);
      else if (char === Char.Unspaced) this.readRun("character", Char.Mark);
      else if (char === Char.Symbol) this.readSymbol();
      else if (char === Char.Stop) this.readStop();
      else this.readGap(char);
    }
    return this.tokens;
  }

  /** The shortcut for most of any chat: a to z, then a space or a comma. */
  private readPlainWord(): boolean {
    const { text, index: start } = this;
    for (let end = start; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (code >= 0x61 && code <= 0x7a) continue;
      if ((code !== 0x20 && code !== 0x2c) || end === start) break;
      this.emit("word", text.slice(start, end), end + 1);
      this.gap = code === 0x20 ? "space" : "pause";
      return true;
    }
    return false;
  }

  private emit(kind: Token["kind"], text: string, end: number, capitals = false): void {
    this.tokens.push({ kind, text, start: this.index, gap: this.gap, capitals });
    this.gap = "none";
    this.index = end;
  }

  private readGap(char: Char): void {
    if (char === Char.Pause) this.gap = "pause";
    // A hyphen next to a space or another hyphen is a dash.
    else if (char === Char.Hyphen) this.gap = this.gap === "none" ? "hyphen" : "pause";
    else if (char === Char.Space && this.gap === "none") this.gap = "space";
    else if (char === Char.Space && this.gap === "hyphen") this.gap = "pause";
    this.index = after(this.text, this.index);
  }

  private readRun(kind: Token["kind"], follower: Char): void {
    let end = after(this.text, this.index);
    while (charAt(this.text, end) === follower) end = after(this.text, end);
    this.emit(kind, this.text.slice(this.index, end), end);
  }

  private readSymbol(): void {
    const { text, index } = this;
    const symbol = text.slice(index, text.startsWith("++", index) ? index + 2 : after(text, index));
    this.emit("symbol", symbol === "&" ? "and" : symbol, index + symbol.length);
  }

  private readStop(): void {
    const { text, index } = this;
    const dotBeforeLetter = text[index] === "." && isLetter(charAt(text, index + 1));
    if (dotBeforeLetter && isAlphanumeric(charAt(text, index - 1))) {
      this.emit("symbol", ".", index + 1);
    } else if (dotBeforeLetter && !/[.!?)\]]/.test(text.charAt(index - 1))) {
      this.readWord();
    } else {
      if (this.tokens.at(-1)?.kind !== "stop") this.emit("stop", "\n", index);
      this.index = after(text, index);
      this.gap = "space";
    }
  }

  /** Reads from a letter, a digit or the dot of a name such as `.NET`. */
  private readWord(): void {
    const { text, index: start } = this;
    let end = start;
    let ascii = true;
    let small = true;
    for (; end < text.length; end = after(text, end)) {
      const char = charAt(text, end);
      if (char > Char.Mark && end > start && !isInsideWord(text, start, end)) break;
      if (char === Char.Capital) small = false;
      if (text.charCodeAt(end) > 0x7f) ascii = false;
    }
    let written = text.slice(start, end);
    if (written.length === 1 && isLetter(charAt(text, start)) && charAt(text, end) !== Char.Space) {
      const initials = matchAt(INITIALS, text, start);
      written = initials || written + matchAt(LANGUAGE_SIGN, text, end);
      end = start + written.length;
      if (initials) written = initials.replaceAll(".", "");
      if (initials && text.startsWith(".", end)) end++;
      small = false;
    }
    let word = written;
    if (!ascii) word = foldWord(written, this.vietnamese);
    else if (!small) word = written.toLowerCase();
    if (text.startsWith(". ", end) && ABBREVIATIONS.has(word)) end++;
    const capitals =
      !small && charAt(written, 0) === Char.Capital && charAt(written, 1) === Char.Capital;
    this.emit("word", word, end, capitals);
  }
}

/** True for the punctuation in `don't`, `snake_case`, `3.5`, `1:1` and `24/7`. */
function isInsideWord(text: string, start: number, index: number): boolean {
  switch (text[index]) {
    case "'":
    case "_":
      return isAlphanumeric(charAt(text, index + 1));
    case ".":
      return isBetweenDigits(text, index);
    case ",":
    case ":":
    case "/":
      return charAt(text, start) === Char.Digit && isBetweenDigits(text, index);
    default:
      return false;
  }
}

function isBetweenDigits(text: string, index: number): boolean {
  return charAt(text, index - 1) === Char.Digit && charAt(text, index + 1) === Char.Digit;
}

function matchAt(sticky: RegExp, text: string, index: number): string {
  sticky.lastIndex = index;
  return sticky.exec(text)?.[0] ?? "";
}
