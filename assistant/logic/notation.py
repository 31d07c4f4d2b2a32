"""The notation of /assert:  forall x: dog(x) & ~old(x) -> needs(x, "a walk")

From loosest to tightest: a quantifier, <->, ->, |, &, ~. Only quantified names are variables.
"""

import re
from collections.abc import Callable
from typing import TypeVar

from assistant.logic.formulas import Exists, ForAll, Formula, Implies, all_of, any_of, iff, negate
from assistant.logic.syntax import Var

_Item = TypeVar("_Item")
MAX_NESTING = 40
MAX_EQUIVALENCES = 6  # each one doubles the formula
AtomMaker = Callable[[str, list[Var | str]], Formula]
_TOKEN = re.compile(r'<->|->|"[^"]+"|\w+(?:[-.\']\w+)*|\S')
_SPELLINGS = {"and": "&", "or": "|", "not": "~", "\u2227": "&", "\u2228": "|", "\u00ac": "~", "\u2192": "->"}
_QUANTIFIERS: dict[str, type[ForAll | Exists]] = {
    "forall": ForAll,
    "\u2200": ForAll,
    "exists": Exists,
    "\u2203": Exists,
}


class NotationError(ValueError):
    """Text that is not a formula."""


def parse_formula(text: str, make_atom: AtomMaker) -> Formula:
    parser = _Parser([_SPELLINGS.get(token, token) for token in _TOKEN.findall(text)], make_atom)
    if parser.tokens.count("<->") > MAX_EQUIVALENCES:
        raise NotationError(f"a formula can have {MAX_EQUIVALENCES} <-> at most")
    formula = parser.formula(frozenset(), 0)
    if parser.tokens:
        raise parser.expected("the end of the formula")
    return formula


class _Parser:
    def __init__(self, tokens: list[str], make_atom: AtomMaker) -> None:
        self.tokens = tokens[::-1]
        self.make_atom = make_atom

    def formula(self, bound: frozenset[str], depth: int) -> Formula:
        left = any_of(*self._list("|", lambda: all_of(*self._list("&", lambda: self._unit(bound, depth)))))
        if self._take("->"):
            return Implies(left, self.formula(bound, depth + 1))
        return iff(left, self.formula(bound, depth + 1)) if self._take("<->") else left

    def expected(self, what: str) -> NotationError:
        return NotationError(f"expected {what} but found {repr(self.tokens[-1]) if self.tokens else 'the end'}")

    def _unit(self, bound: frozenset[str], depth: int) -> Formula:
        if depth > MAX_NESTING:
            raise NotationError(f"a formula can nest {MAX_NESTING} deep at most")
        if self._take("~"):
            return negate(self._unit(bound, depth + 1))
        if self._take("("):
            inner = self.formula(bound, depth + 1)
            self._need(")")
            return inner
        if self.tokens and self.tokens[-1] in _QUANTIFIERS:
            quantifier, names = _QUANTIFIERS[self.tokens.pop()], self._list(",", self._name)
            self._take(":")
            return quantifier(tuple(map(Var, names)), self.formula(bound | set(names), depth + 1))
        predicate = self._name()
        self._need("(")
        args = self._list(",", self._name)
        self._need(")")
        return self.make_atom(predicate.strip('"'), [Var(arg) if arg in bound else arg.strip('"') for arg in args])

    def _list(self, separator: str, item: Callable[[], _Item]) -> list[_Item]:
        items = [item()]
        while self._take(separator):
            items.append(item())
        return items

    def _name(self) -> str:
        if not self.tokens or not any(letter.isalnum() for letter in self.tokens[-1]):
            raise self.expected("a name")
        return self.tokens.pop()

    def _take(self, token: str) -> bool:
        return bool(self.tokens and self.tokens[-1] == token and self.tokens.pop())

    def _need(self, token: str) -> None:
        if not self._take(token):
            raise self.expected(repr(token))
