"""ProntoQA from raw English: python -m benchmarks.prontoqa DATA.json [--plot FILE.svg]

Prints accuracy, the pure-entailment baseline and the reasoning scores. With --plot, also RQ2 and RQ3.
"""

import argparse
import json
import random
import re
from dataclasses import dataclass
from itertools import combinations, pairwise
from pathlib import Path

from assistant import Reply
from assistant.language.sentences import split_sentences
from assistant.language.words import noun_key, with_article
from benchmarks.harness import Bench, bench, share
from benchmarks.repairs import links

_SENTENCE = re.compile(r"(?:Each |Every )?(.+?) (?:is|are) (?:not )?(?:an? )?(.+)\.")
REMOVED, DISTRACTORS = range(7), (0, 15, 30, 45, 60, 75)


@dataclass(frozen=True)
class Problem:
    rules: list[str]
    fact: str
    query: str
    verdict: str

    def true_chain(self) -> list[str]:
        """The phrases from the individual to the property asked about. The data's grammar is regular."""
        (start, goal), paths = ends(self.query), [[ends(self.query)[0]]]
        for path in paths:
            following = [wider for narrower, wider in map(ends, [self.fact, *self.rules]) if narrower == path[-1]]
            paths += [[*path, each] for each in following if each not in path]
        return max((path for path in paths if path[-1] == goal), key=len, default=[start, goal])


def ends(sentence: str) -> tuple[str, str]:
    found = _SENTENCE.fullmatch(sentence)
    return (noun_key(found[1]), noun_key(found[2])) if found else ("", "")


def solve(run: Bench, problem: Problem, rules: list[str]) -> Reply:
    run.fresh()
    return run.say(" ".join([*rules, problem.fact]), f"True or false: {problem.query}")


def reasoning_score(problem: Problem, reply: Reply) -> float:
    """The share of the proof's premises that lie along the true chain (the paper's micro score)."""
    chain = problem.true_chain()
    steps, leaps = set(pairwise(chain)), set(combinations(chain, 2))
    on_chain = [ends(s.said) in steps if s.said else s.link in leaps for s in reply.proof if s.source != "derived"]
    return sum(on_chain) / max(len(on_chain), 1)


def pure_entailment(run: Bench, problem: Problem) -> str:
    """As in the paper: the fact alone against the query, without the rules."""
    ((entail, contradict),) = run.session.models.entailment.judge([(problem.fact, problem.query)])
    return "yes" if entail > contradict else "no"


def robustness(run: Bench, problems: list[Problem], pool: list[str], removed: int, added: int) -> tuple[float, ...]:
    """Shares right and wrong, and the micro reasoning score of the right ones."""
    r, results = random.Random(0), []
    for problem in problems:
        kept = r.sample(problem.rules, max(len(problem.rules) - removed, 0))
        others = [each for each in pool if ends(each) not in map(ends, problem.rules)]
        results.append((problem, solve(run, problem, kept + r.sample(others, min(added, len(others))))))
    scores = [reasoning_score(problem, reply) for problem, reply in results if reply.verdict == problem.verdict]
    wrong = sum(reply.verdict in ("yes", "no") and reply.verdict != problem.verdict for problem, reply in results)
    point = len(scores) / len(results), wrong / len(results), sum(scores) / max(len(scores), 1)
    print(f"{removed} removed, {added} added: right {point[0]:.0%}, wrong {point[1]:.0%}, micro score {point[2]:.2f}")
    return point


def plot(run: Bench, problems: list[Problem], pool: list[str], path: Path) -> None:
    from matplotlib import rcParams
    from matplotlib.figure import Figure

    rcParams["svg.fonttype"] = "none"
    figure = Figure(figsize=(9, 3.2), layout="constrained")
    panels = {
        "RQ2: rules removed": {n: robustness(run, problems, pool, n, 0) for n in REMOVED},
        "RQ3: distracting rules added, with 2 removed": {n: robustness(run, problems, pool, 2, n) for n in DISTRACTORS},
    }
    for axes, (label, points) in zip(figure.subplots(1, 2), panels.items(), strict=True):
        for at, name in enumerate(("right", "wrong", "reasoning score")):
            axes.plot(list(points), [each[at] for each in points.values()], "osd"[at] + "-", label=name)
        axes.set(xlabel=label, ylim=(-0.03, 1.03))
    axes.legend()
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--plot", type=Path)
    parser.add_argument("--plotted", type=int, default=30, help="problems for each point of the plots")
    options = parser.parse_args()
    problems = []
    for row in json.loads(options.data.read_text(encoding="utf-8")):
        *rules, fact = split_sentences(row["context"])
        problems.append(Problem(rules, fact, row["query"], "yes" if row["answer"] == "True" else "no"))
    with bench() as run:
        run.convert_ahead(text for p in problems for text in (*p.rules, p.fact, f"True or false: {p.query}"))
        results = [(problem, solve(run, problem, problem.rules)) for problem in problems]
        scores = [reasoning_score(problem, reply) for problem, reply in results if reply.verdict == problem.verdict]
        print("accuracy", share(reply.verdict == problem.verdict for problem, reply in results))
        print("reasoning score, macro", share(each == 1 for each in scores), "micro", share(scores))
        print("pure entailment", share(pure_entailment(run, problem) == problem.verdict for problem in problems))
        if options.plot:
            pool = list({ends(rule): rule for problem in problems for rule in problem.rules}.values())
            # The data has too few distinct rules to add 75 new ones to a problem.
            pool += [
                f"Every {specific} is {with_article(general)}." for specific, general, _ in links("true", True)[:45]
            ]
            print(f"{len(pool)} distinct rules to distract with")
            plot(run, problems[: options.plotted], pool, options.plot)


if __name__ == "__main__":
    main()
