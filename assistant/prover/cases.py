"""Proof by cases, for what unit resolution misses when clauses have several positive literals.

Take a clause whose conditions hold and none of whose alternatives does, and refute each alternative in turn.
If there is no such clause, the atoms proved so far are a countermodel and nothing follows.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Protocol

from assistant.logic.proofs import Premise, Proof, Source, infer, suppose
from assistant.logic.syntax import MAX_OWNERS, Clause, Const, Literal, Term, owners_in
from assistant.logic.unification import Substitution, renamed, substitute, unify, variables_of
from assistant.prover.search import Budget, Search, Theory

MAX_OPEN_CASES = 150
_Instance = tuple[Premise, Clause]


class RuleTheory(Theory, Protocol):
    @property
    def given(self) -> Sequence[Premise]: ...

    @property
    def has_disjunctions(self) -> bool: ...

    def rules(self, goal: Literal) -> Iterable[Premise]:
        """Those of `premises` that are stored and have more than one literal."""

    def individuals(self) -> Sequence[Term]: ...


def refute_by_cases(theory: RuleTheory, budget: Budget, supposed: Sequence[Premise]) -> Proof | None:
    disjunctions = [each for each in _connected(theory, budget, supposed) if sum(lit.positive for lit in each[1]) > 1]
    proof = _Cases(theory, budget, disjunctions, supposed).refute(list(supposed)) if disjunctions else None
    # A contradiction among the stored clauses alone must not prove whatever was asked.
    return proof if proof and set(supposed) & set(proof.premises()) else None


def _connected(theory: RuleTheory, budget: Budget, supposed: Sequence[Premise]) -> list[_Instance]:
    """The clauses that a chain of resolutions can reach from the supposed ones, as specific as it leaves them."""
    instances = dict.fromkeys((premise, premise.clause) for premise in supposed)
    goals = [renamed((~each,))[0] for premise in supposed for each in premise.clause]
    seen = set(goals)
    while goals and budget.spend():
        goal = goals.pop()
        for premise in (*supposed, *theory.rules(goal)):
            for head in premise.clause:
                if (bindings := unify(goal, head)) is None:
                    continue
                instances[premise, renamed(tuple(substitute(each, bindings) for each in premise.clause), "_")] = None
                for other in premise.clause:
                    (following,) = renamed((~substitute(other, bindings),))
                    if (
                        other is not head
                        and following not in seen
                        and max(map(owners_in, following.args)) <= MAX_OWNERS
                    ):
                        seen.add(following)
                        goals.append(following)
    return list(instances)


class _Cases:
    def __init__(self, theory: RuleTheory, budget: Budget, disjunctions: list[_Instance], asked: Sequence[Premise]):
        self.theory, self.budget, self.disjunctions = theory, budget, disjunctions
        self.named = [term for each in asked for lit in each.clause for term in lit.args if isinstance(term, Const)]

    def refute(self, supposed: list[Premise]) -> Proof | None:
        search = Search(self.theory, self.budget, supposed)
        if proof := next(search.refutations(), None):
            return proof
        self.budget.exhausted |= len(supposed) > MAX_OPEN_CASES
        undecided = None if self.budget.exhausted else next(self._undecided(search), None)
        if undecided is None:
            return None
        premise, conditions, alternatives = undecided
        denials = []
        for alternative in alternatives:
            case = self.refute([*supposed, suppose(alternative)])
            if case is None or suppose(alternative) not in case.premises():
                return case
            denials.append(infer(~alternative, None, (case,)))
        return infer(None, premise, (*conditions, *denials))

    def _undecided(self, search: Search) -> Iterator[tuple[Premise, tuple[Proof, ...], Clause]]:
        for premise, clause in self.disjunctions:
            for bindings_proof, instance in self._instances(search, clause):
                alternatives = tuple(dict.fromkeys(each for each in instance if each.positive))
                if not any(_solutions(search, (~each,)) for each in alternatives) and self._applies(premise, instance):
                    yield premise, bindings_proof.supports, alternatives

    def _applies(self, premise: Premise, instance: Clause) -> bool:
        bindings: Substitution = {}
        for general, specific in zip(premise.clause, instance, strict=True):
            bindings |= unify(general, specific) or {}
        return self.theory.applies(premise, None, tuple(substitute(each, bindings) for each in premise.unless))

    def _instances(self, search: Search, clause: Clause) -> Iterator[tuple[Proof, Clause]]:
        """Ground instances whose conditions are proved."""
        conditions = tuple(each for each in clause if not each.positive)
        for proof in _solutions(search, conditions):
            assert proof.conclusion is not None
            (values,) = renamed((proof.conclusion,), "free")
            partial = tuple(substitute(each, unify(_answer(conditions), values) or {}) for each in clause)
            free = variables_of(partial)
            domain = list(dict.fromkeys([*self.named, *self.theory.individuals()])) if free else []
            for choice in product(domain, repeat=len(free)):
                if not self.budget.spend():
                    return
                yield proof, tuple(substitute(each, dict(zip(free, choice, strict=True))) for each in partial)


def _answer(body: Clause) -> Literal:
    variables = variables_of(body)
    return Literal("<answer>", tuple(map(str, range(len(variables)))), tuple(variables))


def _solutions(search: Search, body: Clause) -> list[Proof]:
    return list(search.answers(Premise((_answer(body), *body), Source.SUPPOSED)))
