"""From an ingredient line to the foods that it asks for."""

from assistant.recipes.recipe import Ingredient


def read_ingredient(line: str) -> list[Ingredient]:
    return [Ingredient((line,))]
