"""Recipes as individuals. Their keys are set apart, so that your own pesto is never taken for the lexicon's."""

from typing import TypeGuard

from assistant.knowledge import filing
from assistant.knowledge.base import KnowledgeBase
from assistant.knowledge.lexicon import words_of
from assistant.knowledge.statements import Statement
from assistant.language.words import noun_key
from assistant.logic.syntax import OBJECT, Const, Sort, Term, is_a

RECIPE = Const("recipe", "a recipe", Sort.KIND)
DISH = Const("dish", "a dish", Sort.KIND)
ALL_RECIPES = filing.slot(is_a(RECIPE, RECIPE), OBJECT) + RECIPE.key
RECIPE_MARK = "<recipe "


def recipe_term(name: str, edition: str) -> Const:
    """`edition` tells apart recipes that share a name."""
    return Const(f"{RECIPE_MARK}{edition}>{noun_key(name)}", name, Sort.THING)


def is_recipe(term: Term) -> TypeGuard[Const]:
    return isinstance(term, Const) and term.key.startswith(RECIPE_MARK)


def title_of(recipe: Const) -> Const:
    return Const(recipe.key.partition(">")[2], recipe.text, Sort.KIND)


def subject_of(card: Statement) -> Const:
    """A recipe's card is the statement that it is a recipe."""
    assert card.fact and isinstance(card.fact.subject, Const)
    return card.fact.subject


def recipes_with(base: KnowledgeBase, phrase: str) -> list[Const]:
    """Recipes whose name has every word of the phrase."""
    words = words_of(phrase)
    cards = base.filed_under(filing.titled(max(words, key=len))) if words else []
    return [recipe for recipe in map(subject_of, cards) if set(words) <= set(words_of(recipe.text))]


def recipes_called(base: KnowledgeBase, phrase: str) -> list[Const]:
    return (
        [subject_of(card) for card in base.filed_under(filing.titled(f"={noun_key(phrase)}"))] if phrase.strip() else []
    )
