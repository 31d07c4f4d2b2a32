"""Lemmas that bridge one kind to another. Direction matters: "eats no fish" gives "eats no trout", never the reverse.

Whatever the verb, the link itself is proved as "a beagle is a dog", so one repair holds wherever it is used.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from assistant.knowledge import lexicon
from assistant.knowledge.dishes import DISH, RECIPE, is_recipe, recipes_called, title_of
from assistant.knowledge.kinds import ANY, ancestors, falls_under, head_food, node, reads_as_words
from assistant.knowledge.lemmas import OTHER, lemma
from assistant.language.readback import bare, one_of
from assistant.language.words import word_class
from assistant.logic.proofs import Link, Premise
from assistant.logic.syntax import HAVE, OBJECT, SUBJECT, Const, Literal, Term, has, is_a, is_ground

if TYPE_CHECKING:
    from assistant.knowledge.theory import Theory


def other_kind(theory: Theory, goal: Literal) -> Iterator[Premise]:
    """Who bought mangoes bought fruit."""
    if goal.is_a and goal.positive:
        return
    means_every = bool({goal.verb, *(term.key for term in goal.args[1:2])} & word_class("of_every"))
    widens = goal.positive != means_every
    for role, wanted in list(goal.slots())[1:]:
        if not is_ground(wanted) or (widens and not _is_general(wanted)):
            continue
        others = [term for term in theory.values(goal, role) if term != wanted and (widens or _is_general(term))]
        others += (
            [hop.wider for hop in ancestors(theory.base, wanted, theory.uses_built_in).values() if hop.is_built_in]
            if goal.is_a
            else []
        )
        for other in _worth_trying(theory, wanted, others, widens, few=not goal.is_a):
            yield lemma(goal, goal.put(role, other), is_a(other, wanted) if widens else is_a(wanted, other))
        if widens and not is_ground(goal.subject):
            yield lemma(goal, is_a(OTHER, wanted), goal.put(role, OTHER))
        elif widens and not (theory.uses_model and len(others) > theory.branching):
            # This takes in what rules derive too. It is left out where it would put more than b links to the model.
            yield lemma(goal, goal.put(role, OTHER), is_a(OTHER, wanted))


def _is_general(term: Term) -> bool:
    return isinstance(term, Const) and term.is_general


def _worth_trying(theory: Theory, wanted: Term, others: list[Term], widens: bool, few: bool) -> list[Term]:
    if few and len(others) <= theory.branching:
        return others
    pairs = {other: (other, wanted) if widens else (wanted, other) for other in others}
    exact = [other for other in others if falls_under(theory.base, *pairs[other], theory.uses_built_in)]
    return list(dict.fromkeys([*exact, *theory.likeliest(wanted, others)]))


def narrower_kinds(theory: Theory, subject: Term) -> list[Term]:
    """What the subject is or may be proved to be, itself included."""
    itself = [subject] if is_ground(subject) and reads_as_words(theory.base, subject) else []
    title = [title_of(subject)] if is_recipe(subject) else []
    return list(dict.fromkeys([*itself, *title, *theory.values(is_a(subject, ANY), OBJECT)]))


def built_in_kind(theory: Theory, goal: Literal) -> Iterator[Premise]:
    """Catfish is fish; a green Skoda is a Skoda."""
    if not (goal.is_a and goal.positive and isinstance(wanted := goal.args[1], Const)):
        return
    for kind in narrower_kinds(theory, goal.subject):
        hop = ancestors(theory.base, kind, built_in=True).get(node(wanted))
        if node(kind) == node(wanted):
            narrower = kind
        elif hop and (hop.is_built_in or hop.wider != wanted):
            narrower = hop.narrower if hop.is_built_in else hop.wider
        else:
            continue
        if narrower != wanted:
            is_plain = set(wanted.key.split()) <= set(narrower.key.split())
            text = "" if is_plain else f"{one_of(narrower)} is {one_of(wanted)}"
            yield lemma(goal, is_a(goal.subject, narrower), text=text, link=Link(narrower.key, wanted.key))


def made_with(theory: Theory, goal: Literal) -> Iterator[Premise]:
    """Pesto is made with pine nuts."""
    if not (goal.verb == HAVE and goal.positive and goal.roles == (SUBJECT, OBJECT) and is_ground(goal.subject)):
        return
    # A recipe's own list of ingredients outranks whatever its name suggests.
    if is_recipe(goal.subject) and theory.base.facts(has(goal.subject, ANY)):
        return
    itself = [goal.subject] if reads_as_words(theory.base, goal.subject) else []
    for kind in [*itself, *theory.kinds_of(goal.subject)]:
        for part in parts_of(kind):
            text = "" if f" {part.key} " in f" {kind.key} " else f"{bare(kind)} is made with {part.text}"
            yield lemma(has(goal.subject, part), is_a(goal.subject, kind), text=text, link=Link(kind.key, part.key))
    for recipe in recipes_called(theory.base, goal.subject.key) if itself else ():
        for premise in theory.base.facts(has(recipe, ANY)):
            yield lemma(premise.clause[0].put(SUBJECT, goal.subject), premise.clause[0])


def parts_of(term: Term) -> list[Const]:
    if not isinstance(term, Const):
        return []
    if food := lexicon.lookup(term.key):
        return [lexicon.food_term(name) for name in food.made_with]
    return [lexicon.food_term(mention.food.name) for mention in lexicon.mentions(term.key)]


def part_of_a_part(theory: Theory, goal: Literal) -> Iterator[Premise]:
    """A dish has whatever its ingredients have. That is only so of food: your dog's fleas are not yours."""
    if goal.verb == HAVE and goal.positive and goal.roles == (SUBJECT, OBJECT) and isinstance(goal.args[1], Const):
        if head_food(goal.args[1]) or is_recipe(goal.subject):
            yield lemma(goal, has(goal.subject, OTHER), has(OTHER, goal.args[1]))


def titled(theory: Theory, goal: Literal) -> Iterator[Premise]:
    """A recipe is a dish, is what it is called, and is whatever the user says that some of its words count as."""
    if not (goal.is_a and isinstance(wanted := goal.args[1], Const)):
        return
    if wanted == DISH and goal.positive:
        yield lemma(goal, is_a(goal.subject, RECIPE))
    if not is_recipe(recipe := goal.subject):
        return
    if goal.positive:
        yield lemma(is_a(recipe, title_of(recipe)))
    title = f" {' '.join(lexicon.words_of(bare(recipe)))} "
    stated = (
        [premise.clause[0].subject for premise in theory.base.facts(goal.put(SUBJECT, ANY))] if wanted != RECIPE else []
    )
    ruled = [premise.clause[0].args[-1] for premise, _ in theory.base.rules.matching(goal.put(SUBJECT, ANY))]
    for phrase in (*ruled, *stated):
        if isinstance(phrase, Const) and f" {' '.join(lexicon.words_of(phrase.key))} " in title:
            yield lemma(goal, goal.put(SUBJECT, phrase))
