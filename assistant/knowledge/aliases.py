"""Several names for one individual. The logic has no equality, so each is replaced by one of them."""

from collections.abc import Iterable

from assistant.language.verbs import CALLED
from assistant.logic.syntax import USER, Literal, Owned, Term


class Aliases:
    def __init__(self, namings: Iterable[Literal]) -> None:
        self._groups: dict[Term, list[Term]] = {}
        for naming in namings:
            group = list(dict.fromkeys(each for term in naming.args for each in self._groups.get(term, [term])))
            group.sort(key=lambda term: (term != USER, isinstance(term, Owned)))
            self._groups |= dict.fromkeys(group, group)

    def term(self, term: Term) -> Term:
        if term not in self._groups and isinstance(term, Owned):
            term = Owned(self.term(term.owner), term.noun)
        return self._groups.get(term, [term])[0]

    def apply(self, literal: Literal) -> Literal:
        if not self._groups:
            return literal
        if literal.verb == CALLED:
            return literal.put("subject", self.term(literal.subject))
        return literal.map(self.term)

    def names_of(self, term: Term) -> list[Term]:
        names = self._groups.get(term, [term])
        if isinstance(term, Owned):
            return list(dict.fromkeys([*names, *(Owned(owner, term.noun) for owner in self.names_of(term.owner))]))
        return names
