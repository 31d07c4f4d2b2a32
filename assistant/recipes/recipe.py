"""A recipe as the user gave it, in a file or in the chat."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    name: str
    ingredients: tuple[str, ...] = ()  # lines as written: "2 cups finely chopped walnuts, toasted"
    tags: tuple[str, ...] = ()
    minutes: float | None = None
    description: str = ""
    method: str = ""


@dataclass(frozen=True)
class Ingredient:
    """What a line asks for: one food, or several of which any will do."""

    foods: tuple[str, ...]
    optional: bool = False
