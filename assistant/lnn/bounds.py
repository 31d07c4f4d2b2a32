"""Truth bounds and weighted Lukasiewicz logic.

    And(x) = clamp(bias - sum of w * (1 - x))

Or and Implies are And under De Morgan's laws. Upward, a gate's bounds follow from its inputs'. Downward,
an input's follow from the gate's and the other inputs'.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Bounds(NamedTuple):
    lower: float = 0.0
    upper: float = 1.0

    def __invert__(self) -> "Bounds":
        return Bounds(round(1 - self.upper, 9), round(1 - self.lower, 9))

    @property
    def is_contradictory(self) -> bool:
        return self.lower > self.upper


def _clamp(value: float) -> float:
    return round(min(1.0, max(0.0, value)), 9)


@dataclass(frozen=True)
class Gate:
    """An And, with some inputs and perhaps its output negated."""

    negated_inputs: tuple[bool, ...]
    negated_output: bool
    weights: tuple[float, ...]
    bias: float = 1.0

    def upward(self, inputs: Sequence[Bounds]) -> Bounds:
        result = Bounds(*(_clamp(self.bias - self._shortfall(inputs, side)) for side in (0, 1)))
        return ~result if self.negated_output else result

    def downward(self, output: Bounds, inputs: Sequence[Bounds], at: int) -> Bounds:
        lower, upper = ~output if self.negated_output else output

        def needed(value: float, side: int) -> float:
            return _clamp(1 - (self.bias - value - self._shortfall(inputs, side, skip=at)) / self.weights[at])

        # A clamped output says nothing about how far past the clamp its inputs are.
        result = Bounds(needed(lower, 1) if lower > 0 else 0.0, needed(upper, 0) if upper < 1 else 1.0)
        return ~result if self.negated_inputs[at] else result

    def _shortfall(self, inputs: Sequence[Bounds], side: int, skip: int = -1) -> float:
        signed = ((~each if negated else each)[side] for each, negated in zip(inputs, self.negated_inputs, strict=True))
        return sum(
            weight * (1 - value)
            for at, (weight, value) in enumerate(zip(self.weights, signed, strict=True))
            if at != skip
        )


def and_gate(*weights: float, bias: float = 1) -> Gate:
    return Gate((False,) * len(weights), False, weights, bias)


def or_gate(*weights: float, bias: float = 1) -> Gate:
    return Gate((True,) * len(weights), True, weights, bias)


def implies_gate(condition: float = 1, conclusion: float = 1, bias: float = 1) -> Gate:
    return Gate((False, True), True, (condition, conclusion), bias)


def not_gate() -> Gate:
    return Gate((True,), False, (1,))


def joint_certainty(certainties: Iterable[float]) -> float:
    """The lower bound on what follows from several graded statements together."""
    inputs = [Bounds(each, 1) for each in certainties]
    return and_gate(*[1] * len(inputs)).upward(inputs).lower
