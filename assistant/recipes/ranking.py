"""Rank recipes for a request: filter exactly, shortlist, then let the model score what is left.

A recipe's score is the product of its aspects' scores. Exclusions filter, and are never factors.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import prod

from assistant.knowledge.dishes import ALL_RECIPES
from assistant.knowledge.kinds import ANY
from assistant.knowledge.reasoner import Reasoner
from assistant.knowledge.scoring import CEILING
from assistant.language.readback import bare
from assistant.language.words import fold
from assistant.logic.proofs import Proof, Source
from assistant.logic.syntax import USER, Const, Sort, is_a
from assistant.recipes.candidates import MET, Candidate, Finding
from assistant.recipes.cards import ingredients_of, tags_of, takes
from assistant.recipes.diners import Restriction, likings_of
from assistant.recipes.evidence import Evidence
from assistant.recipes.shortlist import SHORTLIST, Shortlist
from assistant.recipes.taught import taught_beside_aspects, taught_phrases
from assistant.recipes.wishes import Aspect, Request, could_be_whole_dish

NEAR_MISSES = 5
NAMED_AS_RULED_OUT = 4
# Past the shortlist, a better recipe is sought until this many have been looked at, or pairs put to the model.
MAX_LOOKED_AT, MAX_PAIRS = 64, 56
ROUND = 4  # recipes, scored together
PRESENT = 0.5  # the score at which the model rules a recipe out
UNLISTED = 0.02  # the score of a food that is not among a recipe's ingredients


class Ranking:
    def __init__(self, reasoner: Reasoner, request: Request, restrictions: Sequence[Restriction]) -> None:
        self.reasoner, self.base, self.request, self.restrictions = reasoner, reasoner.base, request, restrictions
        self.evidence = Evidence(reasoner)
        self._taught = taught_phrases(self.base, request)
        self._also_taught = taught_beside_aspects(self.base, request)
        self._likings = likings_of(self.base, request.diners or (USER,))
        has_choice = request.said and request.aspects and len(self.base.filed_under(ALL_RECIPES, 2)) > 1
        # The model cannot tell who Ada is, so a request that turns on her is judged by its aspects alone.
        is_personal = request.diners and (self._likings or any(each.because for each in restrictions))
        has_choice = has_choice and not is_personal
        self._whole = Const(fold(request.said), request.said, Sort.NAME) if has_choice else None
        self._pairs, self._to_beat = 0, 0.0

    def best(self) -> list[Candidate]:
        """Best first, with ties by taste and then in the shortlist's order. Those ruled out come last."""
        shortlist = Shortlist(self.evidence, self._taught, self.restrictions, self._likings)
        tiers, others = shortlist.tiers(), list[Candidate]()

        def hopeful() -> Iterator[Candidate]:
            for looked_at, (standing, recipe) in enumerate(
                (standing, recipe) for standing, keys in tiers for recipe in shortlist.by_likeness(keys)
            ):
                if standing.is_hopeless and (len(others) >= NEAR_MISSES or looked_at >= SHORTLIST + NEAR_MISSES):
                    return
                if not self._could_win(1, sum(each.wanted for each in self.request.aspects) + standing.unproved):
                    return
                self.reasoner.checkpoint()
                if (candidate := self._exactly(recipe)).qualifies:
                    yield candidate
                else:
                    others.append(candidate)

        scored = self._search(hopeful())
        scored = self._by_fit(scored) if len(shortlist.index.recipes) <= SHORTLIST else scored
        near = sorted((each for each in others if not each.ruled_out), key=lambda each: -each.score)
        near = near[: max(NEAR_MISSES - len(scored), 0)]
        self._score(near)
        barred = (shortlist.index.recipes[key] for standing, keys in tiers if standing.is_barred for key in keys)
        ruled_out = {
            each.recipe: each for each in (*map(self._exactly, islice(barred, NAMED_AS_RULED_OUT)), *others, *scored)
        }
        ranked = sorted((each for each in (*scored, *near) if not each.ruled_out), key=lambda each: each.rank)
        return [*ranked, *(each for each in ruled_out.values() if each.ruled_out)]

    def assess(self, recipe: Const) -> Candidate:
        candidate = self._exactly(recipe)
        self._score([] if candidate.ruled_out else [candidate])
        return candidate

    def _search(self, hopeful: Iterator[Candidate]) -> list[Candidate]:
        """The shortlist, then any that could still come first."""
        scored, batch = list[Candidate](), list(islice(hopeful, SHORTLIST))
        further = islice(hopeful, MAX_LOOKED_AT - SHORTLIST)
        rivals = (each for each in further if self._could_win(each.score, each.unsettled))
        while batch:
            self._score(batch)
            scored += batch
            self._to_beat = max((each.score for each in scored if each.qualifies), default=0)
            batch = list(islice(rivals, ROUND)) if self._pairs < MAX_PAIRS else []
        return scored

    def _could_win(self, proved: float, guesses: int) -> bool:
        """No guess scores over the ceiling."""
        return prod([proved, *[CEILING] * (max(guesses, 0) + bool(self._whole))]) > self._to_beat

    def _by_fit(self, candidates: list[Candidate]) -> list[Candidate]:
        """A small collection has no order of its own, so ties at the ceiling go by what the ceiling cut off."""
        links = [
            each.fit.premise.link for each in candidates if each.fit and each.fit.premise and each.fit.premise.link
        ]
        fits = self.reasoner.scoring.weigh(links, ceiling=1) or [0] * len(candidates)
        return [each for _, each in sorted(zip(fits, candidates, strict=True), key=lambda pair: -pair[0])]

    def _exactly(self, recipe: Const) -> Candidate:
        candidate = Candidate(recipe, [self._finding(recipe, aspect) for aspect in self.request.aspects])
        for restriction in self.restrictions:
            if proof := self.evidence.presence(recipe, restriction.food, restriction.allowed):
                candidate.ruled_out = restriction, proof
                return candidate
            if restriction.is_strict and (doubt := self.evidence.doubt(recipe, restriction.food, restriction.allowed)):
                candidate.doubts.append(doubt)
        candidate.taught = [*filter(None, (self.evidence.proof(is_a(recipe, each)) for each in self._also_taught))]
        candidate.liked = [said for food, said in self._likings.items() if self.evidence.presence(recipe, food)]
        return candidate

    def _finding(self, recipe: Const, aspect: Aspect) -> Finding:
        evidence = self.evidence
        if taught := evidence.proof(*(is_a(recipe, phrase) for phrase in self._taught[aspect])):
            if any(each.source is Source.REPAIR for each in taught.premises()):
                return Finding(aspect, 1, taught)
        proof = next(filter(None, (evidence.presence(recipe, option) for option in aspect.options)), None)
        listed = len(ingredients_of(self.base, recipe))
        if proof is None and aspect.is_wish:
            proof = evidence.proof(*(is_a(recipe, option) for option in aspect.options))
        if proof:
            return Finding(aspect, float(aspect.wanted), proof)
        if aspect.is_time:
            times = self.base.facts(takes(recipe, ANY))
            note = f"takes {bare(times[0].clause[0].args[1])}" if times else "no time is given"
            return (
                Finding(aspect, UNLISTED if times else MET - 0.01, note=note)
                if aspect.wanted
                else Finding(aspect, 1, note=note)
            )
        if aspect.wanted and (tag := next((t for t in tags_of(self.base, recipe) if aspect.is_opposed_by(t)), None)):
            return Finding(aspect, UNLISTED, note=f"is {bare(tag)}")
        if aspect.wanted and any(could_be_whole_dish(option.key) for option in aspect.options):
            return Finding(aspect)
        if listed and all(map(evidence.is_food, aspect.options)) and not evidence.unrecognised(recipe):
            foods = " or ".join(map(bare, aspect.options))
            return Finding(
                aspect,
                UNLISTED if aspect.wanted else 1,
                note=f"none of its {listed} listed ingredients is or has {foods}",
            )
        return Finding(aspect)

    def _score(self, candidates: list[Candidate]) -> None:
        fits = self._guesses([(each.recipe, self._whole) for each in candidates if self._whole])
        for each in candidates:
            each.fit = next(fits, None)
        open_ = [(each, finding) for each in candidates for finding in each.findings if finding.score is None]
        pairs = [(each.recipe, option) for each, finding in open_ for option in finding.aspect.options]
        # What fits the whole request has each thing that it asks for, however oddly that reads alone.
        at_least = [
            each.fit.score if each.fit and finding.aspect.wanted and len(finding.aspect.options) == 1 else 0
            for each, finding in open_
            for _ in finding.aspect.options
        ]
        guesses = self._guesses(pairs, at_least)
        for _, finding in open_:
            finding.settle(max(islice(guesses, len(finding.aspect.options)), key=lambda proof: proof.score))
        self._screen_dislikes(candidates)

    def _guesses(self, pairs: list[tuple[Const, Const]], at_least: Sequence[float] = ()) -> Iterator[Proof]:
        self._pairs += len(pairs) - at_least.count(CEILING)
        return iter(self.evidence.guesses(pairs, at_least))

    def _screen_dislikes(self, candidates: list[Candidate]) -> None:
        """Where the lexicon cannot tell, the model may still rule a recipe out. It never rules one in."""
        unsure = [
            (each, restriction)
            for each in candidates
            for restriction in self.restrictions
            if not restriction.allowed and not restriction.food.key.startswith("<")
            if not self.evidence.is_food(restriction.food)
            or self.evidence.unrecognised(each.recipe)
            or not ingredients_of(self.base, each.recipe)
        ]
        guesses = self.evidence.guesses([(each.recipe, restriction.food) for each, restriction in unsure])
        for (each, restriction), guess in zip(unsure, guesses, strict=True):
            each.ruled_out = each.ruled_out or ((restriction, guess) if guess.score >= PRESENT else None)
