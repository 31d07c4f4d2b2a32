"""Checks on the reading of a request, which may be loosely worded in all but what it rules out."""

import re
from collections.abc import Iterator

from assistant.language.frames import Act, Intent
from assistant.language.matching import compared_words, forms_of, text_of
from assistant.language.words import word_class

_TIME_UNITS = {"hour", "hours", "minute", "minutes", "min", "mins"}


def lost_exclusion(said: list[str], acts: tuple[Act, ...]) -> str | None:
    if not any(act.intent in (Intent.WANT, Intent.MORE) for act in acts):
        return None
    read = {word for act in acts for word in compared_words(text_of(act))}
    aspects = [compared_words(each) for act in acts for each in act.phrases]
    wished = {
        form for words in aspects if words and not {"not", "free", "like"} & set(words) for form in forms_of(words[0])
    }
    wished -= {form for words in aspects if words[:1] == ["not"] for word in words for form in forms_of(word)}
    if unwanted := next((word for word in _excluded(said) if forms_of(word) & wished), None):
        return f'I could not tell whether you want "{unwanted}"'
    refused = {form for words in aspects if "not" in words for form in forms_of(words[-1])}
    if wanted := next((word for word in _asked_for(said) if forms_of(word) & refused), None):
        return f'I could not tell whether you want "{wanted}"'
    if {"under", "less", "within"} & set(said) and _TIME_UNITS & set(said) and not (_TIME_UNITS & read):
        return "I lost your time limit"
    warnings = word_class("warnings", "checks").intersection(said)
    return f'I could not place "{min(warnings)}"' if warnings and not read & {"not", "free", "for", *warnings} else None


def _asked_for(said: list[str]) -> list[str]:
    """The word after "I fancy" or before "to use up", in a sentence with nothing negative in it."""
    if word_class("negative", "checks").intersection(said) or any(_excluded(said)):
        return []
    text, before, after = " ".join(said), *("|".join(word_class(each, "checks")) for each in ("wanting", "using_up"))
    return re.findall(rf"\b(?:{before}) (?:some )?(\w+)", text) + re.findall(rf"(\w+) (?:{after})\b", text)


def _excluded(said: list[str]) -> Iterator[str]:
    """The word after each "without", "anything but", "can't stand" and the like."""
    text = f" {' '.join(word for word in said if word not in word_class('before_excluded', 'checks'))} "
    for opening in word_class("excluding", "checks"):
        following = (each.partition(" ")[0] for each in text.split(f" {opening} ")[1:])
        yield from (word for word in following if word and word not in word_class("never_excluded", "checks"))
