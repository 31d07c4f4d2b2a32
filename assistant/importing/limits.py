"""Limits on what one import may read, each well above real use."""

from dataclasses import dataclass

from assistant.errors import SaysoError

MEGABYTE = 1_000_000
FILE_BYTES = 100 * MEGABYTE  # one data file, once unpacked
ARCHIVE_BYTES = 500 * MEGABYTE  # an archive as stored; most of it is photographs
TOTAL_BYTES = 1000 * MEGABYTE  # everything read or unpacked
PAGE_BYTES = 5 * MEGABYTE  # a web page, or a Markdown, Cooklang or prose file
ENTRIES = 100_000
ARCHIVE_DEPTH = 3
DATA_DEPTH = 30
NAME_LENGTH = 300
LINE_LENGTH = 2000
INGREDIENTS = 500
BRACKETS = 50_000  # in Markdown, where the parser tries each as a link


class UnreadableError(Exception):
    """One file or record cannot be read. The message is the reason, and the rest of the import goes on."""


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise UnreadableError(f"it is over the limit of {limit // MEGABYTE} MB for such a file; split it")


def check_depth(depth: int) -> None:
    if depth > DATA_DEPTH:
        raise UnreadableError(f"its data is nested more than {DATA_DEPTH} levels deep")


@dataclass
class Budget:
    """What the import has used so far. Going over ends the whole import."""

    size: int = 0
    entries: int = 0

    def spend(self, size: int = 0, entries: int = 0) -> None:
        self.size += size
        self.entries += entries
        if self.size > TOTAL_BYTES:
            raise SaysoError(f"That unpacks to more than {TOTAL_BYTES // MEGABYTE} MB. Import it in parts.")
        if self.entries > ENTRIES:
            raise SaysoError(f"That holds more than {ENTRIES:,} files. Import it in parts.")
