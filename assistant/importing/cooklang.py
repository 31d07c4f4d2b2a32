"""Cooklang (cooklang.org): a method whose @ingredients{2%cups}, #cookware and ~timers{5%min} are marked in place."""

import re

from assistant.importing import fields, markdown, records
from assistant.recipes.recipe import Recipe

_COMMENT = re.compile(r"\[-(?:(?!\[-).)*?-\]|(?<![^\s}.])--(?!-)[^\n]*", re.S)
_DETAIL = re.compile(r"^>>([^:\n]*):(.*)$", re.M)
_MARKED = re.compile(
    r"(?P<sign>[@#~])(?P<flags>[@&?+-]{0,5})(?:\([~=\d]{1,5}\))?"
    r"(?:(?P<long>(?:\.\.?/)?(?:[^@#~{}\n.]|\.(?=\S)){0,100})\{(?P<amount>[^{}\n]{0,100})\}|(?P<short>\w[\w'-]*))"
    r"(?:\((?P<note>[^()\n]{0,200})\))?"
)


def read(text: str, stem: str) -> Recipe:
    details, body = markdown.front_matter(text)
    body = _COMMENT.sub("", body)
    details = fields.merged([(fields.key_of(key), value.strip()) for key, value in _DETAIL.findall(body)]) | details
    body = _DETAIL.sub("", body)
    ingredients = [_ingredient(mark) for mark in _MARKED.finditer(body) if mark["sign"] == "@"]
    steps = [" ".join(step.split()) for step in re.split(r"\n[ \t]*\n", _MARKED.sub(_in_method, body))]
    parts = {"name": details.get("title") or stem, "markedingredients": ingredients, "method": steps}
    return records.recipe_from(details | parts)


def _name(mark: re.Match[str]) -> str:
    """Another recipe is named by its path, and a food's short name follows a bar."""
    name = (mark["long"] or mark["short"] or "").strip()
    return (name.rpartition("/")[2] if name.startswith(".") else name).partition("|")[0]


def _amount(mark: re.Match[str]) -> str:
    return (mark["amount"] or "").replace("%", " ").replace("*", "").strip("= ")


def _ingredient(mark: re.Match[str]) -> str:
    line = ", ".join(filter(None, [f"{_amount(mark)} {_name(mark)}".strip(), mark["note"]]))
    return f"{line} (optional)" if "?" in mark["flags"] else line


def _in_method(mark: re.Match[str]) -> str:
    text = _amount(mark) if mark["sign"] == "~" and mark["amount"] else _name(mark)
    return f"{text} ({mark['note']})" if mark["note"] else text
