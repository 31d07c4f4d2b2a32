"""A recipe pasted into the chat. Any other message must go to the converter, so doubt means None."""

import re

from assistant.errors import SaysoError
from assistant.importing import markdown, outline, records
from assistant.importing.limits import UnreadableError
from assistant.recipes.recipe import Recipe
from assistant.text import printable

_LEAD_IN = re.compile(
    r"\A(?:please )?(?:add|save|remember|import|here(?:'s| is))\b[^\n:]{0,30}\brecipe(?: for |[:.!]\s*|\s*\n)", re.I
)
_NO_TITLE = re.compile(
    r"^(?:i|we|you|he|she|they|what|which|can|could|find|show|shopping|groceries)\b"
    r"|\b(?:is|are|was|were|has|have|needs?|"
    r"(?:dis)?likes?|loves|hates|eats?|avoids?|bought|owns?|allerg\w+|intoleran\w+)\b",
    re.I,
)


def pasted_recipe(text: str) -> Recipe | None:
    """Raises SaysoError for a plain recipe that is over a limit."""
    text = printable(text).strip()
    if "\n" not in text:
        return None
    try:
        details, body = markdown.front_matter(_LEAD_IN.sub("", text))
        lines = markdown.lines_of(body)
    except UnreadableError:
        return None
    record = outline.record_of(lines)
    record["name"] = str(details.get("title") or record["name"] or lines[0].text if lines else "").rstrip(":")
    record["description"] = [line for line in record.get("description", []) if line != f"{record['name']}:"]
    if not _is_plainly_a_recipe(record["name"], record.get("ingredients", []), outline.has_ingredient_heading(lines)):
        return None
    try:
        return records.recipe_from(details | record)
    except UnreadableError as error:
        raise SaysoError(f"I can't keep that recipe: {error}.") from error


def _is_plainly_a_recipe(title: str, listed: list[str], is_labelled: bool) -> bool:
    if not title or not listed or title.endswith("?") or outline.section_of(markdown.Line(title)):
        return False
    if any(line.endswith("?") for line in listed):
        return False
    if is_labelled:
        return not (_NO_TITLE.match(title) and title.endswith("."))
    return len(listed) >= 2 and not title.endswith(".") and not _NO_TITLE.search(title) and _are_foods(listed)


def _are_foods(listed: list[str]) -> bool:
    from assistant.knowledge import lexicon

    foods = sum(bool(lexicon.mentions(line[:200])) and not _NO_TITLE.search(line) for line in listed)
    return 2 * foods > len(listed)
