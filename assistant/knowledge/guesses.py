"""Lemmas that only the entailment model can vouch for. Each carries the link that it will be asked about."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from assistant.knowledge import filing
from assistant.knowledge.bridges import narrower_kinds
from assistant.knowledge.kinds import ANY, falls_under, head_food, is_settled_without_model, reads_as_words
from assistant.knowledge.lemmas import lemma
from assistant.knowledge.rules import main_word
from assistant.language.readback import bare, one_of, say_literal
from assistant.language.spelling import is_english, is_familiar
from assistant.language.words import is_plural, sentence_case, singular, with_article, word_class
from assistant.logic.proofs import Link, Premise, Source
from assistant.logic.syntax import BE, HAVE, SUBJECT, Const, Literal, Owned, Sort, Term, Var, is_a, is_ground
from assistant.logic.unification import renamed, unify

if TYPE_CHECKING:
    from assistant.knowledge.theory import Theory

# Individuals get neutral names, so that a score, or a block, holds for everyone.
_STAND_INS = [Const(name.lower(), name) for name in ("Sam", "Alex", "Robin", "Jordan", "Casey", "Morgan", "Drew")]


def guess(conclusion: Literal, *conditions: Literal, text: str, link: Link) -> Premise:
    return lemma(conclusion, *conditions, text=text, link=link, source=Source.MODEL)


def kind_link(specific: Term, general: Term) -> Link:
    hypothesis = f"It is {_one(general)}."
    is_known = is_english(specific.key.split()[-1]) or head_food(specific)
    control = None if is_known else ("It is a florbin.", hypothesis)
    return Link(specific.key, general.key, ((f"It is {_one(specific)}.", hypothesis),), control=control)


def _one(kind: Term) -> str:
    text = bare(kind)
    if not isinstance(kind, Const) or kind.sort not in (Sort.KIND, Sort.THING):
        return text
    is_mass = (head_food(kind) and not is_plural(text)) or kind.key.split()[-1] in word_class("uncounted")
    return text if is_mass and text == kind.text else with_article(singular(text))


def likely_kind(theory: Theory, goal: Literal) -> Iterator[Premise]:
    """A beagle is a dog."""
    wanted = goal.args[-1]
    if not (goal.is_a and goal.positive and isinstance(wanted, Const) and wanted.sort in (Sort.KIND, Sort.QUALITY)):
        return
    kinds = [kind for kind in narrower_kinds(theory, goal.subject) if _is_open_question(theory, kind, wanted)]
    own = [
        kind
        for kind in kinds
        if kind == goal.subject or (is_ground(goal.subject) and kind in theory.kinds_of(goal.subject))
    ]
    for kind in dict.fromkeys([*theory.likeliest(wanted, own), *theory.likeliest(wanted, kinds)]):
        text = f"{_one(kind)} is {one_of(wanted) if wanted.sort is Sort.QUALITY else _one(wanted)}"
        yield guess(
            goal, is_a(goal.subject, kind), text=text, link=_in_context(theory, kind, wanted) or kind_link(kind, wanted)
        )


def _in_context(theory: Theory, name: Term, wanted: Const) -> Link | None:
    """A name says little alone. For "which languages?", ask whether who speaks Welsh speaks a language."""
    gaps = [
        each.subject for each in theory.asked if each.is_a and each.args[1] == wanted and isinstance(each.subject, Var)
    ]
    uses = [(each, role) for each in theory.asked for role, term in each.slots() if term in gaps and role != SUBJECT]
    if not (uses and isinstance(name, Const) and name.sort is Sort.NAME):
        return None
    (use, role), a_kind = uses[0], Const(wanted.key, _one(wanted), Sort.KIND)
    premise, hypothesis = (
        f"{say_literal(use.put(SUBJECT, _STAND_INS[0]).put(role, each))}." for each in (name, a_kind)
    )
    return Link(name.key, wanted.key, ((premise, hypothesis),))


def _is_open_question(theory: Theory, kind: Term, wanted: Const) -> bool:
    if not isinstance(kind, Const) or kind.sort is Sort.AMOUNT or is_settled_without_model(kind, wanted):
        return False
    if falls_under(theory.base, kind, wanted) or falls_under(theory.base, wanted, kind):
        return False
    # The model takes any two words that it does not know for kin.
    if not is_english(kind.key.split()[-1]) and not (is_familiar(wanted.key.split()[-1]) or head_food(wanted)):
        return False
    is_loose = wanted.sort is Sort.QUALITY and kind.sort is not Sort.KIND
    return not (is_loose and _keeps_apart(theory, is_a(ANY, kind), is_a(ANY, wanted)))


def _keeps_apart(theory: Theory, known: Literal, goal: Literal) -> bool:
    """Someone who writes rules, and has their own ways of establishing a word, does not mean another by it."""
    base, pattern = theory.base, goal if goal.positive else ~goal
    if not {main_word(known), main_word(goal)} & base.rules.words:
        return False
    if pattern.verb != BE:
        return bool(base.shapes(pattern.verb, True))
    key = filing.slot(pattern, pattern.roles[1]) + pattern.args[1].key if pattern.roles[1:] else ""
    both_in_rules = {main_word(known), main_word(goal)} <= base.rules.words and known.verb == BE
    return both_in_rules or bool(base.rules.matching(pattern.put(SUBJECT, ANY)) or base.filed_under(key, 1))


def likely_place(theory: Theory, goal: Literal) -> Iterator[Premise]:
    """Lyon is in France."""
    names = [term for term in goal.args if isinstance(term, Const) and term.sort is Sort.NAME]
    if goal.positive and goal.verb == BE and goal.roles == (SUBJECT, "in") and len(set(names)) == 2:
        if reads_as_words(theory.base, goal.subject):
            reading = (f"Sam lives in {names[0].text}.", f"Sam lives in {names[1].text}.")
            yield guess(goal, text=say_literal(goal), link=Link(names[0].key, names[1].key, (reading,)))


def paraphrase(theory: Theory, goal: Literal) -> Iterator[Premise]:
    """Who purchased a bicycle bought a bike. The individuals must be the very same."""
    # Only the user's own wordings are worth restating, not the variants that other lemmas make of them.
    asked = [each for each in theory.asked if _is_instance(goal, each)]
    in_rule = goal.positive and any(_is_instance(goal, each) for _, each in theory.base.rules.matching(~goal))
    is_quality = goal.is_a and goal.positive and getattr(goal.args[1], "sort", None) is Sort.QUALITY
    if not (asked or in_rule or is_quality) or (goal.verb == HAVE and head_food(goal.args[-1])):
        return
    pairs = (
        {
            say_literal(_anonymous(known, _stand_ins(known))): (known, restated)
            for known in _statements_near(theory, goal)
            if (known.verb, known.roles) != (goal.verb, goal.roles)
            and not _keeps_apart(theory, known, goal)
            and _may_restate(known, goal)
            for restated in _filled(theory, goal, known, bool(asked))
        }
        if goal.positive or goal.is_ground
        else {}
    )
    for sentence in theory.nearest(say_literal(_anonymous(goal, _stand_ins(goal))), list(pairs)):
        known, restated = pairs[sentence]
        stand_ins = _stand_ins(known) | _stand_ins(known if goal.positive else restated)
        specific, general = (known, restated) if goal.positive else (~restated, ~known)
        first, second = (say_literal(_anonymous(each, stand_ins)) for each in (specific, general))
        premise, hypothesis = (f"{sentence_case(each)}." for each in (first, second))
        link = Link(first, second, ((premise, hypothesis),), control=("Sam is here.", hypothesis))
        yield guess(restated, known, text=f"if {say_literal(specific)}, then {say_literal(general)}", link=link)


def _is_instance(goal: Literal, pattern: Literal) -> bool:
    return unify(goal, renamed((pattern if pattern.positive == goal.positive else ~pattern,), "pattern")[0]) is not None


def _may_restate(known: Literal, goal: Literal) -> bool:
    """What someone is says what they do only where the words are kin: a smoker smokes. The rest is stereotype."""
    if not known.is_a or goal.verb == BE:
        return True
    words = [
        word for each in (goal.verb, *(term.key for term in goal.args[1:])) for word in each.split() if len(word) > 3
    ]
    return any(word[:4] in known.args[1].key for word in words)


def _statements_near(theory: Theory, goal: Literal) -> Iterator[Literal]:
    """Facts about the goal's first known term, and what rules may conclude of its subject."""
    anchor = next(filter(is_ground, goal.args), None)
    known = (
        [] if anchor is None else [premise.clause[0] for premise in (*theory.base.facts_about(anchor), *theory.given)]
    )
    if is_ground(goal.subject) and len(theory.base.rules.all) <= 10 * theory.branching:
        conclusions = (premise.clause[-1] for premise in theory.base.rules.all)
        known += [each.put(SUBJECT, goal.subject) for each in conclusions if isinstance(each.subject, Var)]
    return (each for each in known if each.positive == goal.positive and each.is_ground and each.verb != "be called")


def _filled(theory: Theory, goal: Literal, known: Literal, is_asked: bool) -> Iterator[Literal]:
    """The goal with its gap filled from the known literal, if that names each of its individuals."""
    # "The couch" may be another word for the sofa, if no couch has ever been mentioned.
    fixed = [
        term
        for term in filter(_is_individual, goal.args)
        if getattr(term, "sort", None) is not Sort.THING or theory.base.known(term.key)
    ]
    if not all(term in known.args for term in (goal.subject, *fixed) if is_ground(term)):
        return
    gaps = [(role, term) for role, term in goal.slots() if not is_ground(term)]
    spare = [term for term in known.args[: 1 if known.is_a else None] if term not in goal.args]
    if not gaps:
        yield goal
    elif len(gaps) == 1 and spare and (gaps[0][0] == SUBJECT or (is_asked and not goal.is_a)):
        yield goal.put(gaps[0][0], spare[0])


def _is_individual(term: Term) -> bool:
    return isinstance(term, Owned) or (isinstance(term, Const) and not term.is_general)


def _stand_ins(literal: Literal) -> dict[Term, Term]:
    people = [
        term
        for term in literal.args
        if term == literal.subject or not isinstance(term, Const) or term.sort is Sort.NAME
    ]
    return dict(zip(dict.fromkeys(people), _STAND_INS, strict=False))


def _anonymous(literal: Literal, stand_ins: dict[Term, Term]) -> Literal:
    return literal.map(lambda term: stand_ins.get(term, term))
