"""The exercise's obvious solution, a dict of sets: the rival in bloopers.ts."""

import sys
import unicodedata

BLANKS = str.maketrans("aeiouAEIOU", "_" * 10)


class Ignored(dict):
    """A table for str.translate that also drops accents, punctuation and spaces."""

    def __missing__(self, code: int) -> int | None:
        dropped = unicodedata.category(chr(code))[0] in "PZ" or 0x300 <= code <= 0x36F
        self[code] = None if dropped else code
        return self[code]


IGNORED = Ignored(BLANKS)


def pattern(sentence: str) -> str:
    return sentence.translate(BLANKS)


def loose_pattern(sentence: str) -> str:
    return unicodedata.normalize("NFD", sentence.casefold()).translate(IGNORED)


def bloopers(path: str, key_of=pattern, length: int = 1, occurrences: int = 1) -> dict[str, set[str]]:
    groups: dict[str, set[str]] = {}
    with open(path, encoding="utf-8") as lines:
        for line in lines:
            sentence = line.strip()
            groups.setdefault(key_of(sentence), set()).add(sentence)
    return {
        key: sentences
        for key, sentences in groups.items()
        if len(key) >= length and len(sentences) >= occurrences
    }


if __name__ == "__main__":
    found = bloopers(sys.argv[1], loose_pattern if sys.argv[2] == "all" else pattern, occurrences=2)
    print(len(found), sum(map(len, found.values())))
