"""The built-in food lexicon (foods/*.txt): what each food is, and what it is made with."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

from assistant.language.spelling import could_be_slip, mend, without_doubles
from assistant.language.words import fold, noun_key, singular, word_class
from assistant.logic.syntax import Const, Sort

_LONGEST_NAME = 6


@dataclass(frozen=True)
class Food:
    name: str
    kinds: tuple[str, ...] = ()
    made_with: tuple[str, ...] = ()
    may_have: tuple[str, ...] = ()
    if_unspecified: tuple[str, ...] = ()


@dataclass(frozen=True)
class Mention:
    """A food named in a phrase, from word `start` up to word `end`."""

    food: Food
    start: int
    end: int


def words_of(phrase: str) -> list[str]:
    return [singular(word) for word in fold(phrase).replace("'", "").split()]


@cache
def foods() -> dict[str, Food]:
    """By every name and synonym."""
    table: dict[str, Food] = {}
    for path in files("assistant.knowledge").joinpath("foods").iterdir():
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.strip() and not line.startswith("#"):
                names, *links = (tuple(filter(None, map(str.strip, part.split(",")))) for part in line.split("|"))
                table |= dict.fromkeys((fold(name).replace("'", "") for name in names), Food(names[0], *links))
    return table


@lru_cache(maxsize=50_000)
def lookup(phrase: str) -> Food | None:
    """The food that the whole phrase names."""
    plain = fold(phrase).replace("'", "")
    return (
        foods().get(plain)
        or foods().get(singular(plain))
        or foods().get(" ".join(words_of(phrase)))
        or foods().get(f"{plain}s")
    )


@lru_cache(maxsize=50_000)
def mentions(phrase: str) -> tuple[Mention, ...]:
    """The foods named in a phrase, longest names first, so that coconut milk is never milk."""
    words, found = fold(phrase).split(), []
    taken: set[int] = set()
    for length in range(min(len(words), _LONGEST_NAME), 0, -1):
        for start in range(len(words) - length, -1, -1):
            span = range(start, start + length)
            if taken.isdisjoint(span) and (food := lookup(" ".join(words[start : start + length]))):
                taken.update(span)
                found.append(Mention(food, start, start + length))
    return tuple(sorted((each for each in found if not _is_disowned(words, each)), key=lambda each: each.start))


def _is_disowned(words: list[str], mention: Mention) -> bool:
    """ "Vegan cheese" is no cheese, and "egg-free mayonnaise" names neither egg nor real mayonnaise."""
    before, after = words[max(0, mention.start - 1) : mention.start], words[mention.end : mention.end + 1]
    is_imitation = bool(set(before) & (word_class("privative") | {"no", "without"}))
    is_imitation |= " ".join(words[max(0, mention.start - 2) : mention.start]) in word_class("resembling")
    is_imitation |= before == ["or"] and "without" in words[max(0, mention.start - 4) : mention.start]
    return is_imitation or after in (["free"], ["substitute"], ["alternative"], ["replacer"])


def respelled(phrase: str) -> str:
    """With slips in food names mended: "chiken" for chicken, "brocolli" for broccoli."""
    return " ".join(map(_mended, phrase.split()))


@lru_cache(maxsize=50_000)
def _mended(word: str) -> str:
    if lookup(word) or not could_be_slip(word):
        return word
    mended = mend(word, lambda each: bool(lookup(each)))
    return _by_skeleton().get(without_doubles(word), word) if mended == word else mended


@cache
def _by_skeleton() -> dict[str, str]:
    return {without_doubles(name): name for name in sorted(foods())}


def food_term(name: str) -> Const:
    return Const(noun_key(name), name, Sort.KIND)
