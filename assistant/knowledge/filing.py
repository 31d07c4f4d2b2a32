"""The keys that a statement is filed under in the store's exact index. They are part of the stored format."""

from collections.abc import Iterator

from assistant.knowledge.lexicon import words_of
from assistant.knowledge.statements import BLOCKS, Statement
from assistant.language.readback import say_term
from assistant.language.verbs import CALLED
from assistant.language.words import fold, lemmas, noun_key, word_class
from assistant.logic.formulas import literals_of
from assistant.logic.syntax import Const, Literal, Owned, Sort, Term, Var

RULES, ALIASES, BLOCKED, EXCEPTIONS = "rule", "alias", "block", "exception"
TRIPLES = "triple"
MENTIONS = "@"


def keys_of(statement: Statement) -> Iterator[str]:
    yield same_as(statement.fingerprint)
    for literal in literals_of(statement.formula):
        if short := short_form(literal.subject):
            yield short_name(short)
        for term in literal.args:
            yield from _mentions(term)
    if statement.overrides:
        yield EXCEPTIONS
    fact = statement.fact
    if fact is None:
        yield RULES
        return
    if statement.summary and fact.args[-1].key != "recipe":
        yield TRIPLES
    elif statement.summary:
        name = say_term(fact.subject)
        yield from map(titled, [*words_of(name), f"={noun_key(name)}"])
    if fact.positive and fact.verb in (CALLED, BLOCKS):
        yield ALIASES if fact.verb == CALLED else BLOCKED
    yield shapes(fact.verb, fact.positive) + ",".join(fact.roles)
    yield from (slot(fact, role) + term.key for role, term in fact.slots())


def same_as(fingerprint: str) -> str:
    return f"={fingerprint}"


def shapes(verb: str, positive: bool) -> str:
    return f"#{'+' if positive else '-'}{verb}|"


def slot(literal: Literal, role: str) -> str:
    return f"{'+' if literal.positive else '-'}{literal.verb}|{role}|"


def titled(word: str) -> str:
    return f"&{word}"


def short_name(word: str) -> str:
    return f"~{word}"


def short_form(term: Term) -> str:
    """What a person with a name of several words is called for short."""
    first, *rest = term.text.split() if isinstance(term, Const) and term.sort is Sort.NAME and term.text else [""]
    if fold(first) in word_class("titles"):
        return fold(" ".join(rest))
    return fold(first) if rest and rest[-1].isalpha() and not lemmas(fold(first)) else ""


def ending_in(noun_key: str) -> str:
    """Things and possessions, by the last word of their name."""
    return f"'{noun_key.rpartition(' ')[2]}"


def _mentions(term: Term) -> Iterator[str]:
    if not isinstance(term, Var):
        yield MENTIONS + term.key
    if isinstance(term, Owned):
        yield from _mentions(term.owner)
        yield ending_in(term.noun.key)
    elif isinstance(term, Const) and term.sort is Sort.THING and not term.key.startswith("<"):
        yield ending_in(term.key)
