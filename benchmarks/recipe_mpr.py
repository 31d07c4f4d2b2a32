"""Recipe-MPR from raw queries, by query type: python -m benchmarks.recipe_mpr DATA.json [--paper N]

--paper also times the paper's method on the first N queries: the bart-large-mnli pipeline, one pair at a time, on each
aspect and its opposite. It is given the data set's own aspects, so it pays nothing for conversion.
"""

import argparse
import json
import random
import time
from pathlib import Path
from typing import Any

from benchmarks.harness import Bench, bench, share


def solve(run: Bench, row: dict[str, Any]) -> tuple[bool, float]:
    """Whether the right option comes first, and the seconds taken, with conversion and an empty score cache."""
    options = list(row["options"].values())
    random.Random(row["query"]).shuffle(options)
    run.fresh()
    run.load("recipes.jsonl", (json.dumps({"name": each}) for each in options))
    began = time.perf_counter()
    reply = run.say(row["query"])
    first = [each.name for each in (*reply.answers, *reply.near_misses)[:1]]
    return first == [" ".join(row["options"][row["answer"]].split())], time.perf_counter() - began


def seconds_for_paper(rows: list[dict[str, Any]]) -> float:
    from transformers import pipeline

    classify = pipeline("zero-shot-classification", model="facebook/bart-large-mnli")
    classify("soup", ["warm"])
    began = time.perf_counter()
    for row in rows:
        for option in row["options"].values():
            for aspect in row["correctness_explanation"]:
                classify(option, [aspect])
                classify(option, [f"not {aspect}"])
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--paper", type=int, default=0)
    options = parser.parse_args()
    rows = json.loads(options.data.read_text(encoding="utf-8"))
    with bench() as run:
        run.session.load()
        solve(run, rows[-1])  # warms up, as for the paper's pipeline; its scores stay in a base of their own
        right, seconds = zip(*(solve(run, row) for row in rows), strict=True)
    print(f"accuracy {share(right)}, {sum(seconds) / len(rows):.2f} s a query")
    for kind in rows[0]["query_type"]:
        print(
            f"  {kind}: {share(is_right for row, is_right in zip(rows, right, strict=True) if row['query_type'][kind])}"
        )
    if count := options.paper:
        ours, theirs = sum(seconds[:count]), seconds_for_paper(rows[:count])
        print(f"first {count}: {ours / count:.2f} s against {theirs / count:.2f} s, {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
