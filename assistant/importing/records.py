"""A record, from any format, as a recipe or a triple. Its keys may be in any case and any app's spelling."""

import re
from typing import Any

from assistant.importing import durations, fields, limits
from assistant.importing.contents import Contents, Skipped, Triple
from assistant.importing.limits import UnreadableError
from assistant.recipes.recipe import Recipe

NAME = "name title recipename recipetitle recipe dish dishname headline".split()
TRIPLE_KEYS = (("head", "relation", "tail"), ("subject", "predicate", "object"), ("subject", "relation", "object"))
_TAGS = """tags tag keywords categories category recipecategory cuisine recipecuisine course diet
suitablefordiet""".split()
_METHOD = "recipeinstructions instructions directions method steps preparation".split()
_DESCRIPTION = "description summary introduction notes".split()
_TOTAL_TIME = "totaltime minutes totalminutes time timerequired duration readyin readyinminutes".split()
_PART_TIMES = (
    "preptime preparationtime prepminutes timeprep prep workingtime".split(),
    "cooktime cookingtime cookminutes performtime timecook cook baketime".split(),
    "inactivetime resttime waittime waitingtime".split(),
)
TIMES = frozenset(_TOTAL_TIME).union(*_PART_TIMES)
LABELS = TIMES.union(_TAGS)
KNOWN = LABELS.union(NAME, _METHOD, _DESCRIPTION)
_NOT_A_LIST = re.compile(r"count|^n(um(ber)?(of)?)?ingredients|ids?$|quantit|amount|references")


def is_ingredients(key: str) -> bool:
    if key in ("zutaten", "ingrédients", "contains", "foods"):
        return True
    return "ingredient" in key and not _NOT_A_LIST.search(key)


def triple_keys(keys: set[str]) -> tuple[str, ...] | None:
    return next((names for names in TRIPLE_KEYS if keys.issuperset(names)), None)


def add_record(contents: Contents, record: dict[str, Any], where: str) -> None:
    """`record` has been through `fields.keyed`."""
    try:
        if names := triple_keys(set(record)):
            contents.triples.append(Triple(*(_name(record[name], name) for name in names)))
        else:
            contents.recipes.append(recipe_from(record))
    except UnreadableError as error:
        contents.skipped.append(Skipped(where, str(error)))


def recipe_from(record: dict[str, Any]) -> Recipe:
    tags = (tag for key in _TAGS for tag in fields.tags(record.get(key)) if len(tag) <= limits.NAME_LENGTH)
    return Recipe(
        name=_name(next((record[key] for key in NAME if fields.lines(record.get(key))), None), "name or title"),
        ingredients=_ingredients(record),
        tags=tuple(dict.fromkeys(tags)),
        minutes=_minutes(record),
        description="\n".join(line for key in _DESCRIPTION for line in fields.lines(record.get(key))),
        method="\n".join(next(filter(None, (fields.lines(record.get(key)) for key in _METHOD)), [])),
    )


def _name(value: Any, what: str) -> str:
    name = " ".join(fields.lines(value))
    if not name:
        raise UnreadableError(f"it has no {what}")
    if len(name) > limits.NAME_LENGTH:
        raise UnreadableError(f"its {what} is longer than {limits.NAME_LENGTH} characters")
    return name


def _ingredients(record: dict[str, Any]) -> tuple[str, ...]:
    """A recipe over a limit is refused whole: cutting it short could lose an allergen."""
    found: list[str] = []
    for value in _ingredient_lists(record, 0):
        lines = fields.ingredient_lines(value)
        found += [] if lines == found else lines
        if len(found) > limits.INGREDIENTS:
            raise UnreadableError(f"it has more than {limits.INGREDIENTS} ingredients")
    if any(len(line) > limits.LINE_LENGTH for line in found):
        raise UnreadableError(f"one of its ingredient lines is longer than {limits.LINE_LENGTH:,} characters")
    return tuple(found)


def _ingredient_lists(value: Any, depth: int) -> list[Any]:
    """Some apps keep the ingredients under each step or component."""
    limits.check_depth(depth)
    if isinstance(value, list):
        return [found for each in value for found in _ingredient_lists(each, depth + 1)]
    if not isinstance(value, dict):
        return []
    parts = fields.keyed(value).items()
    return [each for key, part in parts for each in _under(key, part, depth)]


def _under(key: str, value: Any, depth: int) -> list[Any]:
    if is_ingredients(key):
        return [value]
    return [] if key in ("settings", "review", "nutrition") else _ingredient_lists(value, depth + 1)


def _minutes(record: dict[str, Any]) -> float | None:
    times = {re.sub(r"(?<=time)(in)?min(ute)?s?$", "", key): value for key, value in record.items()}
    total, *parts = (
        next(filter(None, (durations.minutes(times.get(key)) for key in keys)), 0)
        for keys in (_TOTAL_TIME, *_PART_TIMES)
    )
    return total or sum(parts) or None
