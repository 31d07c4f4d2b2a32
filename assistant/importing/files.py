"""Reads a file, folder or archive. A file that cannot be read is reported, and the others are still read."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath

from assistant.errors import SaysoError
from assistant.importing import archives, formats, limits
from assistant.importing.archives import Member
from assistant.importing.contents import Contents, Skipped, Source
from assistant.importing.limits import Budget, UnreadableError
from assistant.text import printable

_PICTURES = frozenset(".jpg .jpeg .png .webp .gif .heic .avif .svg".split())
_PAPERWORK = frozenset("license licence copying source changelog".split())
_REASONS_SHOWN = 3


def read_path(path: Path, progress: Callable[[str], None]) -> Contents:
    """Raises SaysoError when nothing can be read. `progress` may raise to cancel."""
    reading = _Reading(progress)
    try:
        is_folder = path.is_dir()
        size = path.stat().st_size
    except (OSError, ValueError) as error:
        raise SaysoError(f"I can't read {_label(str(path))}: {_cause(error)}.") from error
    if is_folder:
        reading.read_members("", reading.walk(path), depth=0)
    else:
        reading.read(path.name, Member(path.name, size, partial(_read_file, path)), depth=0)
    if not reading.contents.count():
        raise SaysoError(_nothing_read(_label(path.name or str(path)), reading.contents.skipped))
    return reading.contents


@dataclass
class _Reading:
    progress: Callable[[str], None]
    contents: Contents = field(default_factory=Contents)
    budget: Budget = field(default_factory=Budget)

    def walk(self, folder: Path) -> list[Member]:
        found: list[Member] = []
        for parent, folders, names in os.walk(folder, onerror=self._skip_folder):
            self.progress(f"Looking in {_label(parent)}")
            self.budget.spend(entries=len(folders) + len(names))
            folders[:] = sorted(name for name in folders if not _is_clutter(name))
            links = [name for name in folders if Path(parent, name).is_symlink()]
            found += _files(folder, [Path(parent, name) for name in sorted(names + links)])
        return found

    def read_members(self, prefix: str, members: list[Member], depth: int) -> None:
        for member in members:
            if _is_clutter(member.name):
                continue
            if why := _why_unwanted(PurePosixPath(member.name.lower())):
                self._skip(prefix + member.name, why)
            else:
                self.read(prefix + member.name, member, depth)

    def read(self, where: str, member: Member, depth: int) -> None:
        self.progress(f"Reading {_label(where)}")
        try:
            limits.check_size(member.size, archives.size_limit(member.name))
            self.budget.spend(member.size)
            self._read_bytes(where, member.name, member.read(), depth)
        except UnreadableError as error:
            self._skip(where, str(error))

    def _read_bytes(self, where: str, name: str, data: bytes, depth: int) -> None:
        kind = archives.kind_of(data)
        if kind is None or formats.is_foreign(name):
            self.contents.add(formats.read(name, data, Source(_label(where), self.progress)))
        elif depth >= limits.ARCHIVE_DEPTH:
            raise UnreadableError(f"archives are nested more than {limits.ARCHIVE_DEPTH} deep")
        elif kind == "gzip":
            name, data = archives.gunzipped(name, data)
            self.budget.spend(len(data))
            self._read_bytes(where, name, data, depth + (archives.kind_of(data) != "tar"))
        else:
            self.read_members(f"{where}/", archives.members(data, self.budget), depth + 1)

    def _skip(self, where: str, why: str) -> None:
        self.contents.skipped.append(Skipped(_label(where), printable(why)))

    def _skip_folder(self, error: OSError) -> None:
        self._skip(str(error.filename), _cause(error))


def _files(folder: Path, paths: list[Path]) -> Iterator[Member]:
    for path in paths:
        try:
            size = path.stat().st_size
        except OSError:
            size = 0  # reading it reports the cause
        yield Member(path.relative_to(folder).as_posix(), size, partial(_read_file, path))


def _read_file(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise UnreadableError("it is a link to a folder, a broken link or a special file")
        return path.read_bytes()
    except OSError as error:
        raise UnreadableError(_cause(error)) from error


def _is_clutter(name: str) -> bool:
    """Hidden files, and the pictures that come with an export, are not worth a line in the report."""
    path = PurePosixPath(name)
    is_hidden = any(part == "__MACOSX" or (part.startswith(".") and part != "..") for part in path.parts)
    return is_hidden or path.suffix.lower() in _PICTURES


def _why_unwanted(path: PurePosixPath) -> str | None:
    if path.stem in _PAPERWORK and path.suffix in ("", ".txt", ".md"):
        return "it describes the collection; import it by itself to have it read"
    if path.suffix not in formats.SUFFIXES | archives.SUFFIXES and path.suffix:
        return formats.unknown_kind(path.suffix)
    return None if path.suffix else "it has no file extension; import it by itself to have it read"


def _cause(error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        return "there is no such file or folder"
    return (error.strerror or "it cannot be opened").lower() if isinstance(error, OSError) else "that is no valid path"


def _label(name: str) -> str:
    short = name if len(name) <= limits.NAME_LENGTH else f"...{name[-limits.NAME_LENGTH :]}"
    return printable(short).replace("\n", " ")


def _nothing_read(name: str, skipped: list[Skipped]) -> str:
    reasons = [each.why if each.where == name else f"{each.where}: {each.why}" for each in skipped[:_REASONS_SHOWN]]
    if len(skipped) > _REASONS_SHOWN:
        reasons.append(f"and {len(skipped) - _REASONS_SHOWN:,} more")
    return f"I couldn't read anything from {name}: {'; '.join(reasons) or 'it holds no recipes, triples or text'}."
