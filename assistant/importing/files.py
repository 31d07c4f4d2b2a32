"""Reads a file, folder or archive."""

from collections.abc import Callable
from pathlib import Path

from assistant.importing.contents import Contents


def read_path(path: Path, progress: Callable[[str], None]) -> Contents:
    raise NotImplementedError
