"""Replay a proof before it is shown. This shares nothing with the search but unification."""

from collections.abc import Collection
from math import isclose, prod

from assistant.logic.proofs import Premise, Proof, Source, suppose
from assistant.logic.syntax import Clause, Const, Literal
from assistant.logic.unification import Substitution, renamed, substitute, unify


class InvalidProofError(AssertionError):
    """A fault in an engine: the proof does not follow from its premises."""


def check(proof: Proof, may_suppose: Collection[Premise] = ()) -> None:
    undischarged: dict[Proof, set[Premise]] = {}
    for step in proof.walk():
        supposed = set().union(*(undischarged[support] for support in step.supports))
        if step.premise is None:
            supposed.discard(_reductio_supposition(step))
        elif not _resolves(step, step.premise.clause):
            raise InvalidProofError(f"{step.conclusion} does not follow from {step.premise.clause}")
        elif step.premise.source is Source.SUPPOSED:
            supposed.add(step.premise)
        if not isclose(step.score, step.weight * prod(support.score for support in step.supports)):
            raise InvalidProofError(f"the score of {step.conclusion} is not the product of its steps")
        undischarged[step] = supposed
    if not undischarged[proof] <= set(may_suppose):
        raise InvalidProofError("the proof rests on an open supposition")


def _reductio_supposition(step: Proof) -> Premise:
    if step.conclusion is None or not step.conclusion.is_ground or [s.conclusion for s in step.supports] != [None]:
        raise InvalidProofError("a reductio needs a ground conclusion and one contradiction")
    return suppose(~step.conclusion)


def _resolves(step: Proof, clause: Clause) -> bool:
    """Whether one instance of the clause has only the conclusion and literals that the supports deny."""
    denials = [support.conclusion for support in step.supports if support.conclusion]
    allowed = [~each for each in denials]
    if step.conclusion:
        arbitrary: Substitution = {each: Const(f"<any {each.key}>") for each in step.conclusion.variables()}
        allowed.append(substitute(step.conclusion, arbitrary))
    return len(denials) == len(step.supports) and _covers(renamed(clause, "clause"), allowed, {})


def _covers(clause: Clause, allowed: list[Literal], bindings: Substitution) -> bool:
    if not clause:
        return True
    options = (unify(clause[0], renamed((each,), f"{len(clause)}.")[0], bindings) for each in allowed)
    return any(option is not None and _covers(clause[1:], allowed, option) for option in options)
