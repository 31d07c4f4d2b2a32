"""Storing what a message says, and reading it back."""

from dataclasses import dataclass, field, replace

from assistant.dialogue.amending import recent_statements
from assistant.dialogue.consequences import following_from
from assistant.dialogue.context import Context
from assistant.dialogue.explanation import statements_in
from assistant.dialogue.revision import Revision, contradiction, differs_in_one, make_room, replaced_by
from assistant.knowledge.dishes import RECIPE, is_recipe, recipes_called, subject_of
from assistant.knowledge.kinds import ANY, falls_under
from assistant.knowledge.reasoner import Reasoner
from assistant.knowledge.statements import Statement
from assistant.language.readback import bare, say_term
from assistant.language.verbs import CALLED
from assistant.language.words import in_words, is_plural
from assistant.logic.formulas import ForAll, Formula, Implies, conjuncts
from assistant.logic.proofs import Proof, Source
from assistant.logic.syntax import BE, OBJECT, SUBJECT, Const, Literal, Owned, is_a, literal
from assistant.recipes.cards import described, statements_of
from assistant.recipes.recipe import Recipe

MAX_CONSEQUENCES = 3


def parts_of(formula: Formula) -> list[Formula]:
    """Each part that could be forgotten by itself."""
    if isinstance(formula, ForAll) and isinstance(rule := formula.body, Implies):
        return [ForAll(formula.variables, Implies(rule.condition, each)) for each in conjuncts(rule.conclusion)]
    return [piece for part in conjuncts(formula) for piece in (parts_of(part) if part is not formula else [part])]


@dataclass(frozen=True)
class Conflict:
    statement: Statement
    against: tuple[Statement, ...]
    proof: Proof | None = None


@dataclass
class Learner:
    """Gathers the effects of one message. `thorough` is off for long texts, which skip the costliest checks."""

    reasoner: Reasoner
    context: Context
    thorough: bool = True
    stored: list[Statement] = field(default_factory=list)
    recipes: list[str] = field(default_factory=list)
    known: list[str] = field(default_factory=list)
    revisions: list[Revision] = field(default_factory=list)
    conflicts: list[Conflict] = field(default_factory=list)
    is_repair: bool = False

    def tell(self, statement: Statement, replaces: bool = False) -> None:
        """`replaces` is for "my new landlord is...", which retires the old one without asking."""
        base = self.reasoner.base
        if self._is_recipe_card(statement):
            return
        if replaces and statement.fact and replaced_by(base, statement.fact):
            self.insist(statement)
            return
        if self._is_known(statement):
            return
        rivals = replaced_by(base, statement.fact, strictly=True) if statement.fact else []
        proof = None if rivals else contradiction(self.reasoner, statement, self.thorough)
        against = tuple(rivals or (statements_in(base, proof) if proof else ()))
        if against and any(each.said == statement.said and not each.fact for each in against):
            self.insist(statement)  # "all X, except Y" in one breath
        elif against and not all(each.said == statement.said for each in rivals or [replace(statement, said="")]):
            self.conflicts.append(Conflict(statement, against, proof))
        else:
            self._keep(base.add([statement])[0])

    def correct(self, statement: Statement, instead_of: Statement | None = None) -> None:
        self.is_repair = True
        self.insist(replace(statement, source=Source.REPAIR), [instead_of] if instead_of else self._mistaken(statement))

    def insist(self, statement: Statement, mistaken: list[Statement] | None = None) -> None:
        """Store the statement whatever it clashes with."""
        if self._is_recipe_card(statement):
            return
        base = self.reasoner.base
        outdated = {
            each.id: each
            for each in (*(mistaken or ()), *(replaced_by(base, statement.fact) if statement.fact else ()))
        }
        retired = [each for each in outdated.values() if each not in self.stored]
        base.retire(retired)
        if self._is_known(statement) and not contradiction(self.reasoner, statement):
            self.revisions.append(Revision(statement, retired))
            return
        revision = make_room(self.reasoner, statement)
        revision.retired += retired
        self.revisions.append(revision)
        self._keep(revision.statement)

    def _mistaken(self, statement: Statement) -> list[Statement]:
        """The one fact, just said or just used, that a correction differs from in one place."""
        base, new = self.reasoner.base, statement.fact
        if new is None or not new.positive or is_recipe(new.subject):
            return []

        def is_rival(old: Literal) -> bool:
            if old.subject == new.subject:
                # "Actually it's a trout" refines "it's a fish".
                return not (
                    falls_under(base, old.args[-1], new.args[-1]) or falls_under(base, new.args[-1], old.args[-1])
                )
            # Someone else's fact is mistaken only if it was the other way round, or has just been said.
            return old.subject in new.args or not (self.context.answer_is_latest or new.is_a)

        recent = recent_statements(base, self.context)
        rivals = [old for old in recent if old.fact and differs_in_one(old.fact, new) and is_rival(old.fact)]
        return rivals if len(rivals) == 1 else []

    def add_recipe(self, recipe: Recipe, said: str) -> Const:
        """Telling a recipe again, by the same name, adds to it."""
        base, (card, *facts) = self.reasoner.base, statements_of(recipe, said)
        term = subject_of(card)
        if namesakes := recipes_called(base, recipe.name):
            term = term if term in namesakes else namesakes[-1]
            facts = [replace(each, formula=each.fact.put(SUBJECT, term)) for each in facts if each.fact]
        new = [each for each in (facts if namesakes else [card, *facts]) if not base.same_as(each)]
        base.add(new)
        times = [say_term(each.fact.args[1]) for each in facts if each.fact and each.fact.verb == "take"]
        (self.recipes if new else self.known).append("; ".join([described(base, term), *times]))
        return term

    def _is_recipe_card(self, statement: Statement) -> bool:
        """ "Monday bowl is a recipe" starts a recipe."""
        fact = statement.fact
        if not (fact and fact == is_a(fact.subject, RECIPE)):
            return False
        named = fact.subject.noun if isinstance(fact.subject, Owned) else fact.subject
        self.add_recipe(Recipe(bare(named)), statement.said)
        return True

    def _is_known(self, statement: Statement) -> bool:
        base = self.reasoner.base
        same = base.same_as(statement)
        if same and same[0].certainty != statement.certainty:
            base.retire(same)
            return False
        self.known += [statement.text] * bool(same)
        return bool(same)

    def _keep(self, statement: Statement) -> None:
        self.stored.append(statement)
        base, fact = self.reasoner.base, statement.fact
        if not (fact and fact.positive and fact.verb == BE and fact.roles == (SUBJECT, OBJECT, "of")):
            return
        # "My sister lives in Oslo", then "Ada is my sister": what was said of the one is about the other.
        role, owner = fact.args[1:]
        if isinstance(role, Const) and not is_plural(bare(role)) and base.known((unnamed := Owned(owner, role)).key):
            if len(base.facts(fact.put(SUBJECT, ANY))) == 1 and unnamed != fact.subject:
                base.add([Statement(literal(CALLED, {SUBJECT: unnamed, OBJECT: fact.subject}), said=statement.said)])

    def read_back(self) -> list[str]:
        lines = [f"Recipe stored: {each}." for each in self.recipes]
        lines += _listed("Repaired" if self.is_repair else "Stored", [each.text for each in self.stored])
        lines += _listed("Already known", self.known)
        retired = [each for revision in self.revisions for each in revision.retired]
        lines += _listed("Retired", [each.text for each in retired if each.source is not Source.REPAIR])
        lines += _listed(
            "This replaces your earlier repair", [each.text for each in retired if each.source is Source.REPAIR]
        )
        excepted = [(rule, who) for revision in self.revisions for rule, who in revision.excepted]
        lines += [
            f'That is an exception for {bare(who)}; otherwise "{rule.text}" still holds.' for rule, who in excepted
        ]
        follows = list(following_from(self.reasoner, self.stored).items()) if self.stored and self.thorough else []
        notable = [text for fact, text in follows if fact.positive or not fact.is_a]
        more = [f"{len(notable) - MAX_CONSEQUENCES} more"] * (len(notable) > MAX_CONSEQUENCES)
        return lines + [f"So now {in_words(notable[:MAX_CONSEQUENCES] + more)}."] * bool(notable)


def _listed(label: str, texts: list[str]) -> list[str]:
    return (
        [f"{label}: {texts[0]}."]
        if len(texts) == 1
        else [f"{label}:", *(f"  - {each}" for each in texts)] * bool(texts)
    )
