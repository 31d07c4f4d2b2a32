"""A recipe pasted into the chat."""

from assistant.recipes.recipe import Recipe


def pasted_recipe(text: str) -> Recipe | None:
    return None
