"""Two people who each own "a car" need not own the same one, though the two cars are one term.

A rule that joins two subjects on a variable gets a guard, which the engines instantiate like an exception.
"""

from collections.abc import Iterator
from itertools import combinations

from assistant.knowledge import lexicon
from assistant.language.words import word_class
from assistant.logic.syntax import OBJECT, SUBJECT, Clause, Const, Literal, Sort, Var

_SHARED = "<shared>"


def guards_of(clause: Clause) -> Iterator[Literal]:
    conditions = [each for each in clause if not each.positive and _is_about_particulars(each)]
    for one, other in combinations(conditions, 2):
        for thing in one.args[1:]:
            if isinstance(thing, Var) and thing in other.args[1:] and one.subject != other.subject:
                yield Literal(_SHARED, (SUBJECT, OBJECT, "with"), (one.subject, thing, other.subject))


def _is_about_particulars(literal: Literal) -> bool:
    """Any drill will do for someone who needs a drill, and two people who are a vet are the same thing."""
    words = {literal.verb.split()[-1], literal.args[1].key if literal.args[1:] else ""}
    is_describing = literal.is_a or (" " in literal.verb and literal.verb.split()[0] in word_class("modals"))
    return not is_describing and not words & (word_class("of_any") | word_class("of_every"))


def is_guard(literal: Literal) -> bool:
    return literal.verb == _SHARED


def is_coincidence(guard: Literal) -> bool:
    one, thing, other = guard.args
    is_indefinite = isinstance(thing, Const) and thing.sort is Sort.KIND and thing.text.startswith(("a ", "an "))
    return is_indefinite and one != other and not lexicon.lookup(thing.key)
