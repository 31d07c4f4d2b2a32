"""A record of a prepared model's files. Weights that were damaged in place would load, and give wrong scores."""

import json
import zlib
from pathlib import Path

_NAME = "manifest.json"


def write_manifest(folder: Path) -> None:
    files = {path.name: (_stamp(path), zlib.crc32(path.read_bytes())) for path in folder.iterdir()}
    (folder / _NAME).write_text(json.dumps(files), encoding="utf-8")


def is_intact(folder: Path) -> bool:
    """Only a file that has been touched is read through."""
    try:
        files = json.loads((folder / _NAME).read_text(encoding="utf-8"))
        return all(
            _stamp(folder / name) == stamp or zlib.crc32((folder / name).read_bytes()) == checksum
            for name, (stamp, checksum) in files.items()
        )
    except (OSError, ValueError):
        return False


def _stamp(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]
