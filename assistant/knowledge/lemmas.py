"""Lemmas that follow from the form of a sentence: what any speaker would grant without being told.

Each function takes the theory and a goal, and yields clauses that conclude the goal.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from assistant.knowledge.kinds import ANY, ancestors
from assistant.language.amounts import Amount, parse_amount, within
from assistant.language.nouns import modifier_and_head
from assistant.language.readback import bare, say_literal, say_term
from assistant.language.words import english, is_plural, word_class
from assistant.logic.proofs import Link, Premise, Source
from assistant.logic.syntax import (
    BE,
    HAVE,
    OBJECT,
    SUBJECT,
    Const,
    Literal,
    Owned,
    Sort,
    Term,
    Var,
    has,
    is_a,
    is_ground,
    literal,
)

if TYPE_CHECKING:
    from assistant.knowledge.theory import Theory

OTHER = Var("?other")


def lemma(
    conclusion: Literal, *conditions: Literal, text: str = "", link: Link | None = None, source: Source = Source.BUILTIN
) -> Premise:
    """One without text is too plain to show in a proof."""
    return Premise((conclusion, *(~each for each in conditions)), source, text, link=link, is_lemma=True)


def itself(theory: Theory, goal: Literal) -> Iterator[Premise]:
    """A beagle is a beagle, and Ada's car is a car of Ada's."""
    if goal.verb != BE or not goal.positive or not is_ground(subject := goal.subject):
        return
    if goal.is_a and goal.args[1] == subject:
        yield lemma(goal)
    if isinstance(subject, Owned):
        yield lemma(is_a(subject, subject.noun))
        yield lemma(is_a(subject, subject.noun).put("of", subject.owner))


def named_things(theory: Theory, goal: Literal) -> Iterator[Premise]:
    """For "which repairs?": the roof repair is one, though nobody said so."""
    if goal.is_a and goal.positive and isinstance(goal.subject, Var) and isinstance(kind := goal.args[1], Const):
        for thing in map(theory.base.aliases.term, theory.base.things_called(kind.key)):
            yield lemma(is_a(thing, kind), is_a(thing, kind))


def inherited(theory: Theory, goal: Literal) -> Iterator[Premise]:
    """What was said of a kind by its bare name ("cheddar melts") holds for whatever is of that kind."""
    if not is_ground(goal.subject):
        return
    for kind in theory.kinds_of(goal.subject):
        for premise in theory.base.facts(goal.put(SUBJECT, kind)):
            (fact,), said_of = premise.clause, premise.clause[0].subject
            if kind != goal.subject and (bare(said_of) == say_term(said_of) or is_plural(bare(said_of))):
                yield lemma(fact.put(SUBJECT, goal.subject), fact, is_a(goal.subject, kind))


def less_detail(theory: Theory, goal: Literal) -> Iterator[Premise]:
    """Who teaches art on Mondays teaches art; who does not teach art does not teach it on Mondays."""
    roles = set(goal.roles)
    for shape in theory.base.shapes(goal.verb, goal.positive):
        if goal.verb == BE and (OBJECT in shape) != (OBJECT in roles):
            continue
        if roles < set(shape) if goal.positive else set(shape) < roles:
            slots = {role: goal.get(role) or Var(f"?{role}") for role in shape}
            yield lemma(goal, literal(goal.verb, slots, goal.positive, goal.wording))


def both_parts(theory: Theory, goal: Literal) -> Iterator[Premise]:
    """What is spicy and a dish is a spicy dish."""
    if goal.is_a and goal.positive and isinstance(kind := goal.args[1], Const) and (parts := modifier_and_head(kind)):
        yield lemma(goal, *(is_a(goal.subject, part) for part in reversed(parts)))


def belonging(theory: Theory, goal: Literal) -> Iterator[Premise]:
    """ "Rex is my dog" and "I have Rex, a dog" say the same."""
    if not goal.positive:
        return
    if goal.verb == BE and goal.roles == (SUBJECT, OBJECT, "of") and is_ground(goal.args[2]):
        yield lemma(goal, has(goal.args[2], goal.subject), is_a(goal.subject, goal.args[1]))
    if goal.verb == HAVE and goal.roles == (SUBJECT, OBJECT):
        owner, thing = goal.args
        if theory.base.shapes("own", True):
            yield lemma(goal, literal("own", dict(goal.slots())))
        if isinstance(thing, Const) and thing.sort is Sort.KIND:
            for premise in theory.base.facts(is_a(OTHER, ANY).put("of", owner)):
                yield lemma(
                    goal.put(SUBJECT, premise.clause[0].args[2]),
                    premise.clause[0],
                    is_a(premise.clause[0].args[1], thing),
                )
            yield from (lemma(has(each.owner, thing)) for each in theory.base.owned(thing.key))


def enclosing_place(theory: Theory, goal: Literal) -> Iterator[Premise]:
    """Who lives in Lyon, which is in France, lives in France."""
    for role, place in goal.slots():
        if goal.positive and role in ("in", "from") and isinstance(place, Const | Owned):
            steps = [goal.put(role, OTHER), literal(BE, {SUBJECT: OTHER, "in": place})]
            yield lemma(goal, *(steps if is_ground(goal.subject) else reversed(steps)))
            for inner in (
                theory.likeliest(place, theory.values(goal, role))
                if theory.uses_model and not is_ground(goal.subject)
                else ()
            ):
                yield lemma(goal, steps[1].put(SUBJECT, inner), goal.put(role, inner))


def converse(theory: Theory, goal: Literal) -> Iterator[Premise]:
    """Marriage goes both ways; a parent's child has that parent; nobody is older than someone older."""
    if goal.verb != BE or len(goal.roles) != 3 or not isinstance(relation := goal.get(OBJECT), Const):
        return
    role, pairs = goal.roles[2], english()["converses"]
    swapped = goal.put(SUBJECT, goal.args[2]).put(role, goal.subject)
    opposite = (pairs | {right: left for left, right in pairs.items()}).get(relation.key)
    if relation.key in word_class("symmetric"):
        yield lemma(goal, swapped, text=f"being {bare(relation)} {role} someone goes both ways")
    if opposite:
        yield lemma(
            goal,
            swapped.put(OBJECT, Const(opposite, opposite, relation.sort)),
            text=f"{bare(relation)} is the converse of {opposite}",
        )
    if role == "than" and goal.positive:
        yield lemma(
            goal, goal.put(role, OTHER), goal.put(SUBJECT, OTHER), text=f'"{relation.key} than" carries along a chain'
        )
    elif role == "than":
        yield lemma(goal, ~swapped, text=f'"{relation.key} than" cannot go both ways')


def distinct(theory: Theory, goal: Literal) -> Iterator[Premise]:
    """Prue is not Wystan: two names are two people, unless one is called by the other."""
    if goal.is_a and not goal.positive and goal.subject != goal.args[1]:
        if all(isinstance(term, Const) and term.sort is Sort.NAME and term.key[0] != "<" for term in goal.args):
            yield lemma(goal)


def opposite(theory: Theory, goal: Literal) -> Iterator[Premise]:
    """What is empty is not full."""
    if goal.is_a and not goal.positive:
        for pair in sorted(word_class("pairs", "opposites")):
            if goal.args[1].key in (words := pair.split(":")):
                other = words[words[0] == goal.args[1].key]
                text = f"what is {other} is not {goal.args[1].key}"
                link = Link(other, f"not {goal.args[1].key}")
                yield lemma(goal, is_a(goal.subject, Const(other, other, Sort.QUALITY)), text=text, link=link)


def compared(theory: Theory, goal: Literal) -> Iterator[Premise]:
    """Older, heavier, costs more: by the two amounts."""
    other, comparative = goal.get("than"), goal.get(OBJECT)
    if other is None or comparative is None or not goal.is_ground:
        return
    flipped = {right: left for left, right in english()["converses"].items()}.get(comparative.key)
    units = english()["measures"].get(flipped or comparative.key, "").split()
    for mine, my_amount in _amounts_of(theory, goal.subject):
        is_measure = mine.verb == goal.verb != BE or any(within(my_amount, Amount(0, unit, ">=")) for unit in units)
        for theirs, their_amount in _amounts_of(theory, other) if is_measure else ():
            bound = Amount(their_amount.value, their_amount.unit, "<" if flipped else ">")
            if theirs.verb == mine.verb and within(my_amount, bound) is goal.positive:
                relation = f"{'' if goal.positive else 'not '}{'less' if flipped else 'more'} than"
                yield lemma(
                    goal, mine, theirs, text=f"{say_term(mine.args[1])} is {relation} {say_term(theirs.args[1])}"
                )


def _amounts_of(theory: Theory, term: Term) -> Iterator[tuple[Literal, Amount]]:
    for premise in theory.base.facts_about(term):
        (fact,) = premise.clause
        if fact.positive and fact.subject == term and (amount := amount_of(fact.get(OBJECT))):
            yield fact, amount


def amount_of(term: Term | None) -> Amount | None:
    return parse_amount(term.text) if isinstance(term, Const) and term.sort is Sort.AMOUNT else None


def arithmetic(theory: Theory, goal: Literal) -> Iterator[Premise]:
    """20 minutes is under an hour, and is not 30 minutes."""
    for role, bound in list(goal.slots())[1:]:
        if not (wanted := amount_of(bound)):
            continue
        for term in theory.values(goal if goal.positive else ~goal, role):
            if term != bound and (known := amount_of(term)) and within(known, wanted) is goal.positive:
                condition = (goal if goal.positive else ~goal).put(role, term)
                yield lemma(
                    goal, condition, text=f"{say_term(term)} is {'' if goal.positive else 'not '}{say_term(bound)}"
                )
        if goal.is_a and (own := amount_of(goal.subject)) and within(own, wanted) is goal.positive:
            yield lemma(goal, text=say_literal(goal))


def named_parts(theory: Theory, goal: Literal) -> Iterator[Premise]:
    """For "what is it?": a green Skoda is green."""
    if goal.is_a and goal.positive and is_ground(goal.subject) and isinstance(goal.args[1], Var):
        for hop in ancestors(theory.base, goal.subject, built_in=True).values():
            if hop.is_built_in and hop.wider.sort is Sort.QUALITY:
                yield lemma(is_a(goal.subject, hop.wider), is_a(goal.subject, hop.narrower))
