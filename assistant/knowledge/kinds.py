"""Which kinds a phrase falls under, by the user's word, the lexicon, or the phrase's own make-up."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.knowledge import lexicon
from assistant.knowledge.base import KnowledgeBase
from assistant.knowledge.dishes import is_recipe, title_of
from assistant.language.amounts import parse_amount
from assistant.language.nouns import modifier_and_head
from assistant.language.words import english, is_misleading, word_class
from assistant.logic.syntax import Const, Owned, Sort, Term, Var, is_a

ANY = Var("?any")


@dataclass(frozen=True)
class Hop:
    narrower: Term
    wider: Const
    is_built_in: bool


def node(term: Term) -> str:
    """Synonyms share a node."""
    food = lexicon.lookup(term.key) if isinstance(term, Const) else None
    return food.name if food else term.key


def ancestors(base: KnowledgeBase, term: Term, built_in: bool) -> dict[str, Hop]:
    """Every kind above the term, each with the last hop of a shortest way there."""

    def climb() -> dict[str, Hop]:
        found: dict[str, Hop] = {}
        frontier = [term]
        for narrower in frontier:
            for hop in _hops(base, narrower, built_in):
                if node(hop.wider) not in found and node(hop.wider) != node(term):
                    found[node(hop.wider)] = hop
                    frontier.append(hop.wider)
        return found

    return base.remembered(("ancestors", term, getattr(term, "sort", None), built_in), climb)


def falls_under(base: KnowledgeBase, term: Term, kind: Term, built_in: bool = True) -> bool:
    return node(term) == node(kind) or node(kind) in ancestors(base, term, built_in)


def _hops(base: KnowledgeBase, term: Term, built_in: bool) -> Iterator[Hop]:
    for premise in base.facts(is_a(term, ANY)):
        if isinstance(wider := premise.clause[0].args[1], Const) and wider.is_general:
            yield Hop(term, wider, False)
    yield from (Hop(term, wider, False) for wider, _ in base.rules.is_a.get(term, ()))
    if is_recipe(term):
        yield from [Hop(term, title_of(term), True)] * built_in
    elif isinstance(term, Owned):
        yield Hop(term, term.noun, True)
    elif built_in and isinstance(term, Const) and reads_as_words(base, term):
        yield from (Hop(term, wider, True) for wider in built_in_kinds(term))


def reads_as_words(base: KnowledgeBase, term: Term) -> bool:
    """A name means nothing once the user has said something of its bearer: Basil the cousin is no herb."""
    if not isinstance(term, Const) or term.key.startswith("<"):
        return False
    return term.sort is not Sort.NAME or not any(p.clause[0].subject == term for p in base.facts_about(term))


def built_in_kinds(term: Const) -> list[Const]:
    if term.sort is Sort.AMOUNT:
        amount = parse_amount(term.key)
        return [Const(amount.unit, amount.unit, Sort.KIND)] if amount and amount.unit and amount.value else []
    names = english()["family"].get(term.key, "").split() + ["colour"] * (term.key in word_class("colours"))
    kinds = [Const(name, f"a {name}", Sort.QUALITY if name.endswith("male") else Sort.KIND) for name in names]
    if food := lexicon.lookup(term.key):
        return kinds + [lexicon.food_term(name) for name in food.kinds]
    if head := head_food(term):
        kinds.append(lexicon.food_term(head.name))
    parts = list(modifier_and_head(term) or _head_of_thing(term))
    return kinds + [
        part for part in parts if not is_misleading(term.key, part.key) and not (head and _cuts(part, head))
    ]


def _head_of_thing(term: Const) -> list[Const]:
    """The billing server is a server."""
    first, _, rest = term.key.partition(" ")
    is_plain = term.sort is Sort.THING and rest and first not in word_class("privative")
    return [Const(rest, rest, Sort.THING if " " in rest else Sort.KIND)] if is_plain and " of " not in term.key else []


def _cuts(part: Const, head: lexicon.Food) -> bool:
    """Whether a part of a phrase breaks up the name of its food, as "potato" does in "baked sweet potato"."""
    return part.sort is not Sort.QUALITY and head_food(part) not in (None, head)


def head_food(term: Term) -> lexicon.Food | None:
    """The food that a phrase is a form of: haddock, for "smoked haddock"."""
    found = lexicon.mentions(term.key) if isinstance(term, Const) else ()
    return found[-1].food if found and found[-1].end == len(term.key.split()) else None


def is_settled_without_model(specific: Term, general: Term) -> bool:
    """Between two foods, or two relatives, the built-in lists have the last word."""
    family = english()["family"]
    is_listed = sum(each.end - each.start for each in lexicon.mentions(specific.key)) == len(specific.key.split())
    is_food = (
        lexicon.lookup(general.key)
        and (lexicon.lookup(specific.key) or is_listed)
        and general.key not in word_class("courses")
    )
    return bool(is_food) or {specific.key, general.key} <= family.keys() or is_misleading(specific.key, general.key)
