"""JSON, JSON Lines and JSON-LD: plain records, schema.org, Paprika, Mealie and sayso's own exports."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from assistant.importing import fields, records
from assistant.importing.contents import Contents, Skipped, Source
from assistant.importing.limits import UnreadableError, check_depth

_COLLECTIONS = ("recipes", "graph", "items", "data", "results", "triples")


def read(text: str, source: Source) -> Contents:
    contents = Contents()
    rows = _rows(text, source, contents)
    if len(rows) == 1 and isinstance(listed := rows[0][1], list) and listed and _opens_export(listed[0]):
        rows = [(source.at("record", number), each) for number, each in enumerate(listed, 1)]
    if rows and _opens_export(rows[0][1]):
        _add_exports(contents, rows)
        return contents
    for where, value in rows:
        add_value(contents, value, where, source)
    return contents


def _opens_export(row: Any) -> bool:
    return isinstance(row, dict) and "sayso_export" in row


def parsed(text: str, is_line: bool = False) -> Any:
    try:
        return json.loads(text, strict=False, object_pairs_hook=fields.merged)
    except json.JSONDecodeError as error:
        place = f"column {error.colno}" if is_line else f"line {error.lineno}, column {error.colno}"
        raise UnreadableError(f"it is not valid JSON ({error.msg.removesuffix(' at')} at {place})") from error
    except RecursionError as error:
        raise UnreadableError("its data is nested too deeply") from error
    except ValueError as error:
        raise UnreadableError("it holds a number that is too long") from error


def _rows(text: str, source: Source, contents: Contents) -> list[tuple[str, Any]]:
    try:
        return [(source.name, parsed(text))]
    except UnreadableError:
        if not _is_json_lines(text):
            raise
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        where = source.at("line", number)
        try:
            rows += [(where, parsed(line.lstrip("\ufeff"), is_line=True))] if line.strip() else []
        except UnreadableError as error:
            contents.skipped.append(Skipped(where, str(error)))
    return rows


def _is_json_lines(text: str) -> bool:
    """In a damaged, indented JSON file a lone ingredient object would pass for a recipe."""
    first = [line.strip() for line in text.lstrip().split("\n", 20)[:20] if line.strip()]
    whole = sum(line.startswith("{") and line.endswith("}") for line in first)
    return whole > 0 and first[0] not in ("{", "[") and not first[0].endswith(("[", "{"))


def _add_exports(contents: Contents, rows: list[tuple[str, Any]]) -> None:
    for where, row in rows:
        if isinstance(row, dict):
            contents.exports.append(row)
        else:
            contents.skipped.append(Skipped(where, "it is not a JSON object"))


def add_value(contents: Contents, value: Any, where: str, source: Source) -> None:
    try:
        found = list(_records(value, 0))
    except UnreadableError as error:
        contents.skipped.append(Skipped(where, str(error)))
        return
    if not found:
        contents.skipped.append(Skipped(where, "it holds no recipe: that needs an object with a name or title"))
    for number, record in enumerate(found, 1):
        records.add_record(contents, record, where if len(found) == 1 else source.at("record", number))


def _records(value: Any, depth: int) -> Iterator[dict[str, Any]]:
    check_depth(depth)
    if isinstance(value, list):
        for each in value:
            yield from _records(each, depth + 1) if isinstance(each, dict | list) else [{}]
    elif isinstance(value, dict):
        record = fields.keyed(value)
        if "recipesingredients" in record:
            yield from _mealie_backup(record)
        elif "@type" in value or "@graph" in value:
            yield from schema_recipes(value, depth)
        elif _is_record(record):
            yield record
        else:
            yield from list(_wrapped(value, depth)) or [record]


def _wrapped(wrapper: dict[str, Any], depth: int) -> Iterator[dict[str, Any]]:
    """{"recipes": [...]}, or recipes by their names: {"Soup": {"ingredients": [...]}}."""
    collections = [each for key, each in wrapper.items() if fields.key_of(key) in _COLLECTIONS and _holds_objects(each)]
    if collections:
        yield from _records(collections, depth + 1)
        return
    for name, each in wrapper.items():
        for record in _records(each, depth + 1) if _holds_objects(each) else ():
            is_nameless = isinstance(each, dict) and not any(record.get(key) for key in records.NAME)
            if _is_record(record):
                yield record | {"name": name} if is_nameless else record


def _holds_objects(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and any(isinstance(each, dict) for each in value))


def _is_record(record: dict[str, Any]) -> bool:
    if any(map(records.is_ingredients, record)) or records.triple_keys(set(record)):
        return True
    has_name = any(isinstance(record.get(key), str | int) for key in records.NAME)
    return has_name and not any(_holds_objects(record.get(key)) for key in _COLLECTIONS)


def schema_recipes(value: Any, depth: int) -> Iterator[dict[str, Any]]:
    """Authors, pages and breadcrumbs have names too, so only the type Recipe counts."""
    check_depth(depth)
    if isinstance(value, dict) and any(kind.lower().endswith("recipe") for kind in fields.lines(value.get("@type"))):
        yield fields.keyed(value)
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from schema_recipes(each, depth + 1)


def _mealie_backup(database: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """A Mealie backup is a dump of its tables, so each recipe's parts are joined to it by id."""
    foods, units, recipes, tags = (
        {str(row.get("id")): row.get("name") for row in _table(database, name)}
        for name in ("ingredientfoods", "ingredientunits", "recipes", "tags")
    )
    parts: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for row in _table(database, "recipesingredients"):
        food = foods.get(str(row.get("food_id"))) or recipes.get(str(row.get("referenced_recipe_id")))
        line = row | {"food": food, "unit": units.get(str(row.get("unit_id")))}
        parts[str(row.get("recipe_id"))]["ingredients"].append(line)
    for row in _table(database, "recipeinstructions"):
        parts[str(row.get("recipe_id"))]["instructions"].append(row)
    for row in _table(database, "recipestotags"):
        parts[str(row.get("recipe_id"))]["tags"].append(tags.get(str(row.get("tag_id"))))
    return (fields.keyed(row) | parts[str(row.get("id"))] for row in _table(database, "recipes"))


def _table(database: dict[str, Any], name: str) -> list[dict[str, Any]]:
    rows = database.get(name)
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []
