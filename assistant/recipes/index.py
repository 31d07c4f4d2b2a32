"""Which recipes look as if they have a food or go by a phrase, read from the store's keys alone.

This decides only the order in which a large collection reaches the prover. It is never evidence.
"""

from collections import defaultdict
from functools import cached_property

from assistant.knowledge import filing, lexicon
from assistant.knowledge.base import KnowledgeBase
from assistant.knowledge.dishes import ALL_RECIPES, RECIPE_MARK, subject_of, title_of
from assistant.knowledge.kinds import ANY, node
from assistant.logic.syntax import OBJECT, SUBJECT, Const, Literal, Sort, has, is_a
from assistant.recipes.cards import takes
from assistant.recipes.contents import contents

Keys = set[str]  # of recipes


def index_of(base: KnowledgeBase) -> "RecipeIndex":
    return base.remembered("recipe index", lambda: RecipeIndex(base))


class RecipeIndex:
    def __init__(self, base: KnowledgeBase) -> None:
        self._base, self._postings = base, base.store.statements.postings
        cards = base.filed_under(ALL_RECIPES)
        self.recipes = {subject_of(card).key: subject_of(card) for card in cards}
        self.summaries = {subject_of(card).key: card.summary or card.text for card in cards}
        self._cards = {card.id: subject_of(card).key for card in cards}

    def having(self, food: Const, surely: bool = False) -> Keys:
        """`surely` leaves out whatever the user has said is unlike its kind, such as a pesto with no nuts."""
        doubted = self._denied if surely else set()
        found = (
            recipes
            for key, recipes in self._by_ingredient.items()
            if node(food) in self._reach[key] and not (doubted and doubted & self._reach[key])
        )
        return set().union(*found) - doubted

    def called(self, phrase: str) -> Keys:
        """By a tag, or by words of the name."""
        titled = [
            {self._cards.get(id_, "") for _, id_ in self._postings(filing.titled(word), whole=True)}
            for word in lexicon.words_of(phrase)
        ]
        tagged = self._postings(filing.slot(is_a(ANY, ANY), OBJECT) + phrase, whole=True)
        return {self._described.get(id_, "") for _, id_ in tagged} | (set.intersection(*titled) if titled else set())

    @cached_property
    def by_time(self) -> dict[str, Keys]:
        return self._by_object(takes(ANY, ANY))

    @cached_property
    def unlisted(self) -> Keys:
        """Those with no ingredient list."""
        return self.recipes.keys() - set().union(*self._listed.values())

    def warm_up(self) -> None:
        _ = self._reach, self._described

    @cached_property
    def _listed(self) -> dict[str, Keys]:
        return self._by_object(has(ANY, ANY))

    @cached_property
    def _by_ingredient(self) -> dict[str, Keys]:
        """The name stands in for a missing list."""
        found = dict(self._listed)
        for key in self.unlisted:
            title = title_of(self.recipes[key]).key
            found[title] = found.get(title, set()) | {key}
        return found

    @cached_property
    def _described(self) -> dict[int, str]:
        return self._subjects(is_a(ANY, ANY))

    def _subjects(self, pattern: Literal) -> dict[int, str]:
        postings = self._postings(filing.slot(pattern, SUBJECT) + RECIPE_MARK)
        return {id_: RECIPE_MARK + rest for rest, id_ in postings}

    def _by_object(self, pattern: Literal) -> dict[str, Keys]:
        subjects, found = self._subjects(pattern), defaultdict(set)
        for key, id_ in self._postings(filing.slot(pattern, OBJECT)):
            if subjects.get(id_) in self.recipes:
                found[key].add(subjects[id_])
        return found

    @cached_property
    def _reach(self) -> dict[str, frozenset[str]]:
        """An ingredient has what the foods that it names have, and whatever the user has said of it."""
        base = self._base
        told = {title_of(each).key for each in self.recipes.values()} | {kind.key for kind in base.rules.is_a}
        told |= {
            term.key for rule, _ in base.rules.matching(has(ANY, ANY)) for each in rule.clause for term in each.args
        }
        for pattern in (has(ANY, ANY), is_a(ANY, ANY)):
            told |= base.store.statements.keys_outside(filing.slot(pattern, SUBJECT), RECIPE_MARK)

        def reach(key: str) -> frozenset[str]:
            words = key.split()
            names = [each.food.name for each in lexicon.mentions(key)]
            endings = [ending for start in range(len(words)) if (ending := " ".join(words[start:])) in told]
            terms = [*map(lexicon.food_term, names), *(Const(each, each, Sort.KIND) for each in endings)]
            return frozenset([key]).union(*(contents(base, each) for each in terms))

        return {key: reach(key) for key in self._by_ingredient}

    @cached_property
    def _denied(self) -> set[str]:
        denials = (self._base.keys_after(filing.slot(~each, SUBJECT)) for each in (has(ANY, ANY), is_a(ANY, ANY)))
        return {specific for specific, _ in self._base.blocked}.union(*denials)
