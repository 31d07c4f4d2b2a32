"""The words of a sentence and of its reading, in the form in which they are compared."""

import re
from collections.abc import Iterable

from assistant.language.amounts import NUMBER_WORDS
from assistant.language.frames import Act
from assistant.language.spelling import mend
from assistant.language.words import english, fold, lemmas, singular, verb_lemma

_CONTRACTIONS = re.compile(
    r"\b(?:(ca|wo|sha|ai)|(do|does|did|is|are|was|were|has|have|had|could|should|would|must))n'?t\b"
)
_CLITICS = re.compile(
    r"'(?:s|m|re|ve|ll|d)\b|(?<=\bi)(?:m|ve)\b|(?<=\bhe)s\b|(?<=\bshe)s\b|(?<=\bth(?:ey|at))(?:re|s)\b"
)
_WORD = re.compile(r"\d+(?:[.,:]\d+)*|[a-z]+\d*")


def text_of(act: Act) -> str:
    return " ".join([*act.phrases, *(" ".join([f.subject, f.verb, *f.rest]) for f in act.frames())])


def compared_words(text: str) -> list[str]:
    spelled_out = _CONTRACTIONS.sub(lambda found: f"{found[2] or 'can'} not", fold(text))
    words = _WORD.findall(_CLITICS.sub("", spelled_out).replace("cannot", "can not"))
    return [str(NUMBER_WORDS[word]) if word in NUMBER_WORDS and word != "one" else word for word in words]


def forms_of(word: str) -> set[str]:
    forms = {word, singular(word), verb_lemma(word), *(lemma for group in lemmas(word).values() for lemma in group)}
    return forms | {
        same for table in ("same_verb", "same_word") for each in forms if (same := english()[table].get(each))
    }


def missing(words: Iterable[str], among: list[str], excused: frozenset[str]) -> list[str]:
    """Only words of the language may change their ending: a name must come through letter for letter."""
    present = set(among)
    forms = {form for word in among if lemmas(word) for form in forms_of(word)}
    unmatched = [word for word in words if word not in present and word not in excused]
    present |= set(map(mend, among))
    return [
        word
        for word in unmatched
        if not (forms_of(word) & forms or mend(word) in present or _is_inflection(word, present))
    ]


def _is_inflection(word: str, present: set[str]) -> bool:
    """Invented verbs take endings, and a possessive typed without its apostrophe loses one."""
    return any(word + ending in present or word.removesuffix(ending) in present for ending in ("s", "es", "ed"))
