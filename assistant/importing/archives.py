"""The members of zip, tar and gzip archives. They are read into memory, so a member's name is only ever a label."""

import gzip
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import PurePosixPath

from assistant.importing import limits
from assistant.importing.limits import Budget, UnreadableError

SUFFIXES = frozenset(".zip .tar .gz .tgz .paprikarecipes .paprikarecipe".split())
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError)


@dataclass(frozen=True)
class Member:
    name: str
    size: int  # as declared; `read` never returns more
    read: Callable[[], bytes]


def kind_of(data: bytes) -> str | None:
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return "zip"
    if data.startswith(b"\x1f\x8b"):
        return "gzip"
    return "tar" if data[257:263] in (b"ustar\0", b"ustar ") else None


def size_limit(name: str) -> int:
    return limits.ARCHIVE_BYTES if PurePosixPath(name).suffix.lower() in SUFFIXES else limits.FILE_BYTES


def members(data: bytes, budget: Budget) -> list[Member]:
    with _damage_reported():
        return list(_zipped(data, budget) if kind_of(data) == "zip" else _tarred(data, budget))


def gunzipped(name: str, data: bytes) -> tuple[str, bytes]:
    """The name and bytes of what a gzip file holds. A Paprika recipe is gzipped JSON."""
    path = PurePosixPath(name)
    suffix = {".gz": "", ".tgz": ".tar", ".paprikarecipe": ".json"}.get(path.suffix.lower(), path.suffix)
    inner = name.removesuffix(path.suffix) + suffix
    with _damage_reported(), gzip.GzipFile(fileobj=BytesIO(data)) as stream:
        unpacked = BytesIO()
        while chunk := stream.read(limits.MEGABYTE):
            unpacked.write(chunk)
            limits.check_size(unpacked.tell(), size_limit(inner))
    return inner, unpacked.getvalue()


def _zipped(data: bytes, budget: Budget) -> Iterator[Member]:
    archive = zipfile.ZipFile(BytesIO(data))
    budget.spend(entries=len(archive.infolist()))
    for entry in archive.infolist():
        if not entry.filename.endswith("/"):
            yield Member(entry.filename.replace("\\", "/"), entry.file_size, partial(_unzip, archive, entry))


def _unzip(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.flag_bits & 1:
        raise UnreadableError("it is protected by a password")
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # zipfile unpacks the others unbounded
        raise UnreadableError("it uses an unusual compression method; zip it again with the usual one (deflate)")
    with _damage_reported(), archive.open(entry) as stream:
        return stream.read(entry.file_size + 1)


def _tarred(data: bytes, budget: Budget) -> Iterator[Member]:
    with tarfile.open(fileobj=BytesIO(data), mode="r:") as archive:
        for entry in archive:
            budget.spend(entries=1)
            if not entry.isdir():
                yield Member(entry.name, entry.size, partial(_untar, data, entry))


def _untar(data: bytes, entry: tarfile.TarInfo) -> bytes:
    if not entry.isfile() or entry.issparse():
        raise UnreadableError("it is a link or a special file")
    return data[entry.offset_data : entry.offset_data + entry.size]


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except (*_DAMAGE, RuntimeError, OverflowError) as error:
        raise UnreadableError("the archive is damaged or incomplete") from error
