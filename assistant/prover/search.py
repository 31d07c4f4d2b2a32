"""Theory resolution, best first (LLM-TRes, Algorithm 1), with tabled goals.

    A(x) v B(x)    ~C(y) v D(y)    B entails C with score p
    ------------------------------------------------------   (equation 2)
                  A(x) v D(x)  with score p

The theory hands over "B entails C" as a lemma, so that every step is plain resolution. Resolvents are taken
in order of score, then length (equation 7). Each goal is expanded once and its answers are shared, so
recursive rules end. Links wait until nothing better is left, and are then scored in one batch.
"""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple, Protocol

from assistant.logic.proofs import Link, Premise, Proof, Source, infer
from assistant.logic.syntax import MAX_OWNERS, Clause, Literal, is_ground, owners_in
from assistant.logic.unification import Substitution, renamed, substitute, unify


class Theory(Protocol):
    def premises(self, goal: Literal) -> Iterable[Premise]:
        """Clauses with a literal that may unify with the goal, in an order that history does not affect."""

    def applies(self, premise: Premise, conclusion: Literal | None, unless: Clause) -> bool:
        """Whether this instance of the premise survives the user's exceptions and blocks."""

    def weigh(self, links: Sequence[Link]) -> list[float]: ...


@dataclass
class Budget:
    """Limits are counts, never seconds, so that the same question always gets the same answer."""

    steps: int = 60_000
    links: int = 96
    guesses_per_proof: int = 2
    floor: float = 0.7
    exhausted: bool = False
    checkpoint: Callable[[], None] = lambda: None  # raises to cancel the search

    def spend(self) -> bool:
        self.checkpoint()
        self.steps -= 1
        self.exhausted |= self.steps < 0
        return self.steps >= 0


@dataclass(eq=False)
class _Table:
    goal: Literal | None
    answers: dict[Literal | None, list[Proof]] = field(default_factory=dict)
    waiting: list[_Resolvent] = field(default_factory=list)


class _Resolvent(NamedTuple):
    table: _Table
    head: Literal | None
    body: Clause
    unless: Clause
    premise: Premise
    supports: tuple[Proof, ...] = ()

    def under(self, bindings: Substitution) -> _Resolvent:
        if not bindings:
            return self
        body, unless = (tuple(substitute(each, bindings) for each in part) for part in (self.body, self.unless))
        return self._replace(head=self.head and substitute(self.head, bindings), body=body, unless=unless)


class Search:
    def __init__(self, theory: Theory, budget: Budget, supposed: Sequence[Premise] = (), proofs: int = 1) -> None:
        self.theory, self.budget, self.supposed, self.proofs_per_answer = theory, budget, supposed, proofs
        self.fell_short: list[Proof] = []
        self._tables: dict[Literal, _Table] = {}
        self._queue: list[tuple[float, int, int, _Resolvent, Proof | None]] = []
        self._unweighed: list[_Resolvent] = []
        self._numbers = count()

    def refutations(self) -> Iterator[Proof]:
        """Derivations of the empty clause that start from a supposed clause, best first."""
        root = _Table(None)
        for premise in self.supposed:
            self._push(_Resolvent(root, None, premise.clause, (), premise))
        return self._run(root)

    def answers(self, query: Premise) -> Iterator[Proof]:
        """The instances of the query's first literal that follow from it, best first."""
        root = _Table(None)
        self._push(_Resolvent(root, query.clause[0], query.clause[1:], (), query))
        return self._run(root)

    def lacking(self) -> Iterator[tuple[Literal, Premise, int]]:
        """Ground goals that were never proved, with a premise that waits on each and how much else it lacks."""
        for goal, table in self._tables.items():
            if goal.is_ground and not table.answers:
                yield from ((goal, waiter.premise, len(waiter.body) - 1) for waiter in table.waiting)

    def _run(self, root: _Table) -> Iterator[Proof]:
        while self._queue or self._unweighed:
            if self._unweighed and (not self._queue or self._queue[0][0] > -1):
                self._weigh()
                continue
            if not self.budget.spend():
                return
            *_, resolvent, proof = heapq.heappop(self._queue)
            if self._is_settled(resolvent):
                continue
            if proof is None:
                self._advance(resolvent)
            elif self._record(resolvent.table, proof) and resolvent.table is root:
                yield proof

    def _is_settled(self, resolvent: _Resolvent) -> bool:
        return len(resolvent.table.answers.get(resolvent.head, ())) >= self.proofs_per_answer

    def _push(self, resolvent: _Resolvent, weight: float | None = None) -> None:
        step = infer(resolvent.head, resolvent.premise, resolvent.supports, weight or 1)
        heapq.heappush(
            self._queue, (-step.score, step.length, next(self._numbers), resolvent, step if weight else None)
        )

    def _advance(self, resolvent: _Resolvent) -> None:
        if not resolvent.body:
            self._complete(resolvent)
            return
        if not resolvent.premise.is_lemma:
            resolvent = resolvent._replace(body=tuple(sorted(resolvent.body, key=_openness)))
        table = self._table_for(~resolvent.body[0])
        table.waiting.append(resolvent)
        for proofs in table.answers.values():
            for proof in proofs:
                self._resolve(resolvent, proof)

    def _table_for(self, goal: Literal) -> _Table:
        (goal,) = renamed((goal,))
        if goal not in self._tables:
            table = self._tables[goal] = _Table(goal)
            if all(owners_in(term) <= MAX_OWNERS for term in goal.args):
                self._expand(table, self._fresh(goal))
        return self._tables[goal]

    def _expand(self, table: _Table, goal: Literal) -> None:
        for premise in (*self.supposed, *self.theory.premises(goal)):
            for at, head in enumerate(premise.clause[:1] if premise.is_lemma else premise.clause):
                if (bindings := unify(goal, head)) is not None:
                    body = premise.clause[:at] + premise.clause[at + 1 :]
                    self._push(_Resolvent(table, head, body, premise.unless, premise).under(bindings))

    def _resolve(self, resolvent: _Resolvent, answer: Proof) -> None:
        assert answer.conclusion is not None
        bindings = unify(self._fresh(answer.conclusion), ~resolvent.body[0])
        if bindings is not None:
            self._push(
                resolvent._replace(body=resolvent.body[1:], supports=(*resolvent.supports, answer)).under(bindings)
            )

    def _complete(self, resolvent: _Resolvent) -> None:
        too_deep = resolvent.head and any(owners_in(term) > MAX_OWNERS for term in resolvent.head.args)
        if too_deep:
            return
        if resolvent.premise.source is not Source.MODEL:
            self._accept(resolvent, 1.0)
        elif sum(map(_guesses, resolvent.supports)) < self.budget.guesses_per_proof and self.theory.applies(
            resolvent.premise, None, ()
        ):
            self._unweighed.append(resolvent)

    def _accept(self, resolvent: _Resolvent, weight: float) -> None:
        if self.theory.applies(resolvent.premise, resolvent.head, resolvent.unless):
            self._push(resolvent, weight)

    def _weigh(self) -> None:
        batch = [each for each in self._unweighed if each.premise.link and not self._is_settled(each)]
        self._unweighed = []
        links = list(dict.fromkeys(each.premise.link for each in batch if each.premise.link))[: self.budget.links]
        self.budget.links -= len(links)
        weights: dict[Link | None, float] = dict(zip(links, self.theory.weigh(links), strict=True))
        for resolvent in batch:
            weight = weights.get(resolvent.premise.link, 0)
            step = infer(resolvent.head, resolvent.premise, resolvent.supports, weight)
            if weight and step.score >= self.budget.floor:
                self._accept(resolvent, weight)
            elif resolvent.premise.link in weights:
                self.fell_short.append(step)

    def _record(self, table: _Table, proof: Proof) -> bool:
        known = table.answers.setdefault(proof.conclusion and renamed((proof.conclusion,))[0], [])
        # Answers come best first, so one that needs all of an earlier one's premises is subsumed, score and all.
        if any(_grounds(earlier) <= _grounds(proof) for earlier in known):
            return False
        known.append(proof)
        for waiter in table.waiting:
            self._resolve(waiter, proof)
        return True

    def _fresh(self, literal: Literal) -> Literal:
        return literal if literal.is_ground else renamed((literal,), f"?{next(self._numbers)}.")[0]


def _openness(literal: Literal) -> tuple[bool, bool, int]:
    """Narrow goals first. "X is a K" comes last while X is open: of a known X, the theory can often tell."""
    unbound = sum(not is_ground(term) for term in literal.args)
    return unbound == len(literal.args), literal.is_a and not is_ground(literal.subject), unbound


def _guesses(proof: Proof) -> int:
    return 0 if proof.score == 1 else sum(step.weight < 1 for step in proof.walk())


def _grounds(proof: Proof) -> set[Premise]:
    return {premise for premise in proof.premises() if premise.statement is not None or premise.link}
