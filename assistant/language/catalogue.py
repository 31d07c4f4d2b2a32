"""The pretrained models, pinned so that the adapter and the thresholds keep matching them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Pretrained:
    repository: str
    revision: str = "main"


CONVERTER = Pretrained("google/flan-t5-base", "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2")
ENTAILMENT = Pretrained("MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli", "6f5cf0a2b59cabb106aca4c287eed12e357e90eb")
EMBEDDER = Pretrained("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41")
MAX_TOKENS = 128  # of a sentence pair or a phrase; longer ones are cut
