"""A request for something to cook, as aspects that can each be proved."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import Any

from assistant.knowledge import lexicon
from assistant.knowledge.kinds import head_food
from assistant.language.amounts import parse_amount
from assistant.language.nouns import description, split_article
from assistant.language.readback import one_of
from assistant.language.words import fold, noun_key, says_any
from assistant.logic.syntax import Const, Sort, Term

_EMPTY = {"recipe", "dish", "food", "something", "meal", "tonight", "idea", "anything", "alone", "to share"}


@cache
def dietary() -> dict[str, Any]:
    return tomllib.loads(files("assistant.recipes").joinpath("diets.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Aspect:
    """Met when any of `options` holds of a recipe or, if it is not `wanted`, when none does."""

    text: str
    options: tuple[Const, ...]
    wanted: bool = True

    @property
    def is_time(self) -> bool:
        return self.options[0].sort is Sort.AMOUNT

    @property
    def is_wish(self) -> bool:
        return self.wanted and not self.is_time

    @property
    def is_food(self) -> bool:
        food = lexicon.lookup(self.options[0].key)
        return bool(food and "dish" not in food.kinds)

    def is_opposed_by(self, tag: Term) -> bool:
        wished, served = ({_temperature(each) for each in terms} for terms in (self.options, [tag]))
        return len(wished) == 1 and wished != served and "" not in wished | served


def _temperature(phrase: Term) -> str:
    """By the last word, so that a hot dog has none."""
    return next((name for name, words in dietary()["temperatures"].items() if phrase.key.split()[-1] in words), "")


@dataclass(frozen=True)
class Request:
    said: str = ""
    aspects: tuple[Aspect, ...] = ()
    diners: tuple[Term, ...] = ()
    unread_warnings: tuple[str, ...] = ()

    def refined(self, more: "Request") -> "Request":
        """A later aspect replaces an earlier one about the same thing."""
        changed = {option for aspect in more.aspects for option in aspect.options}
        has_time = any(aspect.is_time for aspect in more.aspects)
        kept = [each for each in self.aspects if changed.isdisjoint(each.options) and not (has_time and each.is_time)]
        if "instead" in fold(more.said).split() and any(each.is_wish for each in more.aspects):
            # "With ham instead" swaps a food for a food, and "something with ham instead" swaps the whole wish.
            swapped = {True, False} if says_any(more.said, "anything") else {each.is_food for each in more.aspects}
            kept = [each for each in kept if not (each.is_wish and each.is_food in swapped)]
        is_exclusive = says_any(more.said, "exclusive")
        diners = more.diners if is_exclusive and more.diners else tuple(dict.fromkeys((*self.diners, *more.diners)))
        return replace(self, said="", aspects=(*kept, *more.aspects), diners=diners)


def ruled_out_by(phrase: str) -> list[Const]:
    """The foods that a diet leaves out: for "vegan", "nut-free" or "a gluten-free diet"."""
    key = noun_key(split_article(phrase)[1]).removesuffix(" diet").removeprefix("strict ").removeprefix("strictly ")
    names = (dietary()["diets"] | dietary()["conditions"]).get(key) or [key.removesuffix(" free")] * key.endswith(
        " free"
    )
    return [lexicon.food_term(name) for name in names if lexicon.lookup(name)]


def read_aspect(phrase: str) -> Aspect | None:
    wanted = not phrase.lower().startswith("not ")
    text = phrase if wanted else phrase[4:]
    if foods := ruled_out_by(text):
        return Aspect(phrase, tuple(foods), not wanted)
    options = [lexicon.respelled(each.strip()) for each in text.replace(", ", " / ").split(" / ")]
    options = [dietary()["wished_as"].get(fold(each), each) for each in options]
    terms = tuple(_option(each) for each in options if fold(each) and noun_key(each) not in _EMPTY)
    return Aspect(f"{'' if wanted else 'not '}{' or '.join(options)}", terms, wanted) if terms else None


def _option(phrase: str) -> Const:
    amount = parse_amount(phrase)
    if amount and amount.unit in ("minute", "hour"):
        return description(f"at most {phrase}" if amount.comparison == "=" else phrase)
    term = description(phrase)
    return Const(noun_key(phrase), phrase, Sort.KIND) if term.sort is Sort.AMOUNT or lexicon.lookup(phrase) else term


def could_be_whole_dish(phrase: str) -> bool:
    """A cake can go into a trifle, but whoever asks for one wants the cake."""
    food = lexicon.lookup(phrase)
    return bool(food and {"baked good", "dessert"} & set(food.kinds))


def claim_of(phrase: Const) -> str:
    """What is said of a recipe that meets the phrase."""
    text = phrase.text
    if phrase.key in dietary()["asked_as"]:
        return f"is {dietary()['asked_as'][phrase.key]}"
    if phrase.sort is Sort.NAME:
        return "fits the request as a whole"
    food = head_food(phrase)
    is_part = (food and "dish" not in food.kinds and not could_be_whole_dish(food.name)) or text.startswith("a ")
    return text if text.startswith("goes ") else f"has {text}" if is_part else f"is {one_of(phrase)}"


def hypothesis_for(phrase: Const) -> str:
    return phrase.text if phrase.sort is Sort.NAME else f"This dish {claim_of(phrase)}."
