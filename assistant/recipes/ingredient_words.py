"""Cuts an ingredient line into phrases, at punctuation and joining words, and finds the lexicon's foods in each."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby

from assistant.knowledge import lexicon
from assistant.language.words import fold, singular, word_class

_PUNCTUATION = re.compile(r"([,;:()\[\]{}|\n]|(?<=[^\W\d]{2})/(?=[^\W\d])| / |(?<=\w{5})\.(?=\s)| - |[\u2013\u2014])")
_TOKEN = re.compile(r"[^\s/*\"\u201c\u201d+!?=~<>_]+|\+")
_NUMBER = re.compile(r"[\d\u00bc-\u00be\u2150-\u215e\u2044%\u00b0\u00d7]+")
_EDGES = ".-'\u2018\u2019#\u2022\u25a2\u00ae\u2122\\\ufffd"


@dataclass(frozen=True)
class Word:
    text: str
    key: str
    is_filler: bool  # an amount, a unit or a preparation word
    in_lexicon: bool  # it could be part of a lexicon name, or disown one


@dataclass(frozen=True)
class Phrase:
    joint: str  # the word or mark before it
    keys: tuple[str, ...]  # every word, folded
    words: tuple[str, ...]  # as spelled, less fillers
    foods: tuple[str, ...]  # the lexicon's foods, as spelled
    ends_in_food: bool

    @property
    def name(self) -> str:
        return " ".join(self.words)


@cache
def listed(*names: str) -> frozenset[str]:
    lists = tomllib.loads(files("assistant.recipes").joinpath("ingredient_words.toml").read_text(encoding="utf-8"))
    return frozenset(word.replace("_", " ") for name in names for word in lists[name].split())


def segments(line: str) -> list[tuple[str, str]]:
    """Each stretch between punctuation marks, with the mark before it."""
    parts = ["", *_PUNCTUATION.split(line)]
    return [(mark.strip(), text.strip()) for mark, text in zip(parts[::2], parts[1::2], strict=True)]


@lru_cache(maxsize=50_000)
def phrases(segment: str) -> tuple[Phrase, ...]:
    """A joining word inside a food's name, as in "half and half", joins nothing."""
    words = [word for token in _TOKEN.findall(segment) if (word := _word(token))]
    spans = _food_spans(words)
    named = {place for span in spans for place in span}
    joining = listed("adding", "remarking")
    joints = [at for at, word in enumerate(words) if at not in named and (word.text == "&" or word.key in joining)]
    joints = sorted(joints + [at for at, word in enumerate(words) if word.key == "or"])
    bounds = zip([-1, *joints], [*joints, len(words)], strict=True)
    return tuple(_phrase(words, range(before + 1, end), spans, named) for before, end in bounds)


def _phrase(words: list[Word], places: range, spans: list[range], named: set[int]) -> Phrase:
    kept = [at for at in places if at in named or not _is_dropped(words, at)]
    foods = (" ".join(words[at].text for at in span) for span in spans if span.start in places)
    return Phrase(
        joint=words[places.start - 1].key if places.start else "",
        keys=tuple(words[at].key for at in places),
        words=tuple(words[at].text for at in kept),
        foods=tuple(foods),
        ends_in_food=bool(kept) and kept[-1] in named,
    )


def _is_dropped(words: list[Word], at: int) -> bool:
    if words[at].key in ("no", "without"):  # "no more than 2 eggs" must not become "no eggs"
        return at + 1 == len(words) or words[at + 1].is_filler
    return words[at].is_filler or _counts_garlic(words, at)


def _counts_garlic(words: list[Word], at: int) -> bool:
    return words[at].key in ("clove", "cloves") and any(word.key == "garlic" for word in words[max(0, at - 1) : at + 4])


def _food_spans(words: list[Word]) -> list[range]:
    """Only runs of the lexicon's own words are looked up: they recur from line to line, so the cache answers."""
    spans: list[range] = []
    for in_lexicon, run in groupby(range(len(words)), key=lambda at: words[at].in_lexicon):
        if in_lexicon:
            places = list(run)
            owners = [at for at in places for _ in words[at].key.split()]
            for mention in lexicon.mentions(" ".join(words[at].key for at in places)):
                start, stop = owners[mention.start], owners[mention.end - 1] + 1
                if spans and start < spans[-1].stop:  # two foods share a hyphenated word
                    start = spans.pop().start
                spans.append(range(start, stop))
    return [span for span in spans if len(span) > 1 or not _is_false_friend(words, span.start)]


def _is_false_friend(words: list[Word], at: int) -> bool:
    if words[at].key in ("clove", "cloves"):
        return _counts_garlic(words, at) and not any(word.key in ("and", "or") for word in words)
    return words[at].key in listed("not_foods")


@lru_cache(maxsize=50_000)
def _word(token: str) -> Word | None:
    text = token.strip(_EDGES)
    if text == "00":  # a grade of flour
        return Word(text, text, is_filler=True, in_lexicon=True)
    if _NUMBER.search(text) and (text.isdigit() or not _in_lexicon(fold(text))):
        text = "-".join(filter(None, (part.strip(_EDGES) for part in _NUMBER.split(text))))
    if text not in ("&", "+") and not any(letter.isalpha() for letter in text):
        return None
    if not _is_filler(fold(text)) and not _in_lexicon(fold(text)):
        mended = lexicon.respelled(text.lower())
        text = text if mended == text.lower() else mended
    key = fold(text)
    return Word(text, key, _is_filler(key), any(_in_lexicon(part) for part in key.split()))


def _is_filler(key: str) -> bool:
    fillers = listed("amounts", "cuts", "preparation", "serving")
    return key == "optional" or all(part in fillers or part == "in" for part in key.split())


def _in_lexicon(key: str) -> bool:
    known = _lexicon_words()
    parts = key.replace("'", "").split()
    return all(part in known or f"{part}s" in known or singular(part) in known for part in parts)


@cache
def _lexicon_words() -> frozenset[str]:
    disowning = word_class("privative") | {"no", "without", "free", "substitute", "alternative", "replacer"}
    return frozenset(word for name in lexicon.foods() for word in name.split()) | disowning
