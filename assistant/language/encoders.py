"""The entailment model and the sentence embedder, on ONNX Runtime."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from assistant.language.catalogue import MAX_TOKENS
from assistant.language.runtime import open_graph

Floats = NDArray[np.float32]
BATCH = 16
CALL_COST = 24  # tokens that take as long as one more call to the model


class _Encoder:
    def __init__(self, folder: Path, threads: int) -> None:
        self._session = open_graph(folder / "model.onnx", threads)
        self._config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)

    def _run(self, texts: Sequence[str] | Sequence[tuple[str, str]]) -> Floats:
        encodings = self._tokenizer.encode_batch(list(texts))
        order = sorted(range(len(texts)), key=lambda at: len(encodings[at]))
        outputs = np.concatenate(list(self._batches([encodings[at] for at in order])))
        return np.asarray(outputs[np.argsort(order)], dtype=np.float32)

    def _batches(self, encodings: list[Encoding]) -> Iterator[Floats]:
        for batch in _with_little_padding(encodings):
            for encoding in batch:
                encoding.pad(len(batch[-1]), pad_id=self._config["pad_token_id"])
            ids, mask = np.array([each.ids for each in batch]), np.array([each.attention_mask for each in batch])
            yield self._session.run(None, {"input_ids": ids, "attention_mask": mask})[0]


def _with_little_padding(encodings: list[Encoding]) -> Iterator[list[Encoding]]:
    """They come shortest first. A batch is cut in two wherever that saves more padding than a call costs."""
    for batch in (encodings[start : start + BATCH] for start in range(0, len(encodings), BATCH)):
        saved, cut = max((at * (len(batch[-1]) - len(each)), at) for at, each in enumerate(batch, 1))
        if saved > CALL_COST:
            yield from (*_with_little_padding(batch[:cut]), *_with_little_padding(batch[cut:]))
        else:
            yield batch


class Entailment(_Encoder):
    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[tuple[float, float]]:
        """The probabilities that each premise entails, and contradicts, its hypothesis."""
        columns = {label.lower(): int(at) for at, label in self._config["id2label"].items()}
        return [(float(row[columns["entailment"]]), float(row[columns["contradiction"]])) for row in self._run(pairs)]


class Embedder(_Encoder):
    def embed(self, phrases: Sequence[str]) -> Floats:
        return self._run(phrases)
