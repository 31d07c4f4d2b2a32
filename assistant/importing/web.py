"""A saved web page: its schema.org Recipe, as JSON-LD or as microdata. Nothing that it links to is fetched."""

import re
import warnings
from typing import TYPE_CHECKING, Any

from assistant.importing import fields, limits, records, structured
from assistant.importing.contents import Contents, Skipped, Source
from assistant.importing.limits import UnreadableError

if TYPE_CHECKING:
    from bs4 import Tag


def read(data: bytes, source: Source) -> Contents:
    limits.check_size(len(data), limits.PAGE_BYTES)
    page, contents = _parsed(data), Contents()
    found = _linked_data(page, source, contents)
    if not any(records.is_ingredients(key) for record in found for key in record):
        scopes = page.find_all(itemtype=re.compile(r"schema\.org/Recipe\b", re.I))
        found = [_microdata(scope) for scope in scopes] or found
    if not found and not contents.skipped:
        raise UnreadableError("the page has no schema.org Recipe data; paste the recipe's text instead")
    for record in found:
        records.add_record(contents, record, source.name)
    return contents


def _parsed(data: bytes) -> "Tag":
    from bs4 import BeautifulSoup, ParserRejectedMarkup

    try:
        with warnings.catch_warnings(action="ignore"):
            return BeautifulSoup(data, "html.parser")
    except (ParserRejectedMarkup, ValueError) as error:
        raise UnreadableError("it is not valid HTML") from error


def _linked_data(page: "Tag", source: Source, contents: Contents) -> list[dict[str, Any]]:
    found: list[dict[str, Any]] = []
    for script in page.find_all("script", attrs={"type": re.compile(r"ld\+json", re.I)}):
        text = re.sub(r"^[/* ]*<!\[CDATA\[[*/ ]*|\]\]>[*/ ]*$", "", script.get_text().strip()).rstrip("/*; \n")
        try:
            found += structured.schema_recipes(structured.parsed(text), 0)
        except UnreadableError as error:
            contents.skipped.append(Skipped(f"{source.name}, JSON-LD block", str(error)))
    return found


def _microdata(scope: "Tag") -> dict[str, Any]:
    record: dict[str, list[str]] = {}
    for tag in scope.find_all(itemprop=True):
        owner = tag.find_parent(attrs={"itemtype": True})
        for key in map(fields.key_of, str(tag["itemprop"]).split()):
            if owner is scope or records.is_ingredients(key):
                record.setdefault(key, []).append(str(tag.get("content") or tag.get("datetime") or _text(tag)))
    return {key: values[0] if key in records.TIMES or key == "name" else values for key, values in record.items()}


def _text(tag: "Tag") -> str:
    return "\n".join(" ".join(part.get_text(" ").split()) for part in tag.find_all("li") or [tag])
