"""What has to give way when a new statement is to hold: clashing statements, and values that it replaces."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from assistant.dialogue.consequences import clash
from assistant.knowledge.base import KnowledgeBase
from assistant.knowledge.kinds import ANY
from assistant.knowledge.lemmas import amount_of
from assistant.knowledge.reasoner import ARBITRARY, Reasoner, about_anything
from assistant.knowledge.statements import BLOCKS, Statement
from assistant.knowledge.theory import Level
from assistant.language.amounts import within
from assistant.language.verbs import CALLED
from assistant.language.words import word_class
from assistant.logic.formulas import ForAll, Formula, Implies, negate
from assistant.logic.proofs import Premise, Proof
from assistant.logic.syntax import BE, OBJECT, SUBJECT, Const, Literal, Owned, Term, Var, is_a
from assistant.logic.unification import fingerprint, unify

CLASH_STEPS = 4000


def contradiction(reasoner: Reasoner, statement: Statement, thorough: bool = True) -> Proof | None:
    """A proof, from what the user has said outright, that the statement cannot hold.

    The LNN's bounds find most; a bounded refutation follows, for cases and for differences of detail.
    """
    formula = statement.formula
    if statement.certainty < 1 or (statement.fact and statement.fact.verb in (CALLED, BLOCKS)):
        return None
    by_cases = thorough and reasoner.base.rules.has_disjunctions
    attempts = (reasoner.prove(each, Level.STATED, CLASH_STEPS, by_cases) for each in _denials(formula, thorough))
    return clash(reasoner, statement) or next((each.proofs[0] for each in attempts if each.proofs), None)


def _denials(formula: Formula, thorough: bool) -> Iterator[Formula]:
    if _kind_of(formula) and isinstance(formula, ForAll) and isinstance(rule := formula.body, Implies):
        yield ForAll(formula.variables, Implies(rule.condition, negate(rule.conclusion)))
    if thorough or isinstance(formula, Literal):
        yield negate(formula)


def _kind_of(formula: Formula) -> Term | None:
    """The penguins of "penguins don't fly"."""
    condition, claim = about_anything(formula)
    is_simple = isinstance(condition, Literal) and condition.is_a and condition.positive and isinstance(claim, Literal)
    return condition.args[1] if is_simple and isinstance(condition, Literal) else None


@dataclass
class Revision:
    statement: Statement
    retired: list[Statement] = field(default_factory=list)
    excepted: list[tuple[Statement, Term]] = field(default_factory=list)


def make_room(reasoner: Reasoner, statement: Statement, max_rounds: int = 50) -> Revision:
    """Store the statement, retiring facts that deny it and making it an exception to wider rules that do."""
    base, revision = reasoner.base, Revision(statement)
    exceptions: list[tuple[str, Literal]] = []
    with base.trying(exceptions) as refresh:
        for _ in range(max_rounds):
            proof = contradiction(reasoner, statement)
            step = proof and _nearest_stated(proof)
            if not (step and step.premise and step.premise.statement):
                break
            culprit = base.get(step.premise.statement)
            if (exception := _exception(base, statement, culprit, step)) and exception not in exceptions:
                exceptions.append(exception)
                revision.excepted.append((culprit, exception[1].args[1]))
                refresh()
            else:
                base.retire([culprit])
                revision.retired.append(culprit)
    (revision.statement,) = base.add([replace(statement, overrides=tuple(exceptions))])
    return revision


def _nearest_stated(proof: Proof) -> Proof | None:
    """The stored premise that meets the new statement most directly."""
    steps = [proof]
    supposed = [
        step
        for step in proof.walk()
        if step.premise
        and step.premise.source == "supposed"
        and not step.supports
        and step.conclusion
        and not step.conclusion.subject.key.startswith(ARBITRARY)
    ]
    if not (proof.premise and proof.premise.source == "supposed"):
        steps = [step for step in proof.walk() if set(step.supports) & set(supposed)] + steps
    for step in steps:
        if step.premise and step.premise.statement:
            return step
        steps += step.supports
    return None


def _exception(base: KnowledgeBase, new: Statement, rule: Statement, step: Proof) -> tuple[str, Literal] | None:
    """Where a rule must lapse for the new statement to hold, unless the two are equally general."""
    kind = _kind_of(new.formula)
    exempt = kind or (new.fact.subject if new.fact else None)
    if rule.fact or exempt is None or exempt == _kind_of(rule.formula) or step.premise is None:
        return None
    clause = rule.clauses[[each.clause for each in base.premises_of(rule)].index(step.premise.clause)]
    bound = _bindings(step, step.premise)
    subject = base.aliases.term(exempt)
    variables = [v for v, term in bound.items() if term == subject or (kind and term.key.startswith(ARBITRARY))]
    variables += [each.subject for each in step.premise.clause if kind and isinstance(each.subject, Var)]
    return (fingerprint(clause), is_a(variables[0], exempt)) if variables else None


def _bindings(step: Proof, premise: Premise) -> dict[Var, Term]:
    met = [
        *([step.conclusion] if step.conclusion else []),
        *(~each.conclusion for each in step.supports if each.conclusion),
    ]
    matches = (unify(general, specific) for specific in met for general in premise.clause)
    return {variable: term for match in reversed(list(matches)) if match for variable, term in match.items()}


def replaced_by(base: KnowledgeBase, fact: Literal, strictly: bool = False) -> list[Statement]:
    """Stored facts whose place the new one takes, because only one value holds at a time.

    `strictly` keeps to those that cannot possibly hold together, such as two favourites.
    """
    fact = base.aliases.apply(fact)
    if not fact.positive:
        return []
    rivals = [p for p in base.facts_about(fact.subject) if _same_slot(base, p.clause[0], fact, strictly)]
    if isinstance(role := fact.get(OBJECT), Const) and fact.verb == BE and _has_one_holder(role, strictly):
        rivals += [p for p in base.facts(fact.put(SUBJECT, ANY)) if p.clause[0] != fact]
    return [base.get(premise.statement or 0) for premise in rivals]


def _has_one_holder(role: Const, strictly: bool) -> bool:
    words = set(role.key.split())
    if strictly:
        return "favourite" in words
    return bool(words & word_class("single_roles")) or role.text.startswith("the ")


def _same_slot(base: KnowledgeBase, old: Literal, new: Literal, strictly: bool) -> bool:
    if not old.positive or old == new or (old.verb, old.subject) != (new.verb, new.subject):
        return False
    old_amount, new_amount = amount_of(old.get(OBJECT)), amount_of(new.get(OBJECT))
    if old_amount and new_amount and differs_in_one(old, new):
        return within(old_amount, new_amount) is False
    if old.get(OBJECT) != new.get(OBJECT):
        holder = new.subject.noun if isinstance(new.subject, Owned) else new.subject
        return new.is_a and old.is_a and isinstance(holder, Const) and "favourite" in holder.key
    word = new.args[1].key if new.verb == BE and OBJECT in new.roles else new.verb
    if strictly:
        return False
    if word == BE and {old.roles[-1], new.roles[-1]} <= word_class("places") and len(old.roles) == len(new.roles) == 2:
        return True
    changed = [role for role, term in new.slots() if old.get(role) not in (None, term)]
    moved = word in ("live", "work") and {old.roles[-1], new.roles[-1]} == {"at", "for" if word == "work" else "in"}
    return moved or any(f"{word}/{role}" in word_class("one_at_a_time") for role in changed)


def differs_in_one(old: Literal, new: Literal) -> bool:
    """One argument apart, or the same two the other way round."""
    if (old.verb, old.roles, old.positive) != (new.verb, new.roles, new.positive) or old == new:
        return False
    return sum(a != b for a, b in zip(old.args, new.args, strict=True)) == 1 or set(old.args) == set(new.args)
