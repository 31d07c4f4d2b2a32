"""Proofs as numbered steps in plain English."""

from collections.abc import Iterable

from assistant.knowledge.base import KnowledgeBase
from assistant.knowledge.reasoner import ANSWER, ARBITRARY
from assistant.knowledge.statements import Statement
from assistant.language.readback import bare, say_literal
from assistant.logic.proofs import Premise, Proof, Source
from assistant.logic.syntax import OBJECT, SUBJECT, Clause, Literal
from assistant.replies import Step

DERIVED = "derived"


def notation(clause: Clause) -> str:
    def atom(literal: Literal) -> str:
        args = (bare(term) if role in (SUBJECT, OBJECT) else f"{role}: {bare(term)}" for role, term in literal.slots())
        return f"{'' if literal.positive else '~'}{literal.verb.strip('<>').replace(' ', '_')}({', '.join(args)})"

    return " | ".join(map(atom, clause))


def cite(statement: Statement) -> Step:
    clauses = " & ".join(map(notation, statement.clauses))
    return Step(statement.text, statement.source.value, statement.said, statement.certainty, (), clauses, statement.id)


class Explanation:
    """Steps in order, each given once however many proofs use it."""

    def __init__(self, base: KnowledgeBase) -> None:
        self._base = base
        self._numbers: dict[str, int] = {}
        self.steps: tuple[Step, ...] = ()

    def add(self, step: Step) -> int:
        if step.text not in self._numbers:
            self.steps += (step,)
            self._numbers[step.text] = len(self.steps)
        return self._numbers[step.text]

    def add_proof(self, proof: Proof) -> tuple[int, ...]:
        """Returns the numbers of the steps that the proof ends in."""
        ends: dict[Proof, tuple[int, ...]] = {}
        cases = {~step.conclusion for step in proof.walk() if step.premise is None and step.conclusion}
        for step in proof.walk():
            grounds = [number for support in step.supports for number in ends[support]]
            grounds += self._ground(step, step.premise, cases) if step.premise else []
            ends[step] = self._conclude(step, tuple(dict.fromkeys(grounds)), is_last=step is proof)
        return ends[proof]

    def _ground(self, step: Proof, premise: Premise, cases: set[Literal]) -> list[int]:
        if premise.statement is not None:
            return [self.add(cite(self._base.get(premise.statement)))]
        if premise.source is Source.SUPPOSED:
            is_used = step.conclusion and not step.supports and not step.conclusion.subject.key.startswith(ARBITRARY)
            is_case = premise.clause[0] in cases
            return (
                [self.add(Step(f"suppose that {say_literal(premise.clause[0])}", DERIVED))]
                if is_used or is_case
                else []
            )
        if not premise.text:
            return []
        link = (premise.link.specific, premise.link.general) if premise.link else None
        clause = notation((*premise.clause[1:], premise.clause[0]))
        return [self.add(Step(premise.text, premise.source.value, None, step.weight, (), clause, None, link))]

    def _conclude(self, step: Proof, grounds: tuple[int, ...], is_last: bool) -> tuple[int, ...]:
        conclusion = step.conclusion
        if conclusion is None:
            is_indirect = any(each.text.startswith("suppose") for each in self.steps) and (
                len(grounds) > 1 or not is_last
            )
            return (
                (self.add(Step("these cannot all be true", DERIVED, None, step.score, grounds)),)
                if is_indirect
                else grounds
            )
        if conclusion.verb == ANSWER or (len(grounds) < 2 and step.premise):
            return grounds
        text = f"so {say_literal(conclusion)}"
        return (self.add(Step(text, DERIVED, None, step.score, grounds, notation((conclusion,)))),)


def explain(base: KnowledgeBase, proofs: Iterable[Proof]) -> tuple[Step, ...]:
    explanation = Explanation(base)
    for proof in proofs:
        explanation.add_proof(proof)
    return explanation.steps


def statements_in(base: KnowledgeBase, proof: Proof) -> list[Statement]:
    return list({p.statement: base.get(p.statement) for p in proof.premises() if p.statement is not None}.values())


def shortfalls(steps: Iterable[Proof], limit: int = 3) -> tuple[Step, ...]:
    """The model's links that came closest."""
    closest = {
        step.premise.text: Step(step.premise.text, "model", None, step.weight, link=(link.specific, link.general))
        for step in sorted(steps, key=lambda step: -step.weight)
        if step.premise and (link := step.premise.link)
    }
    return tuple(closest.values())[:limit]
