"""Cut a message into sentences, which the converter reads one at a time."""

import re

# A stop ends a sentence unless it is in quotation marks or brackets, or follows an initial or an abbreviation.
_PIECE = re.compile(r'["\u201c][^"\u201d]*["\u201d]|\([^()]*\)|(?P<stop>[.!?]+)\s+')
_ABBREVIATED = re.compile(
    r"(?:\b(?:mr|mrs|ms|dr|prof|st|mt|jr|sr|vs|inc|ltd|approx|tbsp|tsp|e\.g|i\.e)|\b\w\.\w)$", re.I
)
_INITIAL = re.compile(r"(?:^|\b[A-Z][a-z]*\.? )[A-Z]$")


def split_sentences(message: str) -> list[str]:
    sentences = []
    for line in message.splitlines():
        start = 0
        for found in _PIECE.finditer(line):
            before = line[max(start, found.start() - 30) : found.start()]
            if found["stop"] and not (
                found["stop"] == "." and (_ABBREVIATED.search(before) or _INITIAL.search(before))
            ):
                sentences.append(line[start : found.end()])
                start = found.end()
        sentences.append(line[start:])
    return [sentence.strip() for sentence in sentences if sentence.strip()]
