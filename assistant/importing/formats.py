"""Chooses the reader for one file, by its extension and then by how it starts."""

import json
import re
from pathlib import PurePosixPath

from assistant.importing import archives, cooklang, documents, limits, structured, tables, web
from assistant.importing.contents import Contents, Source
from assistant.importing.limits import UnreadableError

_JSON = frozenset(".json .jsonld .jsonl .ndjson".split())
_TABLES = frozenset(".csv .tsv .tab".split())
_PAGES = frozenset(".html .htm .xhtml".split())
_COOKLANG = frozenset(".cook .cooklang".split())
SUFFIXES = _JSON | _TABLES | _PAGES | _COOKLANG | {".md", ".markdown", ".txt", ".text"}
_SAVE_AS = dict.fromkeys(".xlsx .xls .ods .numbers".split(), "CSV UTF-8") | dict.fromkeys(
    ".pdf .doc .docx .odt .rtf .pages".split(), "plain text"
)


def is_foreign(name: str) -> bool:
    """Office files are zip archives too, but their members are no use."""
    return PurePosixPath(name).suffix.lower() in _SAVE_AS


def unknown_kind(suffix: str) -> str:
    return f"{suffix[:20]} files are not read; save it as {_SAVE_AS.get(suffix, 'CSV, JSON, Markdown or plain text')}"


def read(name: str, data: bytes, source: Source) -> Contents:
    path = PurePosixPath(name)
    suffix = path.suffix.lower()
    if suffix and suffix not in SUFFIXES | archives.SUFFIXES:
        raise UnreadableError(unknown_kind(suffix))
    if not data.strip():
        raise UnreadableError("it is empty")
    if suffix in archives.SUFFIXES and not data.lstrip().startswith(b"{"):
        raise UnreadableError("the archive is damaged or incomplete")
    limits.check_size(len(data), limits.FILE_BYTES)
    return web.read(data, source) if suffix in _PAGES else _read_text(_decoded(data), path.stem, suffix, source)


def _read_text(text: str, stem: str, suffix: str, source: Source) -> Contents:
    if suffix in _JSON or re.match(r'\s*(\[\s*)?\{\s*"', text):
        return structured.read(text, source)
    if suffix in _TABLES or (suffix in ("", ".txt") and tables.is_table(text)):
        return tables.read(text, source, may_lack_header=suffix != ".csv")
    limits.check_size(len(text), limits.PAGE_BYTES)
    if suffix in _COOKLANG:
        return Contents(recipes=[cooklang.read(text, stem)])
    return documents.read(text, stem, source)


def _decoded(data: bytes) -> str:
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UnreadableError(f"line {line} is not UTF-8 or UTF-16 text; save the file as UTF-8") from error
    if "\0" in text:
        raise UnreadableError("it holds binary data, not text")
    return text.replace("\r\n", "\n").replace("\r", "\n")
