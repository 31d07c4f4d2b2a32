"""A request as the user put it: its aspects, and who is eating."""

from dataclasses import replace

from assistant.dialogue.references import References
from assistant.knowledge.base import KnowledgeBase
from assistant.knowledge.kinds import ANY
from assistant.knowledge.reasoner import Reasoner
from assistant.language.frames import split_field
from assistant.language.nouns import common, looks_named, split_article
from assistant.language.words import fold, word_class
from assistant.logic.syntax import BE, SUBJECT, USER, Const, Owned, Sort, Term, is_a, literal
from assistant.recipes.cards import is_ingredient
from assistant.recipes.diners import everyone_with_restrictions, restrictions_of
from assistant.recipes.wishes import Request, read_aspect


def read_request(references: References, phrases: list[str], said: str) -> Request:
    diners: list[Term] = []
    aspects = []
    for phrase in phrases:
        is_marked, known = phrase.lower().startswith("for "), references.base.known(fold(phrase))
        names = split_field(phrase[4:].replace(" and ", ", "))[0] if is_marked else []
        people = [person for name in names if not is_ingredient(name) for person in _people(references, name)]
        people += [known] if known and _has_restrictions(references.base, known) else []
        diners += people
        aspects += [] if people else [read_aspect(phrase[4:] if is_marked and is_ingredient(phrase[4:]) else phrase)]
    return Request(said, tuple(dict.fromkeys(filter(None, aspects))), tuple(dict.fromkeys(diners)))


def _has_restrictions(base: KnowledgeBase, term: Term) -> bool:
    return isinstance(term, Const) and term.sort is Sort.NAME and term in everyone_with_restrictions(base)


def with_those_named(reasoner: Reasoner, request: Request, message: str) -> Request:
    """Whoever the message names is eating, whether or not the converter marked them. Guests eat with the user."""
    words = fold(message).split()
    known = (reasoner.base.known(word.removesuffix("'s")) for word in words)
    named = [
        each for each in known if isinstance(each, Const) and each.sort is Sort.NAME and restrictions_of(reasoner, each)
    ]
    diners = [*request.diners, *([] if set(words) & word_class("absent") else named)]
    has_company = diners and set(words) & word_class("company")
    return replace(request, diners=tuple(dict.fromkeys([*diners, *([USER] if has_company else [])])))


def _people(references: References, phrase: str) -> list[Term]:
    """Nobody, for a phrase such as "a picnic"."""
    base, words = references.base, fold(phrase).split()
    if words[-1] in word_class("households"):
        return [USER, *(_members(references, words[-1]) or everyone_with_restrictions(base))]
    if split_article(phrase)[0] in ("a", "an"):
        return []
    terms = references.terms(phrase.removeprefix("just "))
    if not any(base.facts_about(term, 1) for term in terms) and (known := base.known(words[-1])):
        terms = [known]
    is_known = any(term == USER or base.known(term.key) for term in terms)
    is_person = looks_named(phrase) or any(
        isinstance(term, Owned) or getattr(term, "sort", None) is Sort.NAME for term in terms
    )
    return terms if is_known or is_person else []


def _members(references: References, group: str) -> list[Term]:
    """Those stated to be in the group, together with the user's other relatives."""
    base, noun = references.base, common(group)
    members = references.holders(noun, USER)
    members += [
        p.clause[0].subject
        for term in (Owned(USER, noun), noun)
        for p in base.facts(literal(BE, {SUBJECT: ANY, "in": term}))
    ]
    members += [p.clause[0].args[1] for p in base.facts(is_a(Owned(USER, noun), ANY))]
    relatives = (each for role in ("relative", "spouse", "child") for each in references.holders(common(role), USER))
    return [*members, *relatives] if members else []
