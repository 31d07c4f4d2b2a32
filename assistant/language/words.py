"""Words: one key for one meaning, whatever the case, accents, number or tense."""

import tomllib
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from os.path import commonprefix
from typing import Any

import lemminflect

_remembered = lru_cache(maxsize=50_000)


@cache
def english() -> dict[str, Any]:
    return tomllib.loads(files("prompts").joinpath("english.toml").read_text(encoding="utf-8"))


@cache
def word_class(name: str, section: str = "classes") -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in english()[section].get(name, "").split())


@_remembered
def fold(text: str) -> str:
    """Lower case without accents or hyphens. Marks that spell other alphabets stay."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("\u2019", "'").replace("&", " and "))
    plain = "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
    words = (word[0] + word[1:].replace("-", " ") for word in plain.split())
    return " ".join(" ".join(word.strip(".,!?:;()") or word for word in words).split())


@_remembered
def lemmas(word: str) -> dict[str, tuple[str, ...]]:
    """Dictionary forms by part of speech; empty for a word that the dictionary lacks."""
    return dict(lemminflect.getAllLemmas(word))


def is_adjective(word: str) -> bool:
    known = lemmas(word)
    return "ADJ" in known or word in word_class("colours") or (word.endswith("ed") and "VERB" in known)


@_remembered
def singular(phrase: str) -> str:
    word = phrase.replace("-", " ").rpartition(" ")[2]
    front = phrase.removesuffix(word)
    known = lemmas(word.lower())
    options = known.get("NOUN", ())
    if not known and word.endswith("s") and not word.endswith(("ss", "us", "is", "'s")) and word.isalpha():
        options = lemminflect.getLemma(word.lower(), "NOUN")
    elif not options and "VERB" in known and word.endswith("s"):
        options = known["VERB"]
    others = [option for option in options if option != word.lower()]
    if not others or (word.lower() in options and not word.endswith("s")):
        return phrase
    best = max(others, key=lambda option: len(commonprefix([option, word.lower()])))
    return front + (best.capitalize() if word.istitle() else best)


@_remembered
def noun_key(phrase: str) -> str:
    same: dict[str, str] = english()["same_word"]
    words = [same.get(word, word) for word in fold(phrase).split()]
    return " ".join([*words[:-1], *(same.get(singular(word), singular(word)) for word in words[-1:])])


def is_plural(phrase: str) -> bool:
    return singular(phrase) != phrase or phrase.lower().endswith("people")


@_remembered
def verb_lemma(word: str) -> str:
    known = lemmas(word)
    options = known.get("AUX", ()) if word in ("am", "is", "are", "was", "were", "been") else known.get("VERB", ())
    if not options and word.endswith(("s", "ed", "ing")) and word.isalpha():
        options = lemminflect.getLemma(word, "VERB")
    return options[0] if options else word


@_remembered
def inflect(lemma: str, tag: str) -> str:
    return next(iter(lemminflect.getInflection(lemma, tag)), lemma)


def is_misleading(specific: str, general: str) -> bool:
    """Whether a name only sounds like a kind of the other: a sea lion is no lion."""
    if f"{specific}:{general}" in word_class("by_habit", "misleading"):
        return True
    names = (name for name in word_class("by_ending", "misleading") if f" {specific}".endswith(f" {name}"))
    return any(name.endswith(general) and name != general for name in names)


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def in_words(items: list[str], conjunction: str = "and") -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)


def says_any(text: str, *class_name: str) -> bool:
    return any(f" {phrase} " in f" {fold(text)} " for phrase in word_class(*class_name))
