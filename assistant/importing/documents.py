"""A Markdown or text file: one recipe, several, or prose for the converter."""

from typing import Any

from assistant.importing import markdown, outline, records
from assistant.importing.contents import Contents, Source
from assistant.importing.limits import UnreadableError
from assistant.importing.markdown import Line
from assistant.text import printable


def read(text: str, stem: str, source: Source) -> Contents:
    details, body = markdown.front_matter(text)
    lines, contents = markdown.lines_of(body), Contents()
    if not _is_recipe(details, lines):
        return Contents(texts=[_prose(body, lines, source)])
    parts = outline.split_recipes(lines)
    for number, part in enumerate(parts, 1):
        record = outline.record_of(part)
        if len(parts) == 1:
            record = _with_details(record, details, stem)
        records.add_record(contents, record, source.name if len(parts) == 1 else source.at("recipe", number))
    return contents


def _is_recipe(details: dict[str, Any], lines: list[Line]) -> bool:
    if outline.has_ingredient_heading(lines) or any(map(records.is_ingredients, details)):
        return True
    listed = outline.record_of(lines).get("ingredients", [])
    measured = sum(outline.starts_with_amount(Line(text)) and not text.endswith(".") for text in listed)
    return measured >= 2 and 2 * measured >= len(listed)


def _with_details(record: dict[str, Any], details: dict[str, Any], stem: str) -> dict[str, Any]:
    """Front matter outranks the body, but ingredients from both are kept."""
    title = details.get("title") or details.get("name")
    first = record["name"]
    if (title and first != title) or first.endswith("."):  # the first line was prose, not a title
        record = record | {"name": "", "description": [first, *record.get("description", [])]}
    both = {"bodyingredients": record.get("ingredients"), "name": title or record["name"] or stem}
    return {key: value for key, value in record.items() if key != "ingredients"} | details | both


def _prose(body: str, lines: list[Line], source: Source) -> str:
    is_plain = not source.name.lower().removesuffix(".gz").endswith((".md", ".markdown"))
    text = printable(body if is_plain else _paragraphs(lines)).strip()
    if not any(letter.isalpha() for letter in text):
        raise UnreadableError("it holds no recipe and no sentences")
    return text


def _paragraphs(lines: list[Line]) -> str:
    return "".join(f"\n{line.text}\n" if line.marker else f"{line.text}\n" for line in lines if not line.level)
