"""CSV and TSV: recipes or triples under a header, or three tab-separated columns of triples."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from typing import Any

from assistant.importing import fields, records
from assistant.importing.contents import Contents, Skipped, Source
from assistant.importing.limits import UnreadableError
from assistant.text import printable

_SEPARATORS = ",\t;|"
_PICTURE = re.compile(r"^https?://|\.(?:jpe?g|png|webp)$", re.I)
_TOP_LINES = 30  # the header is somewhere among these


def is_table(text: str) -> bool:
    header = _find_header(text)
    return bool(header and _weight(header[2]) > 1) or _is_bare_triples(text)


def read(text: str, source: Source, may_lack_header: bool) -> Contents:
    header = _find_header(text)
    if may_lack_header and _is_bare_triples(text) and not (header and _weight(header[2]) > 1):
        return _bare_triples(text, source)
    if header is None:
        top = printable(text.strip().partition("\n")[0][:80])
        raise UnreadableError(
            f'no header names a "name" or "title" column, or "head", "relation" and "tail"; it starts "{top}"'
        )
    contents = Contents()
    for where, record in _joined(_records(text, header, source, contents)):
        records.add_record(contents, record, where)
    _report_gaps(header[2], source, contents)
    return contents


def _top(text: str) -> list[str]:
    return text.split("\n", _TOP_LINES)[:_TOP_LINES]


def _find_header(text: str) -> tuple[int, str, list[str]] | None:
    """The line and separator that give the most known column names, with those names."""
    candidates = [
        (number, separator, [fields.key_of(cell) for cell in line[:5000].split(separator)])
        for number, line in enumerate(_top(text))
        for separator in _SEPARATORS
    ]
    best = max(candidates, key=lambda each: (_weight(each[2]), -each[0], len(each[2])))
    if not _weight(best[2]):
        return None
    cells = next(csv.reader([_top(text)[best[0]][:100_000]], delimiter=best[1], skipinitialspace=True))
    return best[0], best[1], [fields.key_of(cell) for cell in cells]


def _weight(keys: list[str]) -> int:
    if records.triple_keys(set(keys)):
        return len(records.KNOWN)
    known = sum(key in records.KNOWN or records.is_ingredients(key) for key in keys)
    return 0 if set(keys).isdisjoint(records.NAME) else known


def _records(
    text: str, header: tuple[int, str, list[str]], source: Source, contents: Contents
) -> Iterator[tuple[str, dict[str, Any]]]:
    above, separator, keys = header
    width = max(place for place, key in enumerate(keys) if key) + 1
    for line, cells in _rows(text.split("\n", above + 1)[above + 1 :], separator, above + 1):
        where = source.at("line", line)
        if _overflows(cells, width):
            why = f"it has more cells than the header; put quotes around a cell that contains {separator!r}"
            contents.skipped.append(Skipped(where, why))
        elif any(cell.strip() for cell in cells) and not _is_furniture(cells, keys):
            padded = [*map(str.strip, cells), *[""] * len(keys)]
            yield where, fields.merged(list(zip(keys, padded, strict=False)))


def _overflows(cells: list[str], width: int) -> bool:
    """An unquoted separator shifts every later cell. My Recipe Box's run of picture links at the end is harmless."""
    has_extra = any(cell.strip() for cell in cells[width:])
    return has_extra and not all(_PICTURE.search(cell) for cell in cells[width - 1 :] if cell.strip())


def _is_furniture(cells: list[str], keys: list[str]) -> bool:
    """A code fence, a row of totals, or the header again."""
    if cells[0].strip().lower() in ("```", "total") and not any(map(str.isalpha, "".join(cells[1:]))):
        return True
    return all(len(cell) < 100 and fields.key_of(cell) == key for cell, key in zip(cells, keys, strict=False))


def _rows(rest: list[str], separator: str, above: int) -> Iterator[tuple[int, list[str]]]:
    """Strict, because an unclosed quote would swallow the rows after it."""
    reader = csv.reader(StringIO("".join(rest)), delimiter=separator, skipinitialspace=True, strict=True)
    line = above + 1
    try:
        for cells in reader:
            yield line, cells
            line = above + reader.line_num + 1
    except csv.Error as error:
        cause = "a cell of over 131,072 characters" if "limit" in str(error) else "a misplaced or unclosed quote"
        raise UnreadableError(f"the row at line {line} has {cause}") from error


def _joined(rows: Iterator[tuple[str, dict[str, Any]]]) -> list[tuple[str, dict[str, Any]]]:
    """One ingredient a row: under an "ingredient" column the name is repeated, or it is left blank."""
    found: list[tuple[str, dict[str, Any]]] = []
    by_name: dict[str, dict[str, Any]] = {}
    last: dict[str, Any] | None = None
    for where, record in rows:
        name = next((record[key] for key in records.NAME if record.get(key)), "")
        lists = [value for key, value in record.items() if value and records.is_ingredients(key)]
        is_more = not name and lists and not any(record.get(key) for key in records.KNOWN)
        owner = last if is_more else by_name.get(name) if "ingredient" in record else None
        if owner is None:
            found.append((where, record))
            last = by_name[name] = record
        else:
            last = owner
            owner.setdefault("moreingredients", []).extend(line for v in lists for line in fields.ingredient_lines(v))
    return found


def _report_gaps(keys: list[str], source: Source, contents: Contents) -> None:
    unread = [key for key in keys if key and key not in records.KNOWN]
    if contents.recipes and unread and not any(map(records.is_ingredients, keys)):
        why = f'no column is called "ingredients", so the recipes have none; not read: {", ".join(unread[:8])[:200]}'
        contents.skipped.append(Skipped(source.name, why))
    if not contents.count() and not contents.skipped:
        raise UnreadableError("it has a header but no rows")


def _cells(line: str) -> list[str]:
    return [cell.strip().removeprefix('"').removesuffix('"') for cell in line.strip().split("\t")]


def _is_bare_triples(text: str) -> bool:
    rows = [_cells(line) for line in _top(text) if line.strip()]
    return 2 * sum(len(cells) == 3 for cells in rows) > len(rows)


def _bare_triples(text: str, source: Source) -> Contents:
    contents = Contents()
    for number, line in enumerate(text.split("\n"), 1):
        where, cells = source.at("line", number), _cells(line)
        if len(cells) == 3:
            records.add_record(contents, dict(zip(records.TRIPLE_KEYS[0], cells, strict=True)), where)
        elif line.strip():
            contents.skipped.append(Skipped(where, f"a triple has three tab-separated cells, and it has {len(cells)}"))
    return contents
