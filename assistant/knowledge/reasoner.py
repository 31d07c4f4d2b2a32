"""Questions put to the prover, over one knowledge base, with the user's settings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from assistant.knowledge.base import KnowledgeBase
from assistant.knowledge.theory import Level, Scoring, Theory
from assistant.language.readback import bare
from assistant.language.words import singular
from assistant.logic.checker import check
from assistant.logic.formulas import (
    Exists,
    ForAll,
    Formula,
    Implies,
    clauses_of,
    conjuncts,
    instantiate,
    literals_of,
    map_literals,
)
from assistant.logic.proofs import Premise, Proof, suppose
from assistant.logic.syntax import SUBJECT, Const, Literal, Sort, Term, Var, is_ground
from assistant.logic.unification import Substitution, variables_of
from assistant.prover.search import Budget, Search
from assistant.prover.verdicts import Attempt, Outcome, decide, prove
from assistant.settings import Settings

ARBITRARY = "<any>"
ANSWER = "<answer>"


@dataclass
class Reasoner:
    base: KnowledgeBase
    scoring: Scoring
    settings: Settings
    checkpoint: Callable[[], None] = lambda: None

    def theory(self, level: Level, given: Sequence[Premise] = (), claim: Formula | None = None) -> Theory:
        asked = list(literals_of(claim)) if claim else []
        return Theory(self.base, level, self.scoring, self.settings.branching, given, asked=asked)

    def budget(self) -> Budget:
        settings = self.settings
        return Budget(settings.max_steps, settings.max_links, floor=settings.floor, checkpoint=self.checkpoint)

    def decide(self, question: Formula, up_to: Level = Level.MODEL, proofs: int = 1) -> Outcome:
        given, claim = self._pose(question)
        theories = [self.theory(level, given, claim) for level in Level if level <= up_to]
        return decide(claim, theories, self.budget, proofs)

    def prove(self, formula: Formula, level: Level, steps: int | None = None, by_cases: bool = False) -> Attempt:
        """One side only."""
        given, claim = self._pose(formula)
        budget = replace(self.budget(), steps=steps or self.settings.max_steps)
        return prove(claim, self.theory(level, given, claim), budget, by_cases=by_cases)

    def solve(self, question: Formula, gap: Var, level: Level) -> tuple[dict[Term, Proof], bool]:
        """Whatever can fill the gap, each with its best proof, and whether a limit cut the search short."""
        given, claim = self._pose(question)
        answer, budget = Literal(ANSWER, (SUBJECT,), (gap,)), self.budget()
        search = Search(self.theory(level, given, claim), budget)
        found: dict[Term, Proof] = {}
        for clause in clauses_of(Implies(claim, answer)):
            query = suppose(answer, *(each for each in clause if each != answer))
            for proof in search.answers(query):
                if proof.conclusion and is_ground(proof.conclusion.subject):
                    check(proof, [query, *given])
                    found.setdefault(proof.conclusion.subject, proof)
        if level is Level.MODEL or not self.base.rules.all:
            return found, budget.exhausted
        # What takes cases, or holds of everyone, is found by asking about each individual in turn.
        theory = self.theory(Level.STATED, given)
        candidates = [each for each in theory.individuals() if each not in found]
        if theory.has_few_individuals:
            for each in candidates:
                instance = instantiate(claim, {gap: each})
                others = tuple(variables_of(literals_of(instance)))
                attempt = prove(
                    Exists(others, instance) if others else instance, theory, budget, by_cases=theory.has_disjunctions
                )
                found |= dict.fromkeys([each], attempt.proofs[0]) if attempt.proofs else {}
        return found, budget.exhausted or (theory.has_disjunctions and not theory.has_few_individuals and not found)

    def _pose(self, question: Formula) -> tuple[list[Premise], Formula]:
        condition, claim = about_anything(map_literals(question, self.base.aliases.apply))
        return [suppose(*clause) for clause in clauses_of(condition)] if condition else [], claim


def about_anything(question: Formula) -> tuple[Formula | None, Formula]:
    """ "Do snarks glow?" as "take any snark: does it glow?", so that "no" means that none does."""
    if not (isinstance(question, ForAll) and isinstance(rule := question.body, Implies)):
        return None, question
    kinds = {
        c.subject: c.args[1]
        for c in reversed(conjuncts(rule.condition))
        if isinstance(c, Literal) and c.is_a and c.positive
    }
    table: Substitution = {each: _arbitrary(each, kinds.get(each)) for each in question.variables}
    return instantiate(rule.condition, table), instantiate(rule.conclusion, table)


def _arbitrary(variable: Var, kind: Term | None) -> Const:
    if not isinstance(kind, Const):
        return Const(ARBITRARY + variable.key, f"such a thing {variable.key}", Sort.NAME)
    text = f"any {bare(kind)} thing" if kind.sort is Sort.QUALITY else f"any {singular(bare(kind))}"
    return Const(f"{ARBITRARY}{variable.key} {kind.key}", text, Sort.NAME)
