"""COPA-SSE from raw English, beside pure entailment: python -m benchmarks.copa DATA.json"""

import json
import sys
from pathlib import Path
from typing import Any

from benchmarks.harness import Bench, bench, share


def question(row: dict[str, Any]) -> str:
    return 'Which is more likely: "{}" or "{}"?'.format(*(each.rstrip(".") for each in row["options"]))


def is_solved(run: Bench, row: dict[str, Any]) -> bool:
    run.fresh()
    run.load("rules.tsv", ["head\trelation\ttail", *map("\t".join, row["rules"])])
    return [each.name for each in run.say(row["query"], question(row)).answers[:1]] == [row["answer"].rstrip(".")]


def is_entailed_best(run: Bench, row: dict[str, Any]) -> bool:
    judged = run.session.models.entailment.judge([(row["query"], each) for each in row["options"]])
    scores = [entail / (entail + contradict) for entail, contradict in judged]
    return bool(row["options"][scores.index(max(scores))] == row["answer"])


def main() -> None:
    rows = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    with bench() as run:
        run.convert_ahead(text for row in rows for text in (row["query"], question(row)))
        print("accuracy", share(is_solved(run, row) for row in rows))
        print("pure entailment", share(is_entailed_best(run, row) for row in rows))


if __name__ == "__main__":
    main()
