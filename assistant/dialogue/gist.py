"""What someone does not eat, salvaged from a sentence that the converter could not read.

Losing an allergy costs more than losing any other fact, so the entailment model is asked about each person and food
that the sentence names. What it is sure of is stored in plain words, and read back.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from assistant.knowledge import lexicon
from assistant.knowledge.reasoner import Reasoner
from assistant.language.frames import Act, Frame, Intent
from assistant.language.spelling import is_english
from assistant.language.words import english, fold, lemmas, noun_key, says_any, word_class
from assistant.logic.proofs import Link
from assistant.logic.syntax import Sort
from assistant.recipes.cards import is_ingredient
from assistant.recipes.wishes import dietary, ruled_out_by

SURE = 0.85
MAX_PEOPLE, MAX_FOODS = 3, 4
_WORD = re.compile(r"[^\W\d_]+")
_SPEAKER = "I"


def dietary_gist(reasoner: Reasoner, sentence: str, named_only: bool = False) -> Act | None:
    words = fold(sentence).split()
    is_lasting = says_any(sentence, "alarms", "checks")
    passing = word_class("passing", "checks") - (word_class("times") if is_lasting else frozenset())
    if sentence.endswith("?") or passing & set(words):
        return None
    names = _names(reasoner, sentence)
    if named_only:  # nothing was in doubt, so a capital alone is too little to go on
        names = [each for each in names if not lemmas(fold(each)) or reasoner.base.known(fold(each))]
    foods = [each.food.name for each in lexicon.mentions(sentence) if is_ingredient(each.food.name)]
    foods += [f"{word} food" for word in words if word in dietary()["qualities"]]
    foods = [each for each in dict.fromkeys(foods) if each not in map(fold, names)][:MAX_FOODS]
    phrases = [*words, *map(" ".join, pairwise(words))]
    diets = [each for each in dict.fromkeys(phrases) if ruled_out_by(each) and each.split()[-1] != "diet"]
    people = names[:MAX_PEOPLE] or ([] if named_only else _unnamed(words))
    claims = [claim for person in people for claim in _claims(person, foods, diets)]
    links = [Link(sentence, hypothesis, ((sentence, hypothesis),)) for _, hypothesis in claims]
    sure: dict[tuple[str, ...], Frame] = {}
    for (frame, _), weight in zip(claims, reasoner.scoring.weigh(links), strict=True):
        if weight >= SURE:
            sure.setdefault((frame.subject, *frame.rest), frame)
    return Act(Intent.TELL, (*_relatives(words, names), *sure.values())) if sure else None


def _claims(person: str, foods: list[str], diets: list[str]) -> Iterator[tuple[Frame, str]]:
    """Frames with the hypothesis that would justify each, the stricter first."""
    be, s, whom = ("am", "", "me") if person == _SPEAKER else ("is", "s", person)
    yield from ((Frame(person, be, (diet,)), f"{person} {be} {diet}.") for diet in diets)
    for food in foods:
        yield Frame(person, "can not eat", (food,)), f"{person} should not eat {food}."
        yield Frame(person, "can not eat", (food,)), f"{food} is bad for {whom}."
        yield from ((Frame(person, verb + s, (food,)), f"{person} {verb}{s} {food}.") for verb in ("avoid", "dislike"))


def _names(reasoner: Reasoner, sentence: str) -> list[str]:
    words = fold(sentence).split()
    dishes = {
        word
        for each in lexicon.mentions(sentence)
        if each.end - each.start > 1
        for word in words[each.start : each.end]
    }
    never_names = dishes.union(*map(word_class, ("titles", "feasts", "times")), word_class("droppable", "checks"))

    def is_name(at: int, word: str) -> bool:
        key = fold(word)
        if getattr(reasoner.base.known(key), "sort", None) is Sort.NAME:
            return True
        if len(key) < 2 or key in never_names:
            return False
        if word.istitle():
            return at > 0 or not (lemmas(key) or lexicon.lookup(key) or ruled_out_by(key))
        return len(key) > 3 and not (is_english(key) or lexicon.lookup(key) or ruled_out_by(key))

    return list(dict.fromkeys(word for at, word in enumerate(_WORD.findall(sentence)) if is_name(at, word)))


def _unnamed(words: list[str]) -> list[str]:
    relatives = [f"my {word}" for before, word in pairwise(words) if _is_relative(before, word)]
    speaks = any(word.partition("'")[0] in ("i", "im", "me", "my") for word in words)
    return relatives or [_SPEAKER] * speaks


def _relatives(words: list[str], names: list[str]) -> Iterator[Frame]:
    """ "My brother Cas" may be just "my brother" next time."""
    for before, relation, word in zip(words, words[1:], words[2:], strict=False):
        for name in names if _is_relative(before, relation) else ():
            yield from [Frame(name, "is", (f"my {relation}",))] * (fold(name) == word)


def _is_relative(before: str, word: str) -> bool:
    return before in word_class("first_possessives") and noun_key(word) in english()["family"]
