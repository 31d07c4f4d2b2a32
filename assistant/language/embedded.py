"""The tuned flan-t5 on CTranslate2."""

from collections.abc import Sequence
from math import exp
from pathlib import Path

from ctranslate2 import Translator
from tokenizers import Tokenizer

from assistant.language.converter import Candidate

BEAMS = 4


class EmbeddedModel:
    def __init__(self, folder: Path, threads: int) -> None:
        self._translator = Translator(str(folder), compute_type="int8", intra_threads=threads)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))

    def best(self, sentences: Sequence[str]) -> list[list[Candidate]]:
        return self._decode(sentences, 1)

    def several(self, sentences: Sequence[str]) -> list[list[Candidate]]:
        return self._decode(sentences, BEAMS)

    def _decode(self, sentences: Sequence[str], beams: int) -> list[list[Candidate]]:
        tokens = [encoding.tokens for encoding in self._tokenizer.encode_batch(list(sentences))]
        results = self._translator.translate_batch(
            tokens,
            beam_size=beams,
            num_hypotheses=beams,
            return_scores=True,
            length_penalty=0,
            max_batch_size=32,
            max_decoding_length=24 + 3 * max(map(len, tokens)),
        )
        return [
            [Candidate(self._text(line), exp(score)) for line, score in zip(each.hypotheses, each.scores, strict=True)]
            for each in results
        ]

    def _text(self, tokens: list[str]) -> str:
        return str(self._tokenizer.decode([self._tokenizer.token_to_id(token) or 0 for token in tokens])).strip()
