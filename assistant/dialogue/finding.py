"""Who, what, which, where, when and how many."""

from collections.abc import Iterator

from assistant.dialogue.atoms import WHEN, WHERE
from assistant.dialogue.context import Answered
from assistant.dialogue.explanation import explain
from assistant.dialogue.meaning import Gap
from assistant.knowledge.lemmas import amount_of
from assistant.knowledge.reasoner import Reasoner
from assistant.knowledge.theory import Level
from assistant.language.nouns import common, time_role
from assistant.language.readback import TIME_ROLES, bare, say_term
from assistant.language.verbs import CALLED
from assistant.language.words import in_words, word_class
from assistant.logic.formulas import ForAll, Formula, Implies, all_of, literals_of, map_literals
from assistant.logic.proofs import Proof
from assistant.logic.syntax import BE, OBJECT, SUBJECT, USER, Const, Literal, Owned, Sort, Term, Var, is_a, literal
from assistant.replies import Answer, Kind, reply

MAX_NAMED = 20
PLENTY = 50  # exact answers, past which guesses are not worth the wait
Found = dict[Term, Proof]


def find(reasoner: Reasoner, question: Formula, gaps: list[Gap], counting: bool = False) -> tuple[Answered, list[Term]]:
    found, is_cut_short = _search(reasoner, question, gaps)
    ranked = sorted(found, key=lambda term: (-found[term].score, found[term].length, say_term(term).casefold()))
    answers = tuple(Answer(_name(reasoner, term), round(found[term].score, 4)) for term in ranked)
    names = [_placed(term, found[term], question) for term in ranked[:MAX_NAMED]]
    names += [f"{len(ranked) - MAX_NAMED} more"] * (len(ranked) > MAX_NAMED)
    text = f"{in_words(names)}." if ranked else "I know of nothing that answers that."
    if counting and ranked:
        amounts = [amount.value for term in ranked if (amount := amount_of(term))]
        total = f"{max(*amounts, len(ranked) - len(amounts)):g}" if amounts else str(len(ranked))
        text, answers = f"{total} that I know of: {text}", (Answer(total, answers[-1].score), *answers)
    text += " I reached my search limit, so there may be more." * is_cut_short
    proofs = tuple(found[term] for term in ranked[:1])
    result = reply(
        Kind.ANSWER,
        text,
        answers=answers,
        proof=explain(reasoner.base, proofs),
        score=answers[0].score if answers else None,
    )
    return Answered(lambda _: find(reasoner, question, gaps, counting)[0], result, proofs), ranked


def _search(reasoner: Reasoner, question: Formula, gaps: list[Gap]) -> tuple[Found, bool]:
    gap = gaps[0]
    restriction = [each for open_ in gaps for each in open_.restriction]
    is_subject = any(each.subject == gap.variable and each.verb != BE for each in literals_of(question))
    found: Found = {}
    is_cut_short = False
    for wording in _wordings(reasoner, question, gap):
        for level in (Level.BUILT_IN, Level.MODEL):
            for variant in _with_roles(reasoner, wording):
                solutions, cut = reasoner.solve(_restricted(variant, restriction), gap.variable, level)
                found = {
                    term: proof
                    for term, proof in solutions.items()
                    if _is_informative(term, variant, gap)
                    and (wording is question or any(each.statement for each in proof.premises()))
                } | found
                is_cut_short |= cut
            # Guesses may add more people or more kinds of thing, but they never add to "where does Ada live?".
            if (
                is_cut_short
                or len(found) > PLENTY
                or (found and not (restriction or is_subject or _asks_for_kind(question)))
            ):
                break
        if found:
            break
    return found or _kinds_that(reasoner, question, gap), is_cut_short


def _asks_for_kind(question: Formula) -> bool:
    return isinstance(question, Literal) and question.is_a and isinstance(question.subject, Var)


def _restricted(question: Formula, restriction: list[Literal]) -> Formula:
    if isinstance(question, ForAll) and isinstance(rule := question.body, Implies):
        return ForAll(question.variables, Implies(rule.condition, all_of(rule.conclusion, *restriction)))
    return all_of(question, *restriction)


def _wordings(reasoner: Reasoner, question: Formula, gap: Gap) -> Iterator[Formula]:
    """The question, then other ways in which its answer may have been told."""
    yield question
    if not isinstance(question, Literal):
        return
    if gap.wants_amount and question.subject != gap.variable:
        facts = (premise.clause[0] for premise in reasoner.base.facts_about(question.subject))
        stated = (
            fact for fact in facts if fact.positive and fact.subject == question.subject and amount_of(fact.get(OBJECT))
        )
        yield from (
            fact.put(OBJECT, gap.variable) for fact in stated if BE in (fact.verb, question.verb) and gap.noun != "age"
        )
    if question.verb == BE and question.subject == gap.variable and isinstance(role := question.get(OBJECT), Const):
        owner = question.get("of")
        if owner == USER:
            yield is_a(gap.variable, role)
        if owner or role.text.startswith("the "):
            yield from (
                is_a(each, gap.variable)
                for each in ([Owned(owner, role)] if owner else []) + [common(bare(role), "the")]
            )
    if question.verb == CALLED and isinstance(owned := question.subject, Owned):
        yield is_a(gap.variable, owned.noun).put("of", owned.owner)
    if question.verb == BE and question.roles == (SUBJECT, "in") and question.subject == gap.variable:
        yield literal("have", {SUBJECT: question.args[1], OBJECT: gap.variable})


def _with_roles(reasoner: Reasoner, question: Formula) -> Iterator[Formula]:
    """ "Where" may be in, at or under."""
    open_ = next((each for each in literals_of(question) if {WHERE, WHEN} & set(each.roles)), None)
    if open_ is None:
        yield question
        return
    asked = WHERE if WHERE in open_.roles else WHEN
    used = {role for shape in reasoner.base.shapes(open_.verb, open_.positive) for role in shape}
    usual = ("in", "at") if asked == WHERE else TIME_ROLES
    possible = (
        word_class("places") if asked == WHERE else {*TIME_ROLES, "before", "after", "during", "until", "by", "since"}
    )
    for role in sorted(role for role in used | {usual[0]} if role.rstrip("+") in possible and role not in open_.roles):
        slots = {role if each == asked else each: term for each, term in open_.slots()}
        placed = literal(open_.verb, slots, open_.positive, open_.wording)
        yield map_literals(question, lambda each, placed=placed: placed if each == open_ else each)  # type: ignore[misc]


def _is_informative(term: Term, question: Formula, gap: Gap) -> bool:
    literals = list(literals_of(question))
    named = {each for part in (*literals, *gap.restriction) for each in part.args}
    noun = term.noun if isinstance(term, Owned) else None
    is_echo = term in named or any(term.key == each.noun.key for each in named if isinstance(each, Owned))
    if is_echo or noun in named or term.key.startswith(("<any", "<some", "<it")):
        return False
    return bool(amount_of(term)) or not gap.wants_amount


def _kinds_that(reasoner: Reasoner, question: Formula, gap: Gap) -> Found:
    """ "What needs a walk?" can be "dogs", when no particular dog is known."""
    if not isinstance(question, Literal) or question.subject != gap.variable:
        return {}
    conditions = (
        rule.clause[0] for rule, _ in reasoner.base.rules.matching(question)[:MAX_NAMED] if len(rule.clause) == 2
    )
    kinds = [each.args[1] for each in conditions if each.is_a and not each.positive and isinstance(each.args[1], Const)]
    found: Found = {}
    for kind in kinds:
        claim = all_of(question, *gap.restriction)
        proofs = reasoner.prove(ForAll((gap.variable,), Implies(is_a(gap.variable, kind), claim)), Level.MODEL).proofs
        found |= {kind: proofs[0]} if proofs and _is_informative(kind, question, gap) else {}
    return found


def _name(reasoner: Reasoner, term: Term) -> str:
    names = reasoner.base.aliases.names_of(term)
    is_marked = isinstance(term, Const) and term.sort is Sort.KIND and time_role(term.key)
    return bare(names[1] if term == USER and names[1:] else term) if not is_marked else say_term(term)


def _placed(term: Term, proof: Proof, question: Formula) -> str:
    """ "under the mat", for where the key is."""
    claim = proof.supports[0].conclusion if proof.supports else None
    is_place = any(WHERE in each.roles for each in literals_of(question))
    role = next((role for role, each in claim.slots() if each == term), "") if claim and is_place else ""
    guessed = f" (a guess, {proof.score:.2f})" if proof.score < 1 else ""
    return f"{role.rstrip('+')} {say_term(term)}{guessed}".strip()
