"""What an ingredient has, by the lexicon and the user's word. It narrows what is proved, and raises doubts."""

from collections.abc import Iterator

from assistant.knowledge import lexicon
from assistant.knowledge.base import KnowledgeBase
from assistant.knowledge.bridges import parts_of
from assistant.knowledge.dishes import recipes_called
from assistant.knowledge.kinds import ANY, ancestors, node
from assistant.logic.syntax import HAVE, OBJECT, SUBJECT, Term, literal
from assistant.recipes.wishes import dietary


def contents(base: KnowledgeBase, ingredient: Term, doubtful: bool = False) -> frozenset[str]:
    """The lexicon nodes that it surely has. `doubtful` adds those that it often has."""

    def reach() -> frozenset[str]:
        frontier = [ingredient, *_if_unspecified(ingredient, doubtful)]
        seen = set(map(node, frontier))
        for term in frontier:
            for name, each in _neighbours(base, term, doubtful):
                if name not in seen:
                    seen.add(name)
                    frontier.append(each)
        return frozenset(seen)

    return base.remembered(("contents", ingredient, doubtful), reach)


def _neighbours(base: KnowledgeBase, term: Term, doubtful: bool) -> list[tuple[str, Term]]:
    def collect() -> list[tuple[str, Term]]:
        above = [hop.wider for hop in ancestors(base, term, built_in=True).values()]
        parts = [each for part in _parts(base, term, doubtful) for each in (part, *_if_unspecified(part, doubtful))]
        return [(node(each), each) for each in (*above, *parts)]

    return base.remembered(("neighbours", term, getattr(term, "sort", None), doubtful), collect)


def _if_unspecified(term: Term, doubtful: bool) -> list[Term]:
    food = lexicon.lookup(term.key) if doubtful else None
    return [*map(lexicon.food_term, food.if_unspecified)] if food else []


def _parts(base: KnowledgeBase, term: Term, doubtful: bool) -> Iterator[Term]:
    yield from parts_of(term)
    if doubtful and (food := lexicon.lookup(term.key)):
        yield from map(lexicon.food_term, food.may_have)
    for verb in (HAVE, *(dietary()["wording"]["may_have"] if doubtful else ())):
        pattern = literal(verb, {SUBJECT: term, OBJECT: ANY})
        if base.shapes(verb, True):
            subjects = (term, *recipes_called(base, term.key))
            yield from (
                premise.clause[0].args[1] for each in subjects for premise in base.facts(pattern.put(SUBJECT, each))
            )
            rules = base.rules.matching(pattern)
            yield from (
                head.args[1] for rule, head in rules if any(term in each.args for each in rule.clause if each != head)
            )
