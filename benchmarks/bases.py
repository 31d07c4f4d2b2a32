"""Synthetic knowledge bases of any size, written as exports so that they load through /import."""

import json
from collections.abc import Iterator
from pathlib import Path

from assistant.knowledge.statements import Statement
from assistant.language.nouns import common, name
from assistant.logic.formulas import ForAll, Implies
from assistant.logic.syntax import OBJECT, SUBJECT, Var, is_a, literal
from training.phrases import Phrases, vocabulary

CHAIN = 5
FACTS_A_PERSON = 5


def kind(chain: int, step: int) -> str:
    """A made-up noun, the same for the same numbers."""
    return "".join("bdfgklmnprt"[digit] + "aeiou"[digit % 5] for digit in map(int, f"{chain:03}{step}")) + "k"


def person(number: int) -> str:
    return "Z" + "".join("aeiou"[digit % 5] + "bdfgklmnprt"[digit] for digit in map(int, f"{number:05}"))


def chains_in(size: int) -> int:
    """One rule for every hundred statements."""
    return max(1, size // 100 // CHAIN)


def statements(size: int) -> Iterator[Statement]:
    r, x, chains = Phrases(size), Var("X"), chains_in(size)
    for chain, step in ((chain, step) for chain in range(chains) for step in range(CHAIN)):
        narrower, wider = (common(kind(chain, at), "a") for at in (step, step + 1))
        yield Statement(ForAll((x,), Implies(is_a(x, narrower), is_a(x, wider))))
    people = size // FACTS_A_PERSON
    for number in range(people):
        who = name(person(number))
        yield Statement(is_a(who, common(kind(number % chains, 0), "a")))
        yield Statement(literal("live", {SUBJECT: who, "in": name(r.pick("places"))}))
        yield Statement(literal("know", {SUBJECT: who, OBJECT: name(person(r.randrange(people)))}))
        yield Statement(literal("own", {SUBJECT: who, OBJECT: common(r.pick("things"), "a")}))
        yield Statement(literal("keep", {SUBJECT: who, OBJECT: common(r.choice(vocabulary()["animals"]), "a")}))


def write_export(size: int, path: Path) -> None:
    rows = ({"source": "user", "said": f"{each.text}.", "said_at": ""} | each.body() for each in statements(size))
    path.write_text("\n".join(map(json.dumps, ({"sayso_export": 1}, *rows))), encoding="utf-8")
