"""Text, lines and ingredient lists out of the values that files hold, whatever their shape."""

import ast
import html
import json
import re
import warnings
from functools import lru_cache
from typing import Any

from assistant.importing.limits import INGREDIENTS, UnreadableError, check_depth
from assistant.text import printable

_BREAK = re.compile(r"<br ?/?>|</(?:p|li|div)>|[\x0b\x0c\x85\u2028\u2029]", re.I)
_TAG = re.compile(r"</?(?:a|b|i|u|p|em|strong|span|div|ul|ol|li|img|sup|sub|h\d)(?: [^<>]{0,500})?/?>", re.I)
_OUTSIDE_BRACKETS = r"(?![^()]{0,200}\))"
_CONTINUES = re.compile(r"(?:or|and|to|for|plus|such|optional|cut|at|if|\w+ly|\w{3,}ed(?= *$| and| in))\b", re.I)
_FOOD_KEYS = ("food", "ingredient", "name", "item", "referencedrecipe")
_LINE_KEYS = ("quantity", "amount", "qty", "unit", *_FOOD_KEYS, "text", "note", "notes", "preparation", "comment")
_WHOLE_LINE_KEYS = ("originaltext", "display", "original", "raw")


@lru_cache(maxsize=1000)
def key_of(name: str) -> str:
    """One key for recipeIngredient, recipe_ingredient and "Recipe Ingredient"."""
    return "".join(filter(str.isalnum, name.casefold()))


def keyed(record: dict[Any, Any]) -> dict[str, Any]:
    return merged([(key_of(str(name)), value) for name, value in record.items()])


def merged(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated ingredients key keeps all its values; of any other, the first filled one counts."""
    record: dict[str, Any] = {}
    for key, value in pairs:
        if record.get(key) in (None, ""):
            record[key] = value
        elif "ingredient" in key.lower():
            record[key] = [*record[key], value] if isinstance(record[key], list) else [record[key], value]
            if len(record[key]) > 2 * INGREDIENTS:
                raise UnreadableError(f"it has more than {INGREDIENTS} ingredients")
    return record


def lines(value: Any, depth: int = 0) -> list[str]:
    check_depth(depth)
    if isinstance(value, list):
        return [line for each in value for line in lines(each, depth + 1)]
    if isinstance(value, dict):
        parts = keyed(value)
        inner = (parts.get(key) for key in ("itemlistelement", "steps", "text", "instruction", "name", "value"))
        return lines(next(filter(None, inner), None), depth + 1)
    if value is None or isinstance(value, bool):
        return []
    text = printable(_TAG.sub("", _BREAK.sub("\n", _unescaped(str(value)))))
    return [line for each in text.split("\n") if (line := " ".join(each.split()))]


def _unescaped(text: str) -> str:
    """Only whole entities: html.unescape alone would also make "salt&notes" into something else."""
    return re.sub(r"&(?:amp;)?(#?\w{1,10};)", lambda entity: html.unescape(f"&{entity[1]}"), text)


def tags(value: Any) -> list[str]:
    parts = (part for line in lines(_as_list(value)) for part in re.split(r"[,;|]", line))
    return [tag for part in parts if (tag := re.sub(r"^https?://schema\.org/(\w+)Diet$", _diet, part.strip(" #")))]


def _diet(match: re.Match[str]) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", match[1]).lower()


def ingredient_lines(value: Any) -> list[str]:
    value = _as_list(value)
    found = _entries(value, 0)
    return _split(found[0]) if isinstance(value, str) and len(found) == 1 else found


def _as_list(value: Any) -> Any:
    """A cell may hold a whole list, as pandas writes it: ['flour', 'eggs']."""
    if isinstance(value, str) and value.startswith("[") and value.endswith("]") and len(value) < 100_000:
        try:
            with warnings.catch_warnings(action="ignore"):
                return json.loads(json.dumps(ast.literal_eval(value)))  # only what JSON could hold
        except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            return value
    return value


def _split(line: str) -> list[str]:
    """A whole list on one line. A piece such as "finely chopped" stays with the food before it."""
    marks = "[;|]" if re.search(f"[;|]{_OUTSIDE_BRACKETS}", line) else r"(?:(?<!\d),|,(?!\d))"
    found: list[list[str]] = []
    for piece in filter(None, map(str.strip, re.split(marks + _OUTSIDE_BRACKETS, line))):
        if found and _CONTINUES.match(piece) and marks != "[;|]":
            found[-1].append(piece)
        else:
            found.append([piece])
    return [", ".join(pieces) for pieces in found]


def _entries(value: Any, depth: int) -> list[str]:
    check_depth(depth)
    if isinstance(value, list | tuple):
        return [line for each in value for line in _entries(each, depth + 1)]
    if not isinstance(value, dict):
        return lines(value)
    parts = keyed(value)
    groups = [each for key, each in parts.items() if isinstance(each, list) and key not in _LINE_KEYS[-4:]]
    if any(groups):
        loose = {key: each for key, each in value.items() if not isinstance(each, list)}
        is_titled = not set(parts).isdisjoint(("name", "title", "heading", "group", "section", "purpose", "type"))
        is_food = not set(parts).isdisjoint(("quantity", "amount", "qty", "unit", "food"))
        return [*([] if is_titled and not is_food else _entries(loose, depth + 1)), *_entries(groups, depth + 1)]
    if not set(parts).isdisjoint((*_FOOD_KEYS, *_WHOLE_LINE_KEYS, "text", "note")):
        return _structured_line(parts)
    return [line for name, each in value.items() for line in _named(str(name), each, depth)]


def _named(name: str, value: Any, depth: int) -> list[str]:
    """{"flour": "200 g"} names the food in the key."""
    inner = _entries(value, depth + 1)
    if isinstance(value, dict) and "amount" not in value and "quantity" not in value:
        return [*lines(name), *inner] if inner else lines(name)
    return lines(f"{name}: {' '.join(inner)}" if inner else name)


def _structured_line(parts: dict[str, Any]) -> list[str]:
    has_food = any(parts.get(key) for key in _FOOD_KEYS)
    whole = [line for key in _WHOLE_LINE_KEYS for line in lines(parts.get(key))][:1]
    if whole and not has_food:
        return whole
    hidden = ("quantity", "unit") if parts.get("disableamount") or not (has_food or parts.get("unit")) else ()
    words = {key: " ".join(lines(parts[key])) for key in _LINE_KEYS if parts.get(key) and key not in hidden}
    notes = [words.pop(key) for key in _LINE_KEYS[-4:] if key in words] if has_food else []
    line = ", ".join(filter(None, [" ".join(words.values()), *notes]))
    return [f"{line} (optional)" if parts.get("optional") is True else line] if line else whole
