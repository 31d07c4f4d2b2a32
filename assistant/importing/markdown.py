"""Markdown or plain text as a flat list of lines, without the markup, and its YAML front matter."""

import re
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from assistant.importing import fields
from assistant.importing.limits import BRACKETS, UnreadableError

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(r"\s*+---[ \t]*\n(\s*+[\w\"' -]+:.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
_BULLET = re.compile(r"(?:[-*+] |[\u2022\u25e6\u25aa\u25a2\u2610\u00b7\u2013]|\[[ xX]\])\s*")


@dataclass(frozen=True)
class Line:
    text: str
    level: int = 0  # of a heading
    marker: str = ""  # "-" for a bullet or a table row, "1" for a numbered item


def front_matter(text: str) -> tuple[dict[str, Any], str]:
    match = _FRONT_MATTER.match(text)
    if not match:
        return {}, text
    import yaml

    try:
        if any(isinstance(token, yaml.AliasToken) for token in yaml.scan(match[1])):  # they can expand without bound
            raise UnreadableError("its front matter uses YAML aliases; write the values out")
        data = yaml.load(match[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError) as error:
        raise UnreadableError("its front matter is not valid YAML; put quotes around values with a colon") from error
    return (fields.keyed(data), text[match.end() :]) if isinstance(data, dict) else ({}, text)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Without "code", an indented list is still a list; without "reference", "[x]: 2 eggs" is still a line.
    return MarkdownIt("commonmark", {"maxNesting": 100}).enable("table").disable(["code", "reference", "html_block"])


def lines_of(text: str) -> list[Line]:
    if text.count("[") > BRACKETS:
        raise UnreadableError(f"it has more than {BRACKETS:,} square brackets; split it")
    source, found = text.split("\n"), []
    level, marker, in_header = 0, "", False
    row: list[str] | None = None
    for token in _parser().parse(text):
        if token.level >= 98:  # the parser drops what lies deeper
            raise UnreadableError("its lists or quotes are nested too deeply")
        match token.type:
            case "heading_open":
                level = int(token.tag[1])
            case "list_item_open":
                marker = "1" if token.info else "-"
            case "thead_open" | "thead_close":
                in_header = token.nesting > 0
            case "tr_open":
                row = []
            case "tr_close":
                cells = " ".join(row or [])
                found.append(Line(f"{cells}:") if in_header else Line(cells, marker="-"))
                row = None
            case "fence":
                found += [Line(line) for line in fields.lines(token.content)]
            case "inline" if row is not None:
                row += _plain(token)
            case "inline":
                found += _block(_plain(token), level, marker, source[token.map[0] : token.map[1]] if token.map else [])
                level, marker = 0, ""
    return [line for line in found if line.text.strip(": ")]


def _plain(token: "Token") -> list[str]:
    parts = (
        "\n" if child.type.endswith("break") else "" if child.type == "image" else child.content
        for child in token.children or ()
    )
    return fields.lines(re.sub(r"<!--.{0,2000}?-->", "", "".join(parts), flags=re.S))


def _block(texts: list[str], level: int, marker: str, source: list[str]) -> list[Line]:
    """An indented line continues a list item; any other line stands alone, as in text that was never Markdown."""
    found: list[Line] = []
    for place, text in enumerate(texts):
        bullet = _BULLET.match(text)
        is_wrapped = len(source) == len(texts) and _indent(source[place]) > _indent(source[0])
        if found and marker and is_wrapped and not bullet:
            found[-1] = Line(f"{found[-1].text} {text}", marker=found[-1].marker)
        elif level:  # an underline makes a heading of the whole paragraph above it
            found.append(Line(text, level if len(texts) == 1 else 0))
        else:
            found.append(Line(text[bullet.end() :], marker="-") if bullet else Line(text, 0, "" if found else marker))
    return found


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
