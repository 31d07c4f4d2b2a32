"""A recipe as statements: that it is one, what it has, what it is, and how long it takes."""

from collections.abc import Sequence
from hashlib import blake2b

from assistant.errors import UnclearError
from assistant.knowledge import lexicon
from assistant.knowledge.base import KnowledgeBase
from assistant.knowledge.dishes import RECIPE, recipe_term
from assistant.knowledge.kinds import ANY
from assistant.knowledge.statements import Statement
from assistant.language.amounts import parse_amount
from assistant.language.nouns import description
from assistant.language.readback import bare
from assistant.language.words import fold, in_words, noun_key, word_class
from assistant.logic.syntax import OBJECT, SUBJECT, Const, Literal, Sort, Term, has, is_a, literal
from assistant.recipes.ingredients import read_ingredient
from assistant.recipes.recipe import Recipe
from assistant.recipes.wishes import dietary

MAX_SUMMARY = 240  # characters


def takes(recipe: Term, time: Term) -> Literal:
    return literal("take", {SUBJECT: recipe, OBJECT: time})


def minutes_in(phrase: str) -> float | None:
    amount = parse_amount(fold(phrase).removeprefix("takes ").removeprefix("ready ").removeprefix("in "))
    return (
        amount.value * {"minute": 1, "hour": 60}[amount.unit] if amount and amount.unit in ("minute", "hour") else None
    )


def is_ingredient(phrase: str) -> bool:
    """As opposed to a kind of dish, a course or a quality."""
    food = lexicon.lookup(lexicon.respelled(phrase))
    return bool(food and food.kinds and "dish" not in food.kinds) and not {noun_key(phrase)} & {
        *word_class("courses"),
        *dietary()["qualities"],
    }


def from_fields(phrases: Sequence[str]) -> Recipe:
    """A recipe told in the chat: its name, its ingredients, and the rest."""
    name, *fields = phrases
    lists = [[item for item in each.split(", ") if item != "-"] for each in (*fields, "-", "-")]
    items = [each for group in lists for each in group]
    times = [minutes for each in items if (minutes := minutes_in(each))]
    foods, tags = ([each for each in group if not minutes_in(each)] for group in (lists[0], items[len(lists[0]) :]))
    # A food is an ingredient wherever the converter put it: allergy checks look nowhere else.
    foods += [each for each in tags if is_ingredient(each) and each not in foods]
    tags = [each for each in tags if each not in foods]
    if name == "-":
        raise UnclearError("What is that recipe called?")
    return Recipe(name, tuple(each.replace(" / ", " or ") for each in foods), tuple(tags), times[0] if times else None)


def statements_of(recipe: Recipe, said: str) -> list[Statement]:
    """The first is the recipe's card. The same recipe always gets the same key, so importing twice adds nothing."""
    content = "\n".join([fold(recipe.name), *map(fold, recipe.ingredients), fold(recipe.description)])
    term = recipe_term(recipe.name, blake2b(content.encode(), digest_size=4).hexdigest())
    # Either of two alternatives, or an optional item, may end up in the pot, so all count as present.
    foods = [food for line in recipe.ingredients for each in read_ingredient(line) for food in each.foods if fold(food)]
    tags = [tag for tag in recipe.tags if fold(tag) and noun_key(tag) != RECIPE.key]
    facts = [has(term, Const(noun_key(food), food, Sort.KIND)) for food in foods]
    facts += [is_a(term, description(tag)) for tag in tags]
    facts += [takes(term, description(f"{recipe.minutes:g} minutes"))] if recipe.minutes else []
    card = Statement(is_a(term, RECIPE), said=said, summary=_summary(recipe, foods, tags), details=_details(recipe))
    return [card, *(Statement(fact, said=said) for fact in dict.fromkeys(facts))]


def _summary(recipe: Recipe, foods: list[str], tags: list[str]) -> str:
    return ". ".join(filter(None, [recipe.name, ", ".join(foods), ", ".join(tags), recipe.description]))[:MAX_SUMMARY]


def _details(recipe: Recipe) -> str:
    return "\n\n".join(
        filter(None, [recipe.description, "\n".join(f"- {line}" for line in recipe.ingredients), recipe.method])
    )


def ingredients_of(base: KnowledgeBase, recipe: Term) -> list[Term]:
    facts = sorted(base.facts(has(recipe, ANY)), key=lambda premise: premise.statement or 0)
    return [premise.clause[0].args[1] for premise in facts]


def tags_of(base: KnowledgeBase, recipe: Term) -> list[Term]:
    facts = sorted(base.facts(is_a(recipe, ANY)), key=lambda premise: premise.statement or 0)
    return [tag for premise in facts if (tag := premise.clause[0].args[1]) != RECIPE]


def described(base: KnowledgeBase, recipe: Const) -> str:
    """The recipe in a sentence, from what is stored now."""
    foods, tags = ([bare(each) for each in terms] for terms in (ingredients_of(base, recipe), tags_of(base, recipe)))
    made_with = f", made with {in_words(foods)}" if foods else ""
    return f"{recipe.text}{made_with}{'; ' if tags else ''}{', '.join(tags)}"


def card_of(base: KnowledgeBase, recipe: Term) -> Statement | None:
    return next((base.get(premise.statement or 0) for premise in base.facts(is_a(recipe, RECIPE))), None)
