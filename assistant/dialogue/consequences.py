"""The LNN's jobs: what newly follows, what clashes, and the time-stamped trace of a question."""

from collections.abc import Iterable, Sequence

from assistant.errors import UnclearError
from assistant.knowledge.base import terms_of
from assistant.knowledge.reasoner import Reasoner, about_anything
from assistant.knowledge.statements import Statement
from assistant.knowledge.theory import Level
from assistant.language.readback import bare, say, say_literal
from assistant.lnn.grounding import Model, contradiction, literal_of, relevant
from assistant.lnn.network import LOWER, Neuron, Rule, Update, extract
from assistant.logic.checker import check
from assistant.logic.formulas import Exists, Formula, conjuncts, map_literals
from assistant.logic.proofs import Premise, Proof, suppose
from assistant.logic.syntax import BE, Clause, Const, Literal, Term
from assistant.logic.unification import unify
from assistant.replies import Kind, Reply, TraceStep, reply

JOINS_WHEN_TOLD = 1500
FACTS_PER_INDIVIDUAL = 100


class Stated:
    """The user's own clauses and some extra ones. Model scores never enter the bounds."""

    def __init__(self, reasoner: Reasoner, extra: Sequence[Premise] = ()) -> None:
        self._base, self._extra = reasoner.base, extra
        self._theory = reasoner.theory(Level.STATED)
        self.applies = self._theory.applies

    def facts(self, pattern: Literal) -> list[Premise]:
        units = (each for each in self._extra if len(each.clause) == 1 and each.clause[0].is_ground)
        return [*self._base.facts(pattern), *(each for each in units if unify(pattern, each.clause[0]) is not None)]

    def rules(self, goal: Literal) -> list[Premise]:
        return [*self._theory.rules(goal), *(p for p in self._extra if len(p.clause) > 1 or not p.clause[0].is_ground)]


def _run(
    reasoner: Reasoner, seeds: Sequence[Premise], individuals: Iterable[Term], extra: Sequence[Premise] = ()
) -> Model:
    """Derived facts are never stored, so those about the same individuals are derived afresh."""
    model = Model(Stated(reasoner, extra), JOINS_WHEN_TOLD)
    if reasoner.base.rules.all or any(len(each.clause) > 1 for each in extra):
        named = (term for term in dict.fromkeys(individuals) if not (isinstance(term, Const) and term.is_general))
        seeds = [*seeds, *(each for term in named for each in reasoner.base.facts_about(term, FACTS_PER_INDIVIDUAL))]
    model.run(seeds)
    return model


def _derived(model: Model) -> dict[Literal, Update]:
    ends = (each for update in model.network.log for each in update.neuron.reasons if each is update)
    sound = (each for each in ends if each.rule is not Rule.INPUT and not each.neuron.bounds.is_contradictory)
    found = {literal: each for each in sound if (literal := literal_of(each)) and _strength(each) > 0.5}
    return {literal: each for literal, each in found.items() if "<some" not in literal.key}


def _strength(update: Update) -> float:
    return update.bounds.lower if update.side == LOWER else 1 - update.bounds.upper


def _worded(literal: Literal, update: Update) -> str:
    return ("" if _strength(update) == 1 else "probably ") + say_literal(literal)


def following_from(reasoner: Reasoner, statements: Sequence[Statement]) -> dict[Literal, str]:
    """What follows by way of these stored statements, nearest first."""
    ids = {each.id for each in statements}
    seeds = [premise for each in statements for premise in reasoner.base.premises_of(each)]
    derived = _derived(_run(reasoner, seeds, terms_of(statements)))
    uses_them = {
        literal: _worded(literal, update)
        for literal, update in derived.items()
        if any(each.premise and each.premise.statement in ids for each in extract([update]))
    }
    return dict(sorted(uses_them.items(), key=lambda item: not item[0].positive))


def derived_about(reasoner: Reasoner, term: Term) -> list[str]:
    derived = _derived(_run(reasoner, reasoner.base.facts_about(term, FACTS_PER_INDIVIDUAL), []))
    return [_worded(literal, update) for literal, update in derived.items() if term in literal.args]


def clash(reasoner: Reasoner, statement: Statement) -> Proof | None:
    """A contradiction that the statement would bring, by unit propagation alone."""
    supposed = [suppose(*map(reasoner.base.aliases.apply, clause)) for clause in statement.clauses]
    model = _run(reasoner, supposed, terms_of([statement]), supposed)
    for proof in map(contradiction, model.network.contradictions):
        if set(supposed) & set(proof.premises()) and all(each.certainty == 1 for each in proof.premises()):
            check(proof, supposed)
            return proof
    return None


def trace(reasoner: Reasoner, question: Formula) -> tuple[Reply, list[Update]]:
    condition, claim = about_anything(map_literals(question, reasoner.base.aliases.apply))
    given, goals = (
        _literals(condition) if condition else (),
        _literals(claim.body if isinstance(claim, Exists) else claim),
    )
    knowledge = Stated(reasoner, [suppose(each) for each in given])
    model = Model(knowledge)
    model.run(relevant(knowledge, goals))
    neuron = model.query(goals)
    is_flipped = neuron.atom is not None and not goals[0].positive
    lower, upper = ~neuron.bounds if is_flipped else neuron.bounds
    verdict = "conflict" if lower > upper else "yes" if lower > 0.5 else "no" if upper < 0.5 else "unknown"
    updates = extract(neuron.reasons)
    text = f'{verdict.capitalize()}: "{say(question)}" has bounds [{lower:g}, {upper:g}].'
    if verdict == "unknown":
        text += (
            " The trace uses your own statements alone, without guesses or cases; the plain question may get further."
        )
    return reply(Kind.ANSWER, text, verdict=verdict, trace=tuple(map(traced, updates))), updates


def _literals(formula: Formula) -> Clause:
    literals = tuple(each for each in conjuncts(formula) if isinstance(each, Literal))
    if len(literals) < len(conjuncts(formula)):
        raise UnclearError('I can trace a question about one fact, or several joined by "and".')
    return literals


def traced(update: Update) -> TraceStep:
    name, grounding = _named(update.neuron)
    sources = tuple(f"{node}({', '.join(args)})" for node, args in (_named(each.neuron) for each in update.sources))
    return TraceStep(
        update.time, name, grounding, (update.bounds.lower, update.bounds.upper), update.rule.value, sources
    )


def _named(neuron: Neuron) -> tuple[str, tuple[str, ...]]:
    """ "is a dog" is the node dog, as in the paper."""
    terms = list(neuron.grounding)
    name = terms.pop(1).key if neuron.atom and neuron.atom.verb == BE and neuron.atom.get("object") else neuron.name
    return name, tuple(map(bare, terms)) or ("*",)
