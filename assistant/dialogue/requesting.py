"""A request as the user put it: its aspects, and who is eating."""

import re
from dataclasses import replace

from assistant.dialogue.references import References
from assistant.knowledge.base import KnowledgeBase
from assistant.knowledge.kinds import ANY
from assistant.knowledge.reasoner import Reasoner
from assistant.language.frames import split_field
from assistant.language.nouns import common, looks_named, split_article
from assistant.language.words import fold, says_any, word_class
from assistant.logic.syntax import BE, SUBJECT, USER, Const, Owned, Sort, Term, is_a, literal
from assistant.recipes.cards import is_ingredient
from assistant.recipes.diners import everyone_with_restrictions, restrictions_of
from assistant.recipes.wishes import Request, read_aspect


def read_request(references: References, phrases: list[str], said: str) -> Request:
    diners: list[Term] = []
    aspects = []
    if says_any(said, "tea_time"):  # a meal for some, cakes for others
        phrases = [each for each in phrases if fold(each) not in ("tea", "dinner")]
    for phrase in (f"not {each}" if _has_run_out(each, said) else each for each in phrases):
        is_marked, known = phrase.lower().startswith("for "), references.base.known(fold(phrase))
        names = split_field(phrase[4:].replace(" and ", ", "))[0] if is_marked else []
        people = [
            person for name in names if not _is_food(references.base, name) for person in _people(references, name)
        ]
        people += [known] if known and _has_restrictions(references.base, known) else []
        diners += people
        aspects += [] if people else [read_aspect(phrase[4:] if is_marked and is_ingredient(phrase[4:]) else phrase)]
    return Request(said, tuple(dict.fromkeys(filter(None, aspects))), tuple(dict.fromkeys(diners)))


def _has_run_out(phrase: str, said: str) -> bool:
    gone = (f"{fold(said)} ".partition(f"{each} ")[2] for each in word_class("used_up"))
    clauses = (re.split(r"\b(?:but|so|what|have|got|i|we)\b", each)[0] for each in gone)
    return is_ingredient(phrase) and any(fold(phrase) in each for each in clauses)


def _is_food(base: KnowledgeBase, name: str) -> bool:
    """Basil and Olive are people once the user has said something of them."""
    return is_ingredient(name) and getattr(base.known(fold(name)), "sort", None) is not Sort.NAME


def _has_restrictions(base: KnowledgeBase, term: Term) -> bool:
    return isinstance(term, Const) and term.sort is Sort.NAME and term in everyone_with_restrictions(base)


def with_those_named(reasoner: Reasoner, request: Request, message: str, spoken_of: list[Term]) -> Request:
    """Whoever the message speaks of is eating, whether or not the converter marked them. Guests eat with the user."""
    words = fold(message).split()
    known = [*(reasoner.base.known(word.removesuffix("'s")) for word in words), *spoken_of]
    people = (each for each in known if isinstance(each, Owned) or getattr(each, "sort", None) is Sort.NAME)
    named = [each for each in people if each and each != USER and restrictions_of(reasoner, each)]
    diners = [*request.diners, *([] if says_any(message, "absent") else named)]
    diners = [each for each in diners if not _is_absent(each, message)]
    has_company = diners and set(words) & word_class("company")
    return replace(request, diners=tuple(dict.fromkeys([*diners, *([USER] if has_company else [])])))


def _is_absent(person: Term, message: str) -> bool:
    if says_any(message, "for_a_while"):
        return False
    openings = (f" {person.key}{verb}" for verb in (" ", " is ", " has ", "'s "))
    return any(f"{start}{each} " in f" {fold(message)} " for start in openings for each in word_class("staying_away"))


def _people(references: References, phrase: str) -> list[Term]:
    """Nobody, for a phrase such as "a picnic"."""
    base, words = references.base, fold(phrase).split()
    if words[-1] in word_class("households"):
        members = _members(references, words[-1])
        return [USER, *(members + _relatives(references) if members else everyone_with_restrictions(base))]
    if words[-1] in word_class("groups") and (members := _members(references, " ".join(words[1:] or words))):
        return members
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
    base, noun = references.base, common(group)
    members = references.holders(noun, USER) + references.holders(noun)
    members += [each for club in (Owned(USER, noun), noun) for each in references.holders(common("member"), club)]
    members += [
        p.clause[0].subject
        for term in (Owned(USER, noun), noun)
        for p in base.facts(literal(BE, {SUBJECT: ANY, "in": term}))
    ]
    return members + [p.clause[0].args[1] for p in base.facts(is_a(Owned(USER, noun), ANY))]


def _relatives(references: References) -> list[Term]:
    return [each for role in ("relative", "spouse", "child") for each in references.holders(common(role), USER)]
