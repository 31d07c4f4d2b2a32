"""Finds a recipe's parts in a list of lines: title, labelled details, ingredients and method."""

import re
from itertools import pairwise
from typing import Any

from assistant.importing import fields, records
from assistant.importing.markdown import Line

_SECTIONS = {
    "ingredients": r"(?:[\w'-]+ ){0,3}ingr[eé]dients?(?: list| needed| for .*)?"
    r"|(?:what )?you(?:'ll| will)? need|zutaten",
    "method": r"(?:directions?|instructions?|method|steps|procedure)(?: for .*)?|preparation|how to make.*|zubereitung",
    "notes": r"notes?|tips?|nutrition(?: facts)?|(?:special )?equipment|tools|sources?|contributors?|contribution",
}
_AMOUNT = re.compile(r"[\d\u00bc-\u00be\u2150-\u215e][\d\u00bc-\u00be./, -]*(?![\d.:)])\s*[^\W\d]|(?:a )?pinch\b", re.I)
_DETAIL = re.compile(r"[\W\ufe0f]*([A-Za-z][A-Za-z ]{1,20}):\s*(.+)")
_UNUSED_DETAILS = frozenset("serves servings yield yields makes author source".split())
_LONGEST_HEADING = 80


def section_of(line: Line) -> tuple[str, str] | None:
    """The section that the line opens, with what follows its colon: "Ingredients: eggs, milk"."""
    label, _, rest = line.text.partition(":")
    if len(label) > _LONGEST_HEADING or (line.marker and ":" not in line.text):
        return None
    words = " ".join(re.findall(r"[\w'-]+", re.sub(r"\(.*\)", "", label.lower().replace("\u2019", "'"))))
    name = next((name for name, pattern in _SECTIONS.items() if re.fullmatch(pattern, words)), None)
    is_remark = not line.level and (label.endswith(".") or (bool(rest.strip()) and name != "ingredients"))
    if name == "method" and rest.strip() and not line.marker and words != "preparation":
        is_remark = False
    return (name, rest.strip()) if name and not is_remark else None


def has_ingredient_heading(lines: list[Line]) -> bool:
    return any(_opens(line, "ingredients") for line in lines)


def _opens(line: Line, name: str) -> bool:
    return (section_of(line) or ("",))[0] == name


def starts_with_amount(line: Line) -> bool:
    return bool(_AMOUNT.match(line.text[:100]))


def split_recipes(lines: list[Line]) -> list[list[Line]]:
    """Several recipes in one file. Parts of one dish share a method, so they stay together."""
    openings = [place for place, line in enumerate(lines) if _opens(line, "ingredients")]
    starts = [0]
    for before, place in pairwise(openings):
        title = _title_between(lines, before, place)
        if title is None or (lines[title].level and lines[title].level >= (lines[openings[0]].level or 7)):
            continue
        if lines[title].level == 1 or any(_opens(line, "method") for line in lines[before:title]):
            starts.append(title)
    return [lines[start:end] for start, end in pairwise([*starts, len(lines)])]


def _title_between(lines: list[Line], before: int, place: int) -> int | None:
    between = [at for at in range(before + 1, place) if not section_of(lines[at]) and not _detail(lines[at])]
    headings = [at for at in between if 0 < lines[at].level < (lines[place].level or 7)]
    if headings or lines[place].level or not between:
        return headings[-1] if headings else None
    last = lines[between[-1]]
    is_title = not last.marker and len(last.text) <= _LONGEST_HEADING and not last.text.endswith((".", ":", "!"))
    return between[-1] if is_title and not last.text.lower().startswith("for ") else None


def record_of(lines: list[Line]) -> dict[str, Any]:
    """The parts, under the keys that `records.recipe_from` reads."""
    parts: dict[str, list[Line]] = {"description": [], "ingredients": [], "method": [], "notes": []}
    details: list[tuple[str, Any]] = []
    section, is_labelled = "description", has_ingredient_heading(lines)
    for line in lines:
        if opened := section_of(line):
            section = opened[0]
            listed = fields.ingredient_lines(opened[1]) if section == "ingredients" else [opened[1]]
            parts[section] += [Line(text, marker="-") for text in listed if text]
        elif detail := _detail(line):
            details.append(detail)
        else:
            if section == "description" and not is_labelled and _opens_list(line, parts[section]):
                section = "ingredients"
            parts[section].append(line)
    title = _take_title(parts["description"])
    _sort_strays(parts)
    texts = {name: [_written(line) for line in part] for name, part in parts.items()}
    return {"name": title} | fields.merged(details) | {name: text for name, text in texts.items() if text}


def _opens_list(line: Line, before: list[Line]) -> bool:
    return not line.level and (line.marker == "-" or (bool(before) and starts_with_amount(line)))


def _detail(line: Line) -> tuple[str, str] | None:
    match = _DETAIL.fullmatch(line.text[:300])
    key = fields.key_of(match[1]) if match else ""
    is_known = key in records.LABELS or key in _UNUSED_DETAILS or key in ("title", "name", "recipe")
    is_step = key in ("cook", "prep") and len(line.text) > 30
    return ("name" if key in records.NAME else key, match[2]) if match and is_known and not is_step else None


def _take_title(intro: list[Line]) -> str:
    """The heading nearest the ingredients, or else the first line that is no lead-in."""
    headings = [line for line in intro if line.level]
    plain = [line for line in intro if not line.text.endswith(":")][:1]
    first = [line for line in headings if line.level == 1] or headings or plain
    if not first or (not first[0].level and (len(first[0].text) > 120 or first[0].marker)):
        return ""
    intro.remove(first[0])
    return first[0].text


def _sort_strays(parts: dict[str, list[Line]]) -> None:
    """Steps with no heading leave the ingredients; measured bullets under any other heading join them."""
    listed = parts["ingredients"]
    if not parts["method"]:
        while len(listed) > 1 and _is_step(listed[-1], listed[0]):
            parts["method"].insert(0, listed.pop())
    known = set(listed)
    elsewhere = (line for line in parts["description"] + parts["method"] if line not in known)
    listed += [line for line in elsewhere if line.marker == "-" and starts_with_amount(line)]


def _is_step(line: Line, first: Line) -> bool:
    if line.marker == "-" or starts_with_amount(line):
        return False
    is_sentence = line.text.endswith((".", "!")) and not first.text.endswith(".") and len(line.text.split()) > 2
    return is_sentence or (line.marker == "1" and first.marker != "1" and line.text.endswith("."))


def _written(line: Line) -> str:
    return f"## {line.text}" if line.level else line.text
