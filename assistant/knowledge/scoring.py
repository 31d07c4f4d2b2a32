"""The models as the prover uses them: link scores through the persistent cache, and nearest phrases."""

from collections.abc import Sequence

from assistant.language.models import Models
from assistant.logic.proofs import Link
from kb_store.caches import digest
from kb_store.store import Store

NOISE = 0.6  # the entailment that a word unknown to the model often gets, whatever the hypothesis
CREDULOUS = 0.5  # a control that scores more shows that the model would have accepted anything
CEILING = 0.99  # below 1, so that anything the user said comes first (Proposition 1)


class Scorer:
    def __init__(self, store: Store, models: Models) -> None:
        self._store, self._models = store, models

    def weigh(self, links: Sequence[Link]) -> list[float]:
        """For a verdict, every reading must be entailed. For ranking, "neutral" is left out and any reading will do."""
        judged = self.judge([reading for link in links for reading in (*link.readings, link.control) if reading])

        def score(link: Link) -> float:
            scores = [judged[reading] for reading in link.readings]
            if link.for_ranking:
                return max(entail / (entail + contradict) for entail, contradict in scores)
            entailed = min(entail for entail, _ in scores)
            if link.control is None:
                return entailed
            return 0 if judged[link.control][0] > CREDULOUS else max(entailed - NOISE, 0) / (1 - NOISE)

        return [min(score(link), CEILING) for link in links]

    def judge(self, pairs: Sequence[tuple[str, str]]) -> dict[tuple[str, str], tuple[float, float]]:
        keys = {pair: digest(self._models.entailment_name, *pair) for pair in pairs}
        known = self._store.caches.scores(list(keys.values()))
        if missing := [pair for pair, key in keys.items() if key not in known]:
            fresh = dict(zip((keys[pair] for pair in missing), self._models.entailment.judge(missing), strict=True))
            self._store.caches.add_scores(fresh)
            known |= fresh
        return {pair: known[key] for pair, key in keys.items()}

    def nearest(self, query: str, among: Sequence[str], count: int) -> list[str]:
        if len(among) <= count:
            return list(among)
        return self._store.vectors.nearest(query, among, count, lambda phrases: self._models.embedder.embed(phrases))

    def index(self, phrases: Sequence[str]) -> None:
        self._store.vectors.add(phrases, lambda missing: self._models.embedder.embed(missing))
