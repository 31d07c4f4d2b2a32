"""Mend slips in common words. Invented words must survive, so a mend has to sound the same or swap two letters."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING

from jellyfish import damerau_levenshtein_distance, metaphone

from assistant.language.words import inflect, lemmas, singular, word_class

if TYPE_CHECKING:
    from spellchecker import SpellChecker

SHORTEST = 6
FAMILIAR, COMMON = 200, 1000  # uses in the spelling dictionary's corpus


@cache
def _dictionary() -> "SpellChecker":
    from spellchecker import SpellChecker

    return SpellChecker(distance=1)


def is_english(word: str) -> bool:
    return bool(lemmas(word)) or word in _dictionary() or singular(word) in _dictionary()


def could_be_slip(word: str) -> bool:
    return len(word) >= SHORTEST and word.isascii() and word.isalpha() and word.islower() and not is_english(word)


def without_doubles(word: str) -> str:
    return "".join(letter for letter, _ in groupby(word))


@lru_cache(maxsize=10_000)
def _sound_alikes(word: str) -> list[str]:
    if not could_be_slip(word):
        return []
    near = _dictionary().known(_dictionary().edit_distance_1(word))
    alike = (each for each in near if metaphone(each) == metaphone(word) or sorted(each) == sorted(word))
    return sorted((each for each in alike if each[0] == word[0]), key=lambda each: (-_dictionary()[each], each))


def is_familiar(word: str) -> bool:
    """Used often enough for a language model to know what it means."""
    return max(_dictionary()[word], _dictionary()[inflect(word, "NNS")]) >= FAMILIAR


def is_common(word: str) -> bool:
    return bool(lemmas(word)) and _dictionary()[word] >= COMMON


def mend(word: str, is_wanted: Callable[[str], bool] = is_common) -> str:
    return next(filter(is_wanted, _sound_alikes(word)), word)


def mend_keyword(word: str) -> str:
    near = (each for each in sorted(word_class("keywords", "checks")) if damerau_levenshtein_distance(word, each) == 1)
    keyword = next(near, word) if word.islower() and len(word) >= SHORTEST else word
    return word if keyword == word or "'" in word or is_english(word) else keyword
