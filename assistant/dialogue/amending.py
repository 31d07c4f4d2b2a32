"""Corrections and changes that lean on what was just said: "I meant Thursday", "no she isn't"."""

from dataclasses import replace

from assistant.dialogue.context import Context
from assistant.dialogue.explanation import statements_in
from assistant.dialogue.references import References
from assistant.errors import UnclearError
from assistant.knowledge.base import KnowledgeBase
from assistant.knowledge.reasoner import about_anything
from assistant.knowledge.statements import Statement
from assistant.language import nouns
from assistant.language.readback import TIME_ROLES, bare
from assistant.language.words import fold, is_plural, noun_key
from assistant.logic.formulas import ForAll, Formula, Implies, literals_of, map_literals
from assistant.logic.syntax import BE, OBJECT, SUBJECT, Const, Literal, Sort, Term, Var, is_a

_SAY_IT_WHOLE = "I am not sure what that corrects. Please say the whole sentence as it should be."


def recent_statements(base: KnowledgeBase, context: Context) -> list[Statement]:
    """Those just used in an answer, or else just told, that still stand."""
    proofs = context.answered.proofs if context.answered else ()
    recent = (
        [each for proof in proofs for each in statements_in(base, proof)] if context.answer_is_latest else context.told
    )
    return [each for each in recent if base.same_as(each)]


def with_value(
    references: References, context: Context, right: str, wrong: str = ""
) -> list[tuple[Statement, Formula]]:
    """Each recent statement that had the wrong value, and what it should have been."""
    recent = recent_statements(references.base, context)
    right, wrong = (nouns.split_preposition(each)[1] for each in (right, wrong))
    slots: dict[Term, str] = {
        term: role
        for each in recent
        for part in literals_of(each.formula)
        for role, term in part.slots()
        if not isinstance(term, Var)
    }
    candidates = _named(slots, wrong) if wrong else _of_the_same_sort(slots, right)
    if len(candidates) != 1:
        raise UnclearError(_SAY_IT_WHOLE)
    (old,) = candidates
    new = _like(references, old, slots[old], right)
    changed = [
        (each, map_literals(each.formula, lambda part: part.map(lambda t: new if t == old else t))) for each in recent
    ]
    return [(each, formula) for each, formula in changed if formula != each.formula]


def _named(slots: dict[Term, str], phrase: str) -> list[Term]:
    keys = {fold(phrase), noun_key(nouns.split_article(phrase)[1])}
    return [term for term in slots if term.key in keys or any(term.key.startswith(f"{key} ") for key in keys)]


def _of_the_same_sort(slots: dict[Term, str], phrase: str) -> list[Term]:
    def sort_of(text: str) -> tuple[str, bool]:
        return nouns.time_role(text), nouns.amount(text) is not None

    alike = [term for term, role in slots.items() if role != "of" and sort_of(bare(term)) == sort_of(phrase)]
    cased = [term for term in alike if nouns.looks_named(bare(term)) == nouns.looks_named(phrase)] or alike
    return [term for term in cased if slots[term] != SUBJECT] or cased


def _like(references: References, old: Term, role: str, phrase: str) -> Term:
    if role in TIME_ROLES and isinstance(old, Const):
        return Const(noun_key(phrase), f"{nouns.split_preposition(old.text)[0]} {phrase}".strip(), Sort.KIND)
    if isinstance(old, Const) and old.sort is Sort.QUALITY:
        return nouns.description(phrase)
    return references.terms(phrase, role)[0]


def asserted(question: Formula | None, holds: bool) -> Formula:
    """The last yes/no question as a statement, one way or the other."""
    if isinstance(question, Literal):
        return question if holds else ~question
    if (
        isinstance(question, ForAll)
        and isinstance(rule := question.body, Implies)
        and isinstance(rule.conclusion, Literal)
    ):
        return replace(question, body=Implies(rule.condition, asserted(rule.conclusion, holds)))
    raise UnclearError(_SAY_IT_WHOLE)


def exempted(references: References, context: Context, phrase: str) -> Formula:
    """The opposite of the last answer, or of the rule just told, for this one kind or individual."""
    answered = context.answered if context.answer_is_latest else None
    source = answered.question if answered else next((each.formula for each in context.told), None)
    claim = about_anything(source)[1] if source else None
    if not isinstance(claim, Literal):
        raise UnclearError(_SAY_IT_WHOLE)
    denial = claim if answered and answered.reply.verdict == "no" else ~claim
    noun = phrase.removeprefix("all ")
    term = references.terms(noun)[0]
    if is_plural(noun) and (
        (isinstance(term, Const) and term.sort is Sort.KIND) or not references.base.known(fold(noun))
    ):
        return ForAll((Var("X"),), Implies(is_a(Var("X"), nouns.common(noun)), denial.put(SUBJECT, Var("X"))))
    return denial.put(SUBJECT, term)


def spelled_out(context: Context, formula: Formula) -> Formula:
    """ "Bo doesn't" and "so do porters" borrow what was last asked or told."""

    def fill(part: Literal) -> Literal:
        if part.verb != "do" or len(part.args) > 1:
            return part
        answered = context.answered if context.answer_is_latest else None
        source = answered.question if answered else next((each.formula for each in reversed(context.told)), None)
        if not (source and isinstance(claim := about_anything(source)[1], Literal)):
            raise UnclearError(_SAY_IT_WHOLE)
        return replace(claim.put(SUBJECT, part.subject), positive=part.positive)

    return map_literals(formula, fill)


def in_stored_words(base: KnowledgeBase, formulas: list[Formula]) -> list[Formula]:
    """ "Bo switched from art to maths" names no verb, so it takes the one that Bo and art were stored with."""
    for stopped in (each for each in formulas if isinstance(each, Literal) and not each.positive and each.verb != BE):
        facts = [p.clause[0] for p in base.facts_about(base.aliases.term(stopped.subject)) if p.clause[0].positive]
        same = [
            each
            for each in facts
            if (each.roles, each.args[1:]) == (stopped.roles, stopped.args[1:]) and OBJECT in each.roles
        ]
        if (
            len(same) == 1
            and same[0].verb not in (stopped.verb, BE)
            and stopped.verb in ("have", "do", "eat", "drink", "use")
        ):
            verb, wording = same[0].verb, same[0].wording
            return [
                replace(each, verb=verb, wording=wording)
                if isinstance(each, Literal) and each.verb == stopped.verb
                else each
                for each in formulas
            ]
    return formulas
