"""The exercise's obvious solution, a dict of sets: the rival in bloopers.ts."""

import sys

BLANKS = str.maketrans("aeiouAEIOU", "_" * 10)


def pattern(sentence: str) -> str:
    return sentence.translate(BLANKS)


def bloopers(path: str, length: int = 1, occurrences: int = 1) -> dict[str, set[str]]:
    groups: dict[str, set[str]] = {}
    with open(path, encoding="utf-8") as lines:
        for line in lines:
            sentence = line.strip()
            groups.setdefault(pattern(sentence), set()).add(sentence)
    return {
        key: sentences
        for key, sentences in groups.items()
        if len(key) >= length and len(sentences) >= occurrences
    }


if __name__ == "__main__":
    found = bloopers(sys.argv[1], occurrences=2)
    print(len(found), sum(map(len, found.values())))
