"""A verdict: try to prove the question and its negation, at each level of trust in turn."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import islice

from assistant.logic.checker import check
from assistant.logic.formulas import Formula, clauses_of, negate
from assistant.logic.proofs import Premise, Proof, suppose
from assistant.logic.syntax import Literal
from assistant.prover.cases import RuleTheory, refute_by_cases
from assistant.prover.search import Budget, Search

MARGIN = 0.1  # by which one guess must beat its opposite


class Verdict(StrEnum):
    YES = "yes"
    NO = "no"
    UNKNOWN = "unknown"
    CONFLICT = "conflict"


@dataclass
class Attempt:
    """What came of trying to prove one formula."""

    proofs: list[Proof] = field(default_factory=list)
    fell_short: list[Proof] = field(default_factory=list)
    lacking: list[tuple[Literal, Premise, int]] = field(default_factory=list)
    limit_reached: bool = False

    @property
    def score(self) -> float:
        return self.proofs[0].score if self.proofs else 0


@dataclass
class Outcome:
    verdict: Verdict
    pro: Attempt
    con: Attempt

    @property
    def proofs(self) -> list[Proof]:
        return {Verdict.YES: self.pro.proofs, Verdict.NO: self.con.proofs}.get(self.verdict, [])


def prove(formula: Formula, theory: RuleTheory, budget: Budget, count: int = 1, by_cases: bool = True) -> Attempt:
    """The best `count` refutations of the formula's negation, each replayed by the checker."""
    supposed = [suppose(*clause) for clause in clauses_of(negate(formula))]
    search = Search(theory, budget, supposed, count)
    proofs = list(islice(search.refutations(), count))
    if not proofs and by_cases and (proof := refute_by_cases(theory, budget, supposed)):
        proofs = [proof]
    for proof in proofs:
        check(proof, [*supposed, *theory.given])
    return Attempt(proofs, search.fell_short, [] if proofs else list(search.lacking()), budget.exhausted)


def decide(question: Formula, theories: Sequence[RuleTheory], budget: Callable[[], Budget], count: int = 1) -> Outcome:
    """The first theory that settles the question has the last word, so an exact proof beats a model's."""
    limit_reached = False
    for theory, by_cases in _rounds(question, theories):
        pro, con = (prove(side, theory, budget(), count, by_cases) for side in (question, negate(question)))
        limit_reached |= pro.limit_reached or con.limit_reached
        if pro.proofs or con.proofs:
            return Outcome(_verdict(pro.score, con.score), pro, con)
    pro.limit_reached = limit_reached
    return Outcome(Verdict.UNKNOWN, pro, con)


def _rounds(question: Formula, theories: Sequence[RuleTheory]) -> Iterator[tuple[RuleTheory, bool]]:
    """Cases cost the most, so they wait until the user's own clauses have given no direct proof either way."""
    yield theories[0], False
    if theories[0].has_disjunctions or not isinstance(question, Literal):
        yield theories[0], True
    yield from ((theory, False) for theory in theories[1:])


def _verdict(pro: float, con: float) -> Verdict:
    if pro == con == 1:
        return Verdict.CONFLICT
    if abs(pro - con) < MARGIN and max(pro, con) < 1:
        return Verdict.UNKNOWN
    return Verdict.YES if pro > con else Verdict.NO
