"""Sentences that are all ellipsis: "So is Bo", "Bo can't either", "Same for my son"."""

import re
from collections.abc import Sequence

from assistant.dialogue.references import References
from assistant.knowledge.statements import Statement
from assistant.language.spelling import is_english
from assistant.language.words import fold, word_class
from assistant.logic.syntax import SUBJECT, Literal

_AUXILIARY = "(?:is|am|are|was|does|do|did|can|has|have|will|must)"
_WHO = r"(?P<who>(?:my |our |his |her )?[\w-]+)"
# Each with the polarities of what it can echo.
_FORMS = {
    rf"so {_AUXILIARY} {_WHO}": {True},
    rf"{_WHO} {_AUXILIARY},? (?:too|as well)": {True},
    rf"(?:neither|nor) {_AUXILIARY} {_WHO}": {False},
    rf"{_WHO} (?:\w+n['\u2019]?t|cannot|{_AUXILIARY} not),? either": {False},
    rf"(?:the )?same (?:goes )?for {_WHO}": {True, False},
}


def echoed(references: References, told: Sequence[Statement], sentence: str) -> list[Literal]:
    """What was last told, said now of someone else."""
    last = told[-1].fact if told else None
    for form, polarities in _FORMS.items():
        found = re.fullmatch(rf"(?:oh,? )?(?:and )?{form}[.!]?", sentence, re.IGNORECASE)
        if last and found and last.positive in polarities and _is_someone(found["who"]):
            facts = (each.fact for each in told if each.fact and each.said == told[-1].said)
            alike = [each for each in facts if _shape(each) == _shape(last)]
            return [fact.put(SUBJECT, who) for who in references.terms(found["who"]) for fact in alike]
    return []


def _shape(fact: Literal) -> tuple[object, ...]:
    return fact.subject, fact.verb, fact.roles, fact.positive


def _is_someone(phrase: str) -> bool:
    is_name = phrase.istitle() and fold(phrase) not in word_class("droppable", "checks")
    return is_name or " " in phrase or fold(phrase) in ("i", "me", "we", "us") or not is_english(fold(phrase))
