"""A recipe under consideration, and how it fares on each aspect."""

from dataclasses import dataclass, field
from math import prod

from assistant.knowledge.statements import Statement
from assistant.language.readback import bare
from assistant.logic.proofs import Proof, Source
from assistant.logic.syntax import Const
from assistant.recipes.diners import Restriction
from assistant.recipes.wishes import Aspect, dietary

MET = 0.5
LOOSELY_MET = 0.1  # for "dinner" and the like, which almost any dish will do for


@dataclass
class Finding:
    """`score` is None while the model has yet to be asked."""

    aspect: Aspect
    score: float | None = None
    proof: Proof | None = None
    note: str = ""

    def settle(self, guess: Proof) -> None:
        """By the model's best guess that the recipe has one of the aspect's options."""
        self.proof, self.score = guess, guess.score if self.aspect.wanted else 1 - guess.score
        if self.met and not self.aspect.wanted:
            options = " or ".join(map(bare, self.aspect.options))
            self.proof, self.note = None, f"nothing suggests that it is or has {options}"

    @property
    def is_guess(self) -> bool:
        return bool(self.proof and self.proof.premise and self.proof.premise.source is Source.MODEL)

    @property
    def met(self) -> bool:
        is_loose = self.aspect.wanted and self.aspect.options[0].key in dietary()["asked_as"]
        return self.score is None or (self.score >= LOOSELY_MET if is_loose else self.score >= MET)


@dataclass
class Candidate:
    recipe: Const
    findings: list[Finding] = field(default_factory=list)
    ruled_out: tuple[Restriction, Proof] | None = None
    doubts: list[str] = field(default_factory=list)
    fit: Proof | None = None
    taught: list[Proof] = field(default_factory=list)  # of words of the request that are in no aspect
    liked: list[Statement] = field(default_factory=list)

    @property
    def rank(self) -> tuple[float, ...]:
        return -self.repairs, not self.qualifies, -self.score, -len(self.liked), -(self.fit.score if self.fit else 0)

    @property
    def qualifies(self) -> bool:
        return not self.ruled_out and not self.doubts and all(each.met for each in self.findings)

    @property
    def score(self) -> float:
        factors = (
            each.score for each in self.findings if each.score is not None and (each.aspect.wanted or not each.met)
        )
        return prod(factors) * (self.fit.score if self.fit else 1)

    @property
    def unsettled(self) -> int:
        """Factors of the score that the model has yet to give."""
        return sum(each.score is None and each.aspect.wanted for each in self.findings)

    @property
    def repairs(self) -> int:
        proofs = [*(each.proof for each in self.findings if each.proof and each.met), *self.taught]
        return sum(any(premise.source is Source.REPAIR for premise in proof.premises()) for proof in proofs)
