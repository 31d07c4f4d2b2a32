"""The statements of one base as the engines see them: indexed, with exceptions attached and nicknames merged.

Facts stay in SQLite and are fetched by key, so that a large base opens as fast as a small one.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from itertools import islice
from typing import Any, TypeVar

from assistant.knowledge import filing
from assistant.knowledge.aliases import Aliases
from assistant.knowledge.indefinites import guards_of
from assistant.knowledge.rules import RuleIndex
from assistant.knowledge.statements import CONFIRMS, Statement
from assistant.language.verbs import CALLED
from assistant.logic.formulas import literals_of
from assistant.logic.proofs import Premise
from assistant.logic.syntax import Literal, Owned, Sort, Term, Var, is_ground
from assistant.logic.unification import fingerprint, unify
from kb_store.statements import Record
from kb_store.store import Store

MAX_NAMESAKES = 200
_Value = TypeVar("_Value")


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


class KnowledgeBase:
    def __init__(self, store: Store) -> None:
        self.store, self._rows = store, store.statements
        self._revision = -1
        self._change: int | None = None
        self._said = ""
        self._loaded: dict[int, Statement] = {}
        self._derived: dict[Any, Any] = {}
        self._rules: RuleIndex | None = None
        self._tried: list[tuple[str, Literal]] = []

    def begin(self, said: str) -> None:
        """Start on a message: whatever it changes is one step of history. Picks up other processes' changes."""
        self._change, self._said = None, said
        if self._revision != self._rows.revision():
            self.forget_caches()
            self._revision = self._rows.revision()

    def forget_caches(self) -> None:
        self._revision, self._loaded, self._derived, self._rules = -1, {}, {}, None

    def undo(self) -> tuple[str, list[int], list[int]] | None:
        self._change = None
        self.forget_caches()
        return self._rows.undo(now())

    @contextmanager
    def trying(self, exceptions: list[tuple[str, Literal]]) -> Iterator[Callable[[], None]]:
        """Reason as if these exceptions were stored. Yields what to call after adding to them."""

        def refresh() -> None:
            self._derived, self._rules = {}, None

        self._tried = exceptions
        try:
            yield refresh
        finally:
            self._tried = []
            if exceptions:
                refresh()

    def remembered(self, key: Any, compute: Callable[[], _Value]) -> _Value:
        """A value worked out from the statements, kept until they change."""
        if key not in self._derived:
            self._derived[key] = compute()
        value: _Value = self._derived[key]
        return value

    def add(self, statements: Sequence[Statement], active: bool = True) -> list[Statement]:
        if not statements:
            return []
        at = now()
        entries = [
            (
                Record(0, s.source, s.said, s.said_at or at, s.text, json.dumps(s.body(), ensure_ascii=False), active),
                filing.keys_of(s),
            )
            for s in statements
        ]
        ids = self._rows.add(self._current_change(), entries)
        self._changed(statements)
        return [replace(each, id=id_, said_at=each.said_at or at) for each, id_ in zip(statements, ids, strict=True)]

    def retire(self, statements: Sequence[Statement]) -> None:
        if statements:
            self._rows.set_active(self._current_change(), list({each.id for each in statements}), active=False)
            self._changed(statements)

    def _current_change(self) -> int:
        if self._change is None:
            self._change = self._revision = self._rows.begin_change(self._said, now())
        return self._change

    def _changed(self, statements: Iterable[Statement]) -> None:
        self._derived = {}
        if any(each.fact is None or each.overrides or each.fact.verb == CALLED for each in statements):
            self._rules = None

    def from_record(self, record: Record) -> Statement:
        if record.id not in self._loaded:
            body = json.loads(record.body)
            self._loaded[record.id] = Statement.from_body(body, record.source, record.said, record.said_at, record.id)
        return self._loaded[record.id]

    def get(self, id_: int) -> Statement:
        record = None if id_ in self._loaded else self._rows.get(id_)
        return self.from_record(record) if record else self._loaded[id_]

    def filed_under(self, key: str, limit: int = -1) -> list[Statement]:
        return self.remembered(
            (key, limit), lambda: [self.from_record(each) for each in self._rows.filed_under(key, limit)]
        )

    def keys_after(self, prefix: str, limit: int | None = None) -> list[str]:
        return self.remembered(("keys", prefix, limit), lambda: list(islice(self._rows.keys_after(prefix), limit)))

    def holds(self, statement: Statement) -> bool:
        """Whether just this is stored. For bulk use: nothing is loaded or remembered."""
        return bool(self._rows.filed_under(filing.same_as(statement.fingerprint), 1))

    def same_as(self, statement: Statement) -> list[Statement]:
        if statement.fact and statement.fact.verb != CALLED:
            return [self.get(premise.statement or 0) for premise in self.facts(self.aliases.apply(statement.fact))]
        return self.filed_under(filing.same_as(statement.fingerprint))

    @property
    def aliases(self) -> Aliases:
        return self.remembered(
            "aliases", lambda: Aliases(each.fact for each in self.filed_under(filing.ALIASES) if each.fact)
        )

    @property
    def rules(self) -> RuleIndex:
        if self._rules is None:
            self._rules = RuleIndex(
                premise for each in self.filed_under(filing.RULES) for premise in self.premises_of(each)
            )
        return self._rules

    @property
    def blocked(self) -> set[tuple[str, ...]]:
        blocks = self.filed_under(filing.BLOCKED)
        return self.remembered(
            "blocked", lambda: {tuple(t.key for t in each.fact.args) for each in blocks if each.fact}
        )

    @property
    def confirmed(self) -> dict[tuple[str, ...], int]:
        """Links that the user has vouched for, each with the id of that repair."""
        repairs = self.filed_under(filing.shapes(CONFIRMS, True) + "subject,object")
        return self.remembered(
            "confirmed", lambda: {tuple(t.key for t in r.fact.args): r.id for r in repairs if r.fact}
        )

    def premises_of(self, statement: Statement) -> Iterator[Premise]:
        for clause in statement.clauses:
            unless = () if statement.fact else (*self._exceptions().get(fingerprint(clause), ()), *guards_of(clause))
            merged = (tuple(map(self.aliases.apply, literals)) for literals in (clause, unless))
            yield Premise(
                next(merged), statement.source, "", statement.id, unless=next(merged), certainty=statement.certainty
            )

    def _exceptions(self) -> dict[str, tuple[Literal, ...]]:
        def collect() -> dict[str, tuple[Literal, ...]]:
            found: dict[str, tuple[Literal, ...]] = {}
            stored = (each for made in self.filed_under(filing.EXCEPTIONS) for each in made.overrides)
            for clause, where in (*stored, *self._tried):
                found[clause] = (*found.get(clause, ()), where)
            return found

        return self.remembered("exceptions", collect)

    def facts(self, pattern: Literal) -> list[Premise]:
        """Stored ground facts that unify with the pattern."""
        bound = next(((role, term) for role, term in pattern.slots() if is_ground(term)), None)
        if bound is None:
            keys = [filing.shapes(pattern.verb, pattern.positive) + ",".join(pattern.roles)]
        else:
            keys = [filing.slot(pattern, bound[0]) + each.key for each in self.aliases.names_of(bound[1])]
        return [premise for premise in self._facts_under(*keys) if unify(pattern, premise.clause[0]) is not None]

    def facts_about(self, term: Term, limit: int = 2000) -> list[Premise]:
        return self._facts_under(*(filing.MENTIONS + each.key for each in self.aliases.names_of(term)), limit=limit)

    def _facts_under(self, *keys: str, limit: int = -1) -> list[Premise]:
        def collect() -> list[Premise]:
            facts = (each for key in keys for each in self.filed_under(key, limit) if each.fact)
            return sorted((p for each in facts for p in self.premises_of(each)), key=lambda p: p.clause[0].key)

        return self.remembered(("facts", keys, limit), collect)

    def shapes(self, verb: str, positive: bool) -> list[tuple[str, ...]]:
        """The sets of roles that a verb has been used with."""
        stored = {tuple(roles.split(",")) for roles in self.keys_after(filing.shapes(verb, positive))}
        return sorted(stored | self.rules.shapes(verb, positive))

    def values(self, pattern: Literal, role: str) -> list[Term]:
        """Each distinct term that facts with this verb have in a role."""
        prefix = filing.slot(pattern, role)

        def collect() -> list[Term]:
            facts = (self.filed_under(prefix + key, 1)[0].fact for key in self.keys_after(prefix))
            return [self.aliases.term(term) for fact in facts if fact and (term := fact.get(role))]

        return self.remembered(("values", prefix), collect)

    def known(self, key: str) -> Term | None:
        """The term with this key, spelled as it was first given."""
        mentions = self.filed_under(filing.MENTIONS + key, 1)
        return next((term for term in terms_of(mentions) if term.key == key), None)

    def things_called(self, noun_key: str) -> list[Term]:
        """ "The roof repair" and "Ada's repair", for "repair"."""
        terms = terms_of(self.filed_under(filing.ending_in(noun_key), MAX_NAMESAKES))
        things = (each for each in terms if isinstance(each, Owned) or getattr(each, "sort", None) is Sort.THING)
        return list(
            dict.fromkeys(each for each in things if is_ground(each) and f" {each.key}".endswith(f" {noun_key}"))
        )

    def owned(self, noun_key: str) -> list[Owned]:
        return [each for each in self.things_called(noun_key) if isinstance(each, Owned)]


def terms_of(statements: Iterable[Statement]) -> Iterator[Term]:
    for term in (term for each in statements for literal in literals_of(each.formula) for term in literal.args):
        while not isinstance(term, Var):
            yield term
            if not isinstance(term, Owned):
                break
            term = term.owner
