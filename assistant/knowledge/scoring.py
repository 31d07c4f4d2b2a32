"""The models as the prover uses them: link scores through the persistent cache, and nearest phrases."""

from collections.abc import Sequence
from math import exp

import numpy as np
from numpy.typing import NDArray

from assistant.language.models import Models
from assistant.logic.proofs import Link
from kb_store.caches import digest
from kb_store.store import Store

NOISE = 0.6  # the entailment that a word unknown to the model often gets, whatever the hypothesis
CREDULOUS = 0.5  # a control that scores more shows that the model would have accepted anything
LIKENESS, USUAL_LIKENESS = 10, 0.4  # the weight of a cosine in the log odds, and the cosine that changes nothing
CEILING = 0.99  # below 1, so that anything the user said comes first (Proposition 1)


class Scorer:
    def __init__(self, store: Store, models: Models) -> None:
        self._store, self._models = store, models

    def weigh(self, links: Sequence[Link], ceiling: float = CEILING) -> list[float]:
        """For a verdict, every reading must be entailed. For ranking, "neutral" is left out and any reading will do."""
        judged = {
            is_of_recipe: self._judge(
                "recipe" if is_of_recipe else "entailment",
                [pair for each in links if each.is_of_recipe == is_of_recipe for pair in _pairs(each)],
            )
            for is_of_recipe in {each.is_of_recipe for each in links}
        }
        compared = [each.readings[0] for each in links if each.heeds_likeness]
        likeness = dict(zip(compared, self._store.vectors.likeness(compared, self._embed), strict=True))

        def score(link: Link) -> float:
            scores = [judged[link.is_of_recipe][reading] for reading in link.readings]
            if link.for_ranking:
                odds = exp(LIKENESS * (likeness[link.readings[0]] - USUAL_LIKENESS)) if link.heeds_likeness else 1
                return max(odds * entail / (odds * entail + contradict) for entail, contradict in scores)
            entailed = min(entail for entail, _ in scores)
            if link.control is None:
                return entailed
            return 0 if judged[False][link.control][0] > CREDULOUS else max(entailed - NOISE, 0) / (1 - NOISE)

        return [min(score(link), ceiling) for link in links]

    def _judge(self, role: str, pairs: Sequence[tuple[str, str]]) -> dict[tuple[str, str], tuple[float, float]]:
        keys = {pair: digest(self._models.name_of(role), *pair) for pair in pairs}
        known = self._store.caches.scores(list(keys.values()))
        if missing := [pair for pair, key in keys.items() if key not in known]:
            model = self._models.recipe if role == "recipe" else self._models.entailment
            fresh = dict(zip((keys[pair] for pair in missing), model.judge(missing), strict=True))
            self._store.caches.add_scores(fresh)
            known |= fresh
        return {pair: known[key] for pair, key in keys.items()}

    def nearest(self, query: str, among: Sequence[str], count: int) -> list[str]:
        if len(among) <= count:
            return list(among)
        return self._store.vectors.nearest(query, among, count, self._embed)

    def index(self, phrases: Sequence[str]) -> None:
        self._store.vectors.add(phrases, self._embed)

    def _embed(self, phrases: Sequence[str]) -> NDArray[np.float32]:
        """The embedder is loaded only if a phrase is new."""
        return self._models.embedder.embed(phrases)


def _pairs(link: Link) -> list[tuple[str, str]]:
    return [*link.readings, *([link.control] if link.control else [])]
