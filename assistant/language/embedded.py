"""The tuned flan-t5 on ONNX Runtime, decoded by beam search."""

from collections.abc import Iterator, Sequence
from math import exp
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from assistant.language.converter import Candidate
from assistant.language.runtime import open_graph

BEAMS = 4
BATCH_TOKENS = 400  # each takes 74 kB of keys and values, several times over
START, END = 0, 1


class _Beam(NamedTuple):
    sentence: int
    row: int  # where its keys and values are
    tokens: tuple[int, ...] = (START,)
    log_probability: float = 0


class EmbeddedModel:
    def __init__(self, folder: Path, threads: int) -> None:
        self._reader, self._writer = (open_graph(folder / name, threads) for name in ("reader.onnx", "writer.onnx"))
        self._inputs = [each.name for each in self._writer.get_inputs()]
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))

    def best(self, sentences: Sequence[str]) -> list[list[Candidate]]:
        return self._decode(sentences, 1)

    def several(self, sentences: Sequence[str]) -> list[list[Candidate]]:
        return self._decode(sentences, BEAMS)

    def _decode(self, sentences: Sequence[str], width: int) -> list[list[Candidate]]:
        tokens = [encoding.ids for encoding in self._tokenizer.encode_batch(list(sentences))]
        found: dict[int, list[_Beam]] = {}
        for batch in _batches([len(each) * width for each in tokens]):
            found |= zip(batch, self._search([tokens[at] for at in batch], width), strict=True)
        return [sorted(map(self._candidate, found[at]), key=lambda each: -each.probability) for at in sorted(found)]

    def _candidate(self, beam: _Beam) -> Candidate:
        """A line that never ended is no reading."""
        line = self._tokenizer.decode(list(beam.tokens)).strip() if beam.tokens[-1] == END else ""
        return Candidate(line, exp(beam.log_probability))

    def _search(self, sentences: list[list[int]], width: int) -> list[list[_Beam]]:
        longest = max(map(len, sentences))
        read = self._reader.run(None, {"tokens": np.array([each + [0] * (longest - len(each)) for each in sentences])})
        past = [each[:, :, :0] for each in read[1:]]
        live = [_Beam(at, at) for at in range(len(sentences))]
        finished: list[list[_Beam]] = [[] for _ in sentences]
        while live:
            if (rows := [beam.row for beam in live]) != list(range(len(past[0]))):
                past = [each[rows] for each in past]
                read = [each[rows] for each in read] if len(sentences) > 1 else read  # one row serves all its beams
            latest = np.array([beam.tokens[-1:] for beam in live])
            scores, *past = self._writer.run(None, dict(zip(self._inputs, [latest, *read, *past], strict=True)))
            longer, live = _extended(live, scores[:, -1], [width - len(each) for each in finished]), []
            for beam in longer:
                has_ended = beam.tokens[-1] == END or len(beam.tokens) > 24 + 3 * len(sentences[beam.sentence])
                (finished[beam.sentence] if has_ended else live).append(beam)
        return finished


def _extended(beams: list[_Beam], scores: NDArray[np.float32], places: list[int]) -> list[_Beam]:
    """The likeliest next steps, as many for each sentence as it has places left."""
    options: dict[int, list[_Beam]] = {}
    for row, beam in enumerate(beams):
        for _ in range(places[beam.sentence]):
            token = int(scores[row].argmax())
            longer = _Beam(beam.sentence, row, (*beam.tokens, token), beam.log_probability + float(scores[row, token]))
            options.setdefault(beam.sentence, []).append(longer)
            scores[row, token] = -np.inf
    return [
        beam
        for sentence, each in options.items()
        for beam in sorted(each, key=lambda beam: -beam.log_probability)[: places[sentence]]
    ]


def _batches(sizes: list[int]) -> Iterator[list[int]]:
    batch: list[int] = []
    for at in sorted(range(len(sizes)), key=sizes.__getitem__):
        if batch and (len(batch) + 1) * sizes[at] > BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(at)
    if batch:
        yield batch
