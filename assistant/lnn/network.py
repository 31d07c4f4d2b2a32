"""A ground Logical Neural Network, with the log that proofs are extracted from (Lebese et al., Algorithm 1).

Only updates that tighten a bound are logged, each with its time, its rule and the earlier *updates* it came
from. Pointing at updates rather than nodes keeps the proofs of recursive rules free of circles.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from assistant.lnn.bounds import Bounds, Gate
from assistant.logic.proofs import Premise
from assistant.logic.syntax import Literal, Term

LOWER, UPPER = 0, 1


class Rule(StrEnum):
    INPUT = "Input"
    UPWARD = "UI"
    DOWNWARD = "DI"


class Quantifier(StrEnum):
    FORALL = "ForAll"
    EXISTS = "Exists"


@dataclass(eq=False)
class Neuron:
    """One grounding of a node. A quantifier's inputs are the groundings of its body made so far."""

    name: str
    grounding: tuple[Term, ...] = ()
    operator: Gate | Quantifier | None = None
    inputs: list[Neuron] = field(default_factory=list)
    atom: Literal | None = None
    premise: Premise | None = None  # the clause instance that a gate belongs to
    bounds: Bounds = field(default_factory=Bounds)
    reasons: list[Update | None] = field(default_factory=lambda: [None, None])
    outputs: list[Neuron] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Update:
    time: int
    neuron: Neuron
    side: int
    bounds: Bounds
    rule: Rule
    sources: tuple[Update, ...] = ()
    premise: Premise | None = None


class Network:
    def __init__(self) -> None:
        self.time = 0
        self.log: list[Update] = []
        self.contradictions: list[Neuron] = []
        self._stale: dict[Neuron, None] = {}

    def connect(self, neuron: Neuron, inputs: Iterable[Neuron]) -> Neuron:
        for each in inputs:
            neuron.inputs.append(each)
            each.outputs.append(neuron)
        self._stale[neuron] = None
        return neuron

    def give(self, neuron: Neuron, bounds: Bounds, premise: Premise | None = None) -> None:
        for side in (LOWER, UPPER):
            self._tighten(neuron, side, bounds[side], Rule.INPUT, (), premise)

    def converge(self) -> None:
        """Upward and downward passes in turn, until no bound moves. Bounds only tighten, so this ends."""
        while self._stale:
            self.time += 1
            for neuron in (touched := list(self._stale)):
                self._upward(neuron)
            self.time += 1
            pending, self._stale = dict.fromkeys([*touched, *self._stale]), {}
            for neuron in pending:
                self._downward(neuron)

    def _upward(self, neuron: Neuron) -> None:
        if isinstance(gate := neuron.operator, Gate):
            result = gate.upward([each.bounds for each in neuron.inputs])
            for side in (LOWER, UPPER):
                sources = _reasons(neuron.inputs, [side ^ gate.negated_output ^ flip for flip in gate.negated_inputs])
                self._tighten(neuron, side, result[side], Rule.UPWARD, sources)
        elif neuron.inputs:
            # The world is open: one witness proves Exists and one counterexample refutes ForAll, never the reverse.
            side = LOWER if neuron.operator is Quantifier.EXISTS else UPPER
            best = (max if side == LOWER else min)(neuron.inputs, key=lambda each: each.bounds[side])
            self._tighten(neuron, side, best.bounds[side], Rule.UPWARD, _reasons([best], [side]))
        for output in neuron.outputs:
            if output in self._stale and any(each and each.time == self.time for each in neuron.reasons):
                self._upward(output)

    def _downward(self, neuron: Neuron) -> None:
        if neuron.bounds.is_contradictory:
            return
        for at, each in enumerate(neuron.inputs):
            before = each.bounds
            if isinstance(gate := neuron.operator, Gate):
                self._infer_input(neuron, gate, at)
            else:
                # ForAll hands down only its lower bound, and Exists only its upper.
                side = LOWER if neuron.operator is Quantifier.FORALL else UPPER
                self._tighten(each, side, neuron.bounds[side], Rule.DOWNWARD, _reasons([neuron], [side]))
            if each.bounds != before:
                self._downward(each)

    def _infer_input(self, neuron: Neuron, gate: Gate, at: int) -> None:
        others = [
            (each, flip)
            for n, (each, flip) in enumerate(zip(neuron.inputs, gate.negated_inputs, strict=True))
            if n != at
        ]
        if any(each.bounds.is_contradictory for each, _ in others):
            return
        result = gate.downward(neuron.bounds, [each.bounds for each in neuron.inputs], at)
        for side in (LOWER, UPPER):
            inner = side ^ gate.negated_inputs[at]
            sides = [inner ^ gate.negated_output, *(1 ^ inner ^ flip for _, flip in others)]
            sources = _reasons([neuron, *(each for each, _ in others)], sides)
            self._tighten(neuron.inputs[at], side, result[side], Rule.DOWNWARD, sources, neuron.premise)

    def _tighten(
        self,
        neuron: Neuron,
        side: int,
        value: float,
        rule: Rule,
        sources: tuple[Update, ...],
        premise: Premise | None = None,
    ) -> None:
        if (value <= neuron.bounds.lower) if side == LOWER else (value >= neuron.bounds.upper):
            return
        was_sound = not neuron.bounds.is_contradictory
        neuron.bounds = Bounds(value, neuron.bounds.upper) if side == LOWER else Bounds(neuron.bounds.lower, value)
        update = Update(0 if rule is Rule.INPUT else self.time, neuron, side, neuron.bounds, rule, sources, premise)
        neuron.reasons[side] = update
        self.log.append(update)
        self.contradictions += [neuron] * (was_sound and neuron.bounds.is_contradictory)
        self._stale |= dict.fromkeys([neuron, *neuron.outputs])


def _reasons(neurons: Sequence[Neuron], sides: Sequence[int]) -> tuple[Update, ...]:
    return tuple(reason for neuron, side in zip(neurons, sides, strict=True) if (reason := neuron.reasons[side]))


def extract(ends: Iterable[Update | None]) -> list[Update]:
    """The updates that some final ones rest on, in time order, sources first."""
    kept: dict[Update, None] = {}
    stack = [(each, False) for each in ends if each]
    while stack:
        update, ready = stack.pop()
        if ready:
            kept[update] = None
        elif update not in kept:
            stack += [(update, True), *((source, False) for source in reversed(update.sources))]
    return sorted(kept, key=lambda update: update.time)
