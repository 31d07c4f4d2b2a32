"""The order in which recipes are considered: by how many aspects they look like meeting, then by likeness."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from assistant.knowledge import lexicon
from assistant.logic.syntax import Const, Sort
from assistant.recipes.diners import Restriction
from assistant.recipes.evidence import Evidence
from assistant.recipes.index import Keys, index_of
from assistant.recipes.wishes import Aspect, could_be_whole_dish, dietary

SHORTLIST = 16  # recipes that are always scored, if as many pass the exact filters
BY_LIKENESS = 200


class Standing(NamedTuple):
    """Lower is better."""

    is_barred: bool
    lacks: int
    unrepaired: int
    unproved: int

    @property
    def is_hopeless(self) -> bool:
        return self.is_barred or self.lacks > 0


class Shortlist:
    def __init__(
        self,
        evidence: Evidence,
        aspects: Mapping[Aspect, list[Const]],
        restrictions: Sequence[Restriction],
        liked: Iterable[Const],
    ) -> None:
        """Each aspect comes with the phrases for it that the user has said something counts as."""
        self.evidence, self.base, self.index = evidence, evidence.base, index_of(evidence.base)
        self.aspects, self.restrictions, self.liked = aspects, restrictions, liked

    def tiers(self) -> list[tuple[Standing, list[str]]]:
        index, tiers = self.index, defaultdict(list)
        if len(index.recipes) <= SHORTLIST:
            return [(Standing(False, 0, 0, 0), list(index.recipes))]
        barred = set[str]().union(*(index.having(each.food, True) for each in self.restrictions if not each.allowed))
        lacks = Counter(index.unlisted if any(each.is_strict for each in self.restrictions) else ())
        repairs, proofs = Counter[str](), Counter[str]()
        for aspect, taught in self.aspects.items():
            repaired = self._repaired([*taught, *aspect.options * aspect.wanted])
            meeting, lacking = self._split(aspect)
            repairs.update(repaired)
            proofs.update(meeting)
            lacks.update(lacking - repaired)
        for food in () if self.aspects else self.liked:
            proofs.update(self._with(food, surely=True))
        for key in index.recipes:
            tiers[Standing(key in barred, lacks[key], -repairs[key], -proofs[key])].append(key)
        return sorted(tiers.items())

    def by_likeness(self, keys: list[str]) -> Iterator[Const]:
        """Never by a negated phrase, which would fetch the very recipes that it rules out."""
        by_summary = defaultdict(list)
        for key in keys:
            by_summary[self.index.summaries[key]].append(self.index.recipes[key])
        wanted = ", ".join(each.text for each in self.aspects if each.is_wish)
        summaries = sorted(by_summary)
        if wanted and len(summaries) > SHORTLIST:
            nearest = self.evidence.reasoner.scoring.nearest(wanted, summaries, min(BY_LIKENESS, len(summaries) - 1))
            summaries = nearest + summaries
        return (recipe for summary in dict.fromkeys(summaries) for recipe in by_summary[summary])

    def _split(self, aspect: Aspect) -> tuple[Keys, Keys]:
        """The recipes that look provably to meet the aspect, and those that look provably not to."""
        index = self.index
        found = set[str]().union(*(self._with(option, surely=not aspect.wanted) for option in aspect.options))
        if not aspect.wanted:
            return set(), found
        if aspect.is_time:
            return found, index.recipes.keys() - found
        is_food = all(map(self.evidence.is_food, aspect.options))
        return found, index.recipes.keys() - found - index.unlisted if is_food else set()

    def _with(self, option: Const, surely: bool) -> Keys:
        index = self.index
        if option.sort is Sort.AMOUNT:
            # One recipe stands for all that take as long.
            groups = index.by_time.values()
            return set[str]().union(
                *(each for each in groups if self.evidence.presence(index.recipes[min(each)], option))
            )
        if self.evidence.is_food(option):
            is_named = could_be_whole_dish(option.key) and not surely
            return index.having(option, surely) | (index.called(option.key) if is_named else set())
        food = dietary()["qualities"].get(option.key)
        return index.called(option.key) | index.having(lexicon.food_term(food) if food else option, surely)

    def _repaired(self, phrases: list[Const]) -> Keys:
        """Recipes that go by something that the user has said counts as one of the phrases."""
        keys = {each.key for each in phrases}
        narrower = [
            kind.key for kind, pairs in self.base.rules.is_a.items() if keys & {wider.key for wider, _ in pairs}
        ]
        narrower += [specific for specific, general in self.base.confirmed if general in keys]
        return set[str]().union(*map(self.index.called, narrower))
