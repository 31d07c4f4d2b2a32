"""The written examples in prompts/examples, and their split by sentence shape."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "prompts" / "examples"
HELD_OUT_ONE_IN = 14


@dataclass(frozen=True)
class Example:
    sentence: str
    line: str
    shape: str = "generated"

    @property
    def held_out(self) -> bool:
        """Whole shapes are held out, by a hash of their name, so that adding examples moves none."""
        return zlib.crc32(self.shape.encode()) % HELD_OUT_ONE_IN == 0


def read_examples(paths: Iterable[Path] = ()) -> Iterator[Example]:
    for path in list(paths) or sorted(FOLDER.glob("*.txt")):
        shape = path.stem
        for row in path.read_text(encoding="utf-8").splitlines():
            if row.startswith("# shape:"):
                shape = f"{path.stem}: {row.removeprefix('# shape:').strip()}"
            elif row.strip() and not row.startswith("#"):
                sentence, _, line = row.partition(" >> ")
                yield Example(sentence.strip(), line.strip(), shape)
