"""Every clause that is not a plain fact, indexed in memory by verb, sign and object."""

from collections import defaultdict
from collections.abc import Iterable

from assistant.logic.proofs import Premise
from assistant.logic.syntax import OBJECT, Const, Literal, Term, Var, is_a, is_ground
from assistant.logic.unification import fingerprint

SMALL = 80  # clauses, up to which whatever any rule mentions is worth trying as the start of a link
_Entry = tuple[Premise, Literal]


class RuleIndex:
    def __init__(self, premises: Iterable[Premise]) -> None:
        self.all = sorted(premises, key=lambda premise: fingerprint(premise.clause))
        self.has_disjunctions = any(sum(each.positive for each in premise.clause) > 1 for premise in self.all)
        self.is_small = len(self.all) <= SMALL
        self.concluded: dict[bool, list[Term]] = {True: [], False: []}
        self.words: set[str] = set()
        self.is_a: dict[Term, list[tuple[Const, Premise]]] = defaultdict(list)
        self._by_verb: dict[tuple[str, bool], list[_Entry]] = defaultdict(list)
        self._by_object: dict[tuple[str, bool, Term | None], list[_Entry]] = defaultdict(list)
        self._shapes: dict[tuple[str, bool], set[tuple[str, ...]]] = defaultdict(set)
        for premise in self.all:
            self._file(premise)

    def _file(self, premise: Premise) -> None:
        for literal in premise.clause:
            self._by_verb[literal.verb, literal.positive].append((premise, literal))
            self._by_object[literal.verb, literal.positive, _object(literal)].append((premise, literal))
            self._shapes[literal.verb, literal.positive].add(literal.roles)
            self.words.add(main_word(literal))
        *conditions, conclusion = premise.clause
        if not (conclusion.is_a and isinstance(wider := conclusion.args[1], Const)):
            return
        is_simple = len(conditions) == 1 and conditions[0] == ~is_a(conclusion.subject, conditions[0].args[-1])
        if is_simple and conclusion.positive and isinstance(conclusion.subject, Var):
            self.is_a[conditions[0].args[1]].append((wider, premise))
        else:
            self.concluded[conclusion.positive].append(wider)

    def matching(self, goal: Literal) -> list[_Entry]:
        """Literals with the goal's verb, sign and roles, whose object does not rule them out."""
        if (thing := _object(goal)) is None:
            entries = self._by_verb.get((goal.verb, goal.positive), [])
        else:
            entries = [
                each for key in (thing, None) for each in self._by_object.get((goal.verb, goal.positive, key), ())
            ]
        return [entry for entry in entries if entry[1].roles == goal.roles]

    def shapes(self, verb: str, positive: bool) -> set[tuple[str, ...]]:
        return self._shapes.get((verb, positive), set())


def main_word(literal: Literal) -> str:
    """What a literal says of its subject: "spicy" in "is spicy", otherwise the verb."""
    return literal.args[1].key if literal.verb == "be" and OBJECT in literal.roles else literal.verb


def _object(literal: Literal) -> Term | None:
    term = literal.get(OBJECT)
    return term if term and is_ground(term) else None
