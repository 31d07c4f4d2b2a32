"""The written examples in prompts/examples; the test split is kept apart."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "prompts" / "examples"
HELD_OUT = Path(__file__).with_name("held_out.txt")


@dataclass(frozen=True)
class Example:
    sentence: str
    line: str
    shape: str = "generated"


def read_examples(paths: Iterable[Path] = ()) -> Iterator[Example]:
    for path in list(paths) or sorted(FOLDER.glob("*.txt")):
        shape = path.stem
        for row in path.read_text(encoding="utf-8").splitlines():
            if row.startswith("# shape:"):
                shape = f"{path.stem}: {row.removeprefix('# shape:').strip()}"
            elif row.strip() and not row.startswith("#"):
                sentence, _, line = row.partition(" >> ")
                yield Example(sentence.strip(), line.strip(), shape)
