"""A large recipe collection: python -m benchmarks.collection RECIPES.jsonl.gz [--recall N]

Times the import and some queries. --recall repeats N queries with no limit on the search, so that every
recipe that passes the exact filters and could come first is scored, to see how often the top answer was the best.
"""

import argparse
import resource
import statistics
import sys
import time
from pathlib import Path
from unittest.mock import patch

from benchmarks.harness import Bench, bench, share

QUERIES = (
    "I'd like a spicy soup with lentils.",
    "A Greek salad with feta, please.",
    "Something Thai with shrimp and coconut milk.",
    "A refreshing drink with watermelon.",
    "I want a French dessert with pears.",
    "A hearty lamb stew with barley.",
    "Suggest an Italian dish with mussels.",
    "A breakfast with smoked salmon.",
    "Something vegan with chickpeas.",
    "I want a chocolate cake without nuts.",
    "A vegetarian pasta with mushrooms.",
    "Something warming for a cold evening.",
    "Grilled fish, but not salmon.",
    "A gluten-free dessert with berries.",
    "What can I cook with leeks and potatoes?",
    "A light lunch with no dairy.",
    "I fancy a Mexican chicken dish.",
    "Something crunchy for a picnic.",
    "A side dish with cauliflower.",
    "Give me a curry that is not spicy.",
)


def timed(run: Bench, message: str) -> float:
    began = time.perf_counter()
    run.say(message)
    return time.perf_counter() - began


def top_answer(run: Bench, query: str) -> list[tuple[str, float]]:
    return [(each.name, each.score) for each in run.say(query).answers[:1]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--recall", type=int, default=0)
    options = parser.parse_args()
    with bench() as run:
        run.session.load()
        print(f"import: {timed(run, f'/import {options.data}'):.0f} s", flush=True)
        for label in ("new", "repeated"):
            seconds = sorted(timed(run, each) for each in QUERIES)
            median, p95, worst = statistics.median(seconds), seconds[-2], seconds[-1]
            print(f"{label} query: median {median:.2f} s, p95 {p95:.2f} s, worst {worst:.2f} s")
        print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.2f} GB", flush=True)
        found = [top_answer(run, each) for each in QUERIES[: options.recall]]
        with patch.multiple("assistant.recipes.ranking", MAX_LOOKED_AT=sys.maxsize, MAX_PAIRS=sys.maxsize):
            run.session.close()  # forgets the rankings
            best = [top_answer(run, each) for each in QUERIES[: options.recall]]
        for query, ours, theirs in zip(QUERIES, found, best, strict=False):
            print(f"{query} {ours} against {theirs}\n" if ours != theirs else "", end="")
        print("the top answer was the best:", share(ours == theirs for ours, theirs in zip(found, best, strict=True)))


if __name__ == "__main__":
    main()
