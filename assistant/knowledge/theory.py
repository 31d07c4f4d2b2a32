"""The prover's view of a knowledge base, at one level of trust: stored clauses, and lemmas made for each goal."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Protocol

from assistant.knowledge import bridges, filing, guesses, lemmas
from assistant.knowledge.base import KnowledgeBase
from assistant.knowledge.indefinites import is_coincidence, is_guard
from assistant.knowledge.kinds import ANY, ancestors
from assistant.language.readback import bare
from assistant.logic.proofs import Link, Premise, Source, suppose
from assistant.logic.syntax import BE, Clause, Const, Literal, Sort, Term, is_a, is_ground
from assistant.logic.unification import renamed, unify
from assistant.prover.search import Budget, Search

MAX_LOOKUPS = 24  # in the vector index, for one question
MAX_NAMED = 300  # distinct phrases, up to which a base counts as small
CHECK_STEPS = 3000  # to test one exception, or whether the user has denied one step


class Level(IntEnum):
    """In order of precedence. Each level adds to those before it."""

    STATED = 0
    BUILT_IN = 1
    MODEL = 2


class Scoring(Protocol):
    def weigh(self, links: Sequence[Link], ceiling: float = ...) -> list[float]: ...

    def nearest(self, query: str, among: Sequence[str], count: int) -> list[str]: ...


Lemmas = Callable[["Theory", Literal], Iterator[Premise]]
# These conclude facts of their own, which the bridges below may start from.
_SOURCES: list[tuple[Level, Lemmas]] = [
    (Level.STATED, lemmas.itself),
    (Level.STATED, lemmas.inherited),
    (Level.BUILT_IN, bridges.made_with),
]
_BRIDGES: list[tuple[Level, Lemmas]] = [
    (Level.STATED, lemmas.less_detail),
    (Level.STATED, lemmas.arithmetic),
    (Level.STATED, lemmas.compared),
    (Level.STATED, lemmas.converse),
    (Level.STATED, lemmas.distinct),
    (Level.BUILT_IN, lemmas.opposite),
    (Level.STATED, lemmas.belonging),
    (Level.STATED, lemmas.enclosing_place),
    (Level.STATED, bridges.other_kind),
    (Level.BUILT_IN, lemmas.both_parts),
    (Level.BUILT_IN, lemmas.named_parts),
    (Level.BUILT_IN, lemmas.named_things),
    (Level.BUILT_IN, bridges.titled),
    (Level.BUILT_IN, bridges.built_in_kind),
    (Level.BUILT_IN, bridges.part_of_a_part),
    (Level.MODEL, guesses.likely_kind),
    (Level.MODEL, guesses.likely_place),
    (Level.MODEL, guesses.paraphrase),
]


@dataclass
class Theory:
    """`given` holds what a question supposes, such as "a snark" in "Do snarks glow?"."""

    base: KnowledgeBase
    level: Level
    scoring: Scoring
    branching: int
    given: Sequence[Premise] = ()
    heeds_denials: bool = True
    asked: Sequence[Literal] = ()
    _lookups: int = field(default=0, init=False)
    _proved: dict[Literal, bool] = field(default_factory=dict, init=False)
    _values: dict[Literal, list[Term]] = field(default_factory=dict, init=False)

    @property
    def uses_built_in(self) -> bool:
        return self.level >= Level.BUILT_IN

    @property
    def uses_model(self) -> bool:
        return self.level is Level.MODEL

    @property
    def has_disjunctions(self) -> bool:
        return self.base.rules.has_disjunctions

    def premises(self, goal: Literal) -> list[Premise]:
        stored = [*self.base.facts(goal), *self.rules(goal)]
        trusted = [each for each in stored if each.certainty == 1 or self.uses_built_in]
        return [*trusted, *self._lemmas(goal, _SOURCES), *map(self.vouched, self._lemmas(goal, _BRIDGES))]

    def vouched(self, premise: Premise) -> Premise:
        """A guess that the user has confirmed is a repair, of score 1."""
        repair = premise.link and self.base.confirmed.get((premise.link.specific, premise.link.general))
        return replace(premise, source=Source.REPAIR, statement=repair) if repair else premise

    def rules(self, goal: Literal) -> list[Premise]:
        return [*self.given, *dict.fromkeys(premise for premise, _ in self.base.rules.matching(goal))]

    def _lemmas(self, goal: Literal, makers: list[tuple[Level, Lemmas]]) -> Iterator[Premise]:
        return (premise for level, make in makers if level <= self.level for premise in make(self, goal))

    def values(self, goal: Literal, role: str) -> list[Term]:
        """The terms that could stand in one slot of the goal, going by the facts and by what rules conclude."""
        (pattern,) = renamed((goal.put(role, ANY),), "?open")
        if pattern not in self._values:
            heads = [premise.clause[-1] for premise in self.given]
            heads += [premise.clause[0] for premise in self._lemmas(pattern, _SOURCES)]
            has_anchor = any(map(is_ground, pattern.args))
            heads += [premise.clause[0] for premise in self.base.facts(pattern)] if has_anchor else []
            # In a large base, long chains of "every A is a B" are followed from the subject's own kinds instead.
            is_taxonomy = pattern.is_a and not self.base.rules.is_small
            heads += [] if is_taxonomy else [each for _, each in self.base.rules.matching(pattern)]
            terms = [head.get(role) for head in heads if unify(pattern, head) is not None]
            terms += [] if has_anchor else self.base.values(pattern, role)
            if is_taxonomy:
                terms += self.base.rules.concluded[pattern.positive]
                terms += self.kinds_of(pattern.subject) if has_anchor and pattern.positive else []
            self._values[pattern] = [term for term in dict.fromkeys(terms) if term and is_ground(term)]
        return self._values[pattern]

    def kinds_of(self, term: Term) -> list[Const]:
        """What the term is, without working through any but the simplest rules."""
        supposed = [p.clause[0].args[1] for p in self.given if unify(is_a(term, ANY), p.clause[0]) is not None]
        above = (
            hop.wider for each in (term, *supposed) for hop in ancestors(self.base, each, self.uses_built_in).values()
        )
        return [*(each for each in supposed if isinstance(each, Const)), *above]

    def nearest(self, query: str, among: Sequence[str]) -> list[str]:
        """The top b candidates for a model step."""
        self._lookups += len(among) > self.branching
        is_allowed = self.uses_model and (len(among) <= self.branching or self._lookups <= MAX_LOOKUPS)
        return self.scoring.nearest(query, among, self.branching) if is_allowed else []

    def likeliest(self, wanted: Term, among: Sequence[Term]) -> list[Term]:
        phrases = {bare(term): term for term in among} if self.uses_model else {}
        return [phrases[phrase] for phrase in self.nearest(bare(wanted), sorted(phrases))]

    def individuals(self) -> list[Term]:
        """Those that cases are tried on: all of them in a small base."""
        named = (self.base.known(key) for key in self.base.keys_after(filing.MENTIONS, MAX_NAMED))
        merged = (self.base.aliases.term(term) for term in named if term and is_ground(term))
        return [term for term in dict.fromkeys(merged) if not (isinstance(term, Const) and term.is_general)]

    @property
    def has_few_individuals(self) -> bool:
        return len(self.base.keys_after(filing.MENTIONS, MAX_NAMED)) < MAX_NAMED

    def weigh(self, links: Sequence[Link]) -> list[float]:
        return self.scoring.weigh(links)

    def applies(self, premise: Premise, conclusion: Literal | None, unless: Clause) -> bool:
        if premise.link and (premise.link.specific, premise.link.general) in self.base.blocked:
            return False
        if conclusion and _overgeneralises(premise, conclusion):
            return False
        if any(is_coincidence(each) if is_guard(each) else self._proves(each) for each in unless if each.is_ground):
            return False
        # Neither a model, nor the lexicon, nor a "usually" ever disputes what the user said outright.
        yields = self.heeds_denials and (premise.link is not None or premise.certainty < 1)
        return not (yields and conclusion and conclusion.is_ground and self._proves(~conclusion, outright=True))

    def _proves(self, goal: Literal, outright: bool = False) -> bool:
        if goal not in self._proved:
            self._proved[goal] = False
            if self.base.shapes(goal.verb, goal.positive) or goal.positive or self.given:
                exact = replace(self, level=Level.BUILT_IN, heeds_denials=False)
                exact._proved = self._proved
                proof = next(Search(exact, Budget(CHECK_STEPS)).answers(suppose(goal, ~goal)), None)
                premises = proof.premises() if proof else []
                is_firm = all(each.certainty == 1 for each in premises) and any(
                    each.source is not Source.BUILTIN for each in premises
                )
                self._proved[goal] = proof is not None and (is_firm or not outright)
        return self._proved[goal]


def _overgeneralises(premise: Premise, conclusion: Literal) -> bool:
    """In "Ada owns a car", a car is some car. What follows of it must not be read as "a car is ..." for all cars."""
    kinds = [term for term in conclusion.args[:2] if isinstance(term, Const) and term.sort is Sort.KIND]
    if conclusion.verb != BE or len(kinds) < 2 or len(premise.clause) < 2:
        return False
    subjects = (each.subject for each in premise.clause if unify(each, conclusion) is not None)
    return any(subject in each.args[1:] and subject != each.subject for subject in subjects for each in premise.clause)
