"""Build the network over the part of a knowledge base that matters.

A rule is grounded only where it could move a bound: where all of its literals but one are known to be false.
Those groundings are found by indexed joins, starting from each atom whose bounds have just moved.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from assistant.lnn.bounds import Bounds, Gate, and_gate, implies_gate, not_gate, or_gate
from assistant.lnn.network import LOWER, UPPER, Network, Neuron, Quantifier, Update, extract
from assistant.logic.proofs import Premise, Proof, infer
from assistant.logic.syntax import MAX_OWNERS, Clause, Literal, Term, is_ground, owners_in
from assistant.logic.unification import Substitution, renamed, resolve_term, substitute, unify, variables_of


class Knowledge(Protocol):
    def facts(self, pattern: Literal) -> Iterable[Premise]: ...

    def rules(self, goal: Literal) -> Iterable[Premise]: ...

    def applies(self, premise: Premise, conclusion: Literal | None, unless: Clause) -> bool: ...


class Model:
    def __init__(self, knowledge: Knowledge, max_joins: int = 20_000) -> None:
        self.knowledge, self.joins_left = knowledge, max_joins
        self.network = Network()
        self._atoms: dict[Literal, Neuron] = {}
        self._known: dict[tuple[str, bool, Term | None], dict[Literal, None]] = defaultdict(dict)
        self._roots: dict[Premise, Neuron] = {}
        self._grounded: set[tuple[Premise, Clause]] = set()
        self._read = 0

    def atom(self, literal: Literal) -> Neuron:
        """The neuron of a ground atom, with whatever the base says of it."""
        atom = literal if literal.positive else ~literal
        if atom not in self._atoms:
            neuron = self._atoms[atom] = Neuron(atom.verb, atom.args, atom=atom)
            for premise in (*self.knowledge.facts(atom), *self.knowledge.facts(~atom)):
                bounds = Bounds(premise.certainty, 1)
                self.network.give(neuron, bounds if premise.clause[0].positive else ~bounds, premise)
        return self._atoms[atom]

    def run(self, seeds: Iterable[Premise]) -> None:
        """Infer all that follows from the seeds, together with whatever they join with."""
        for premise in seeds:
            if len(premise.clause) == 1 and premise.clause[0].is_ground:
                self.atom(premise.clause[0])
            else:
                self._ground(premise, {}, premise.clause)
        self.network.converge()
        while self._read < len(self.network.log) and self.joins_left > 0:
            fresh, self._read = self.network.log[self._read :], len(self.network.log)
            literals = list(dict.fromkeys(literal for update in fresh if (literal := literal_of(update))))
            for literal in literals:
                for term in (None, *literal.args):
                    self._known[literal.verb, literal.positive, term][literal] = None
            for literal in literals:
                self._trigger(literal)
            self.network.converge()

    def query(self, conjuncts: Clause) -> Neuron:
        """A neuron for "some instance of all these holds", or the atom's own for one ground literal."""
        if len(conjuncts) == 1 and conjuncts[0].is_ground:
            return self.atom(conjuncts[0])
        exists = Neuron(Quantifier.EXISTS, operator=Quantifier.EXISTS)
        for bindings in list(self._join(tuple(~each for each in conjuncts), {}, spare=0)):
            instance = tuple(substitute(each, bindings) for each in conjuncts)
            values = tuple(resolve_term(each, bindings) for each in variables_of(conjuncts))
            self.network.connect(exists, [self._gate("And", and_gate, instance, values, None)])
        self.network.converge()
        return exists

    def _trigger(self, known: Literal) -> None:
        for premise in self.knowledge.rules(~known):
            for at, literal in enumerate(premise.clause):
                if (bindings := unify(literal, ~known)) is not None:
                    self._ground(premise, bindings, premise.clause[:at] + premise.clause[at + 1 :])

    def _ground(self, premise: Premise, start: Substitution, rest: Clause) -> None:
        for bindings in list(self._join(rest, start, spare=1)):
            instance = tuple(substitute(each, bindings) for each in premise.clause)
            is_usable = all(each.is_ground and max(map(owners_in, each.args)) <= MAX_OWNERS for each in instance)
            if is_usable and (premise, instance) not in self._grounded:
                self._grounded.add((premise, instance))
                if self.knowledge.applies(premise, None, tuple(substitute(each, bindings) for each in premise.unless)):
                    self._add_instance(
                        premise, instance, tuple(resolve_term(v, bindings) for v in variables_of(premise.clause))
                    )

    def _join(self, literals: Clause, bindings: Substitution, spare: int) -> Iterator[Substitution]:
        """Bindings under which all but `spare` of the literals are known to be false."""
        if len(literals) <= spare:
            yield bindings
        if not literals or (all(substitute(each, bindings).is_ground for each in literals) and len(literals) <= spare):
            return
        first, *rest = sorted(literals, key=lambda each: len(list(substitute(each, bindings).variables())))
        pattern = ~substitute(first, bindings)
        derived = self._known[pattern.verb, pattern.positive, next(filter(is_ground, pattern.args), None)]
        for known in dict.fromkeys([*derived, *(premise.clause[0] for premise in self.knowledge.facts(pattern))]):
            self.joins_left -= 1
            if self.joins_left < 0:
                return
            if (extended := unify(pattern, known, bindings)) is not None:
                yield from self._join(tuple(rest), extended, spare)
        if spare and rest:
            yield from self._join(tuple(rest), bindings, spare - 1)

    def _add_instance(self, premise: Premise, instance: Clause, values: tuple[Term, ...]) -> None:
        if premise not in self._roots:
            root = self._roots[premise] = Neuron(f"ForAll_{len(self._roots)}", operator=Quantifier.FORALL)
            self.network.give(root, Bounds(premise.certainty, 1), premise)
        root = self._roots[premise]
        number = root.name.partition("_")[2]
        conditions = tuple(~each for each in instance[:-1] if not each.positive)
        alternatives = tuple(each for at, each in enumerate(instance) if each.positive or at == len(instance) - 1)
        body = self._gate(f"Or_{number}", or_gate, alternatives, values, premise)
        if conditions:
            sides = [self._gate(f"And_{number}", and_gate, conditions, values, premise), body]
            body = self.network.connect(Neuron(f"Implies_{number}", values, implies_gate(), premise=premise), sides)
        self.network.connect(root, [body])

    def _gate(
        self, name: str, make: GateMaker, literals: Clause, values: tuple[Term, ...], premise: Premise | None
    ) -> Neuron:
        inputs = [
            self.atom(each)
            if each.positive
            else self.network.connect(Neuron("Not", each.args, not_gate(), premise=premise), [self.atom(each)])
            for each in dict.fromkeys(literals)
        ]
        return (
            inputs[0]
            if len(inputs) == 1
            else self.network.connect(Neuron(name, values, make(*[1] * len(inputs)), premise=premise), inputs)
        )


class GateMaker(Protocol):
    def __call__(self, *weights: float) -> Gate: ...


def literal_of(update: Update) -> Literal | None:
    """What an update says of an atom: that it holds, if the lower bound rose, or else that it does not."""
    atom = update.neuron.atom
    return atom and (atom if update.side == LOWER else ~atom)


def relevant(knowledge: Knowledge, goals: Sequence[Literal], limit: int = 2000) -> list[Premise]:
    """The facts and rules that a chain of rules connects with the goals, nearest first."""
    patterns = [renamed((each,))[0] for goal in goals for each in (goal, ~goal)]
    seen, found = set(patterns), dict[Premise, None]()
    for pattern in patterns:
        found |= dict.fromkeys(list(knowledge.facts(pattern))[:limit])
        for premise in knowledge.rules(pattern):
            for head in premise.clause:
                if (bindings := unify(pattern, head)) is not None:
                    found |= {premise: None} if len(premise.clause) == 1 else {}
                    others = {
                        renamed((~substitute(each, bindings),))[0]: None for each in premise.clause if each is not head
                    }
                    patterns += [
                        each for each in others if each not in seen and max(map(owners_in, each.args)) <= MAX_OWNERS
                    ]
                    seen |= others.keys()
        if len(found) > limit or len(patterns) > limit:
            break
    return list(found)


def as_proof(end: Update) -> Proof:
    """An atom's or a clash's updates as the prover's kind of proof, with the gates between atoms folded away."""
    proofs: dict[Update, Proof] = {}
    for update in extract([end]):
        if literal := literal_of(update):
            premise, supports = _between([update])
            proofs[update] = infer(literal, premise, tuple(proofs[each] for each in supports))
    return proofs[end]


def contradiction(neuron: Neuron) -> Proof:
    """Both derivations that meet at a neuron whose bounds have crossed."""
    ends = [each for each in (neuron.reasons[LOWER], neuron.reasons[UPPER]) if each]
    if neuron.atom is None:
        premise, supports = _between(ends)
        return infer(None, premise, tuple(map(as_proof, supports)))
    holds, fails = map(as_proof, ends)
    return infer(None, fails.premise, (*fails.supports, holds))


def _between(updates: list[Update]) -> tuple[Premise | None, list[Update]]:
    """The clause behind some updates, and the nearest updates of atoms that they rest on."""
    premise, supports = None, dict[Update, None]()
    for update in (stack := list(updates)):
        premise = premise or update.premise
        for source in update.sources:
            if source.neuron.atom:
                supports[source] = None
            else:
                stack.append(source)
    return premise, list(supports)
