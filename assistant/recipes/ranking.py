"""Rank recipes for a request: filter exactly, shortlist, then let the model score what is left.

A recipe's score is the product of its aspects' scores. Exclusions filter, and are never factors.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from assistant.knowledge.dishes import ALL_RECIPES, DISH, subject_of
from assistant.knowledge.kinds import ANY, node
from assistant.knowledge.lexicon import words_of
from assistant.knowledge.reasoner import Reasoner
from assistant.language.readback import bare
from assistant.language.words import fold, word_class
from assistant.logic.proofs import Source
from assistant.logic.syntax import HAVE, Const, Sort, is_a
from assistant.recipes.candidates import MET, Candidate, Finding
from assistant.recipes.cards import ingredients_of, takes
from assistant.recipes.diners import Restriction
from assistant.recipes.evidence import Evidence, contents
from assistant.recipes.wishes import Aspect, Request

SHORTLIST = 16
NEAR_MISSES = 5
LOOK_THROUGH = 1500
PRESENT = 0.5  # the entailment at which the model rules a recipe out
WEAK, CLEAR = 0.1, 0.7  # entailment
UNLISTED = 0.02  # the score of a food that is not among a recipe's ingredients


class Ranking:
    def __init__(self, reasoner: Reasoner, request: Request, restrictions: Sequence[Restriction]) -> None:
        self.reasoner, self.base, self.request, self.restrictions = reasoner, reasoner.base, request, restrictions
        self.evidence = Evidence(reasoner)
        self._taught = self._taught_phrases()

    def best(self) -> list[Candidate]:
        """Best first. Recipes that a restriction rules out come last."""
        shortlist = SHORTLIST
        hopeful: list[Candidate] = []
        others: list[Candidate] = []
        for recipe in self._by_likeness(shortlist):
            self.reasoner.checkpoint()
            if len(others) >= NEAR_MISSES and self._is_hopeless(recipe):
                continue
            candidate = self._exactly(recipe)
            (hopeful if candidate.qualifies else others).append(candidate)
            if len(hopeful) >= shortlist:
                break
        others = sorted(others, key=lambda each: (bool(each.ruled_out), -each.score))
        scored = [*hopeful, *(each for each in others if not each.ruled_out)][: max(len(hopeful), NEAR_MISSES)]
        self._score(scored)
        ranked = sorted(scored, key=lambda each: (-each.repairs, not each.qualifies, -each.score, each.recipe.text))
        return [*ranked, *(each for each in others if each.ruled_out)]

    def assess(self, recipe: Const) -> Candidate:
        candidate = self._exactly(recipe)
        self._score([] if candidate.ruled_out else [candidate])
        return candidate

    def _by_likeness(self, shortlist: int) -> Iterator[Const]:
        """Never by a negated phrase, which would fetch the very recipes that it rules out."""
        by_summary: dict[str, list[Const]] = {}
        for card in self.base.filed_under(ALL_RECIPES):
            by_summary.setdefault(card.summary or card.text, []).append(subject_of(card))
        wanted = ", ".join(each.text for each in self.request.aspects if each.wanted and not each.is_time)
        summaries = sorted(by_summary)
        if wanted and len(summaries) > shortlist:
            summaries = (
                self.reasoner.scoring.nearest(wanted, summaries, min(LOOK_THROUGH, len(summaries) - 1)) + summaries
            )
        return (recipe for summary in dict.fromkeys(summaries) for recipe in by_summary[summary])

    def _is_hopeless(self, recipe: Const) -> bool:
        """By the index alone, so that most of a large collection never reaches the prover."""
        has = {each for part in ingredients_of(self.base, recipe) for each in contents(self.base, part).surely}
        if not has or self.base.shapes(HAVE, False) or any(self._taught.values()):
            return False
        foods = [each for each in self.request.aspects if all(map(self.evidence.is_food, each.options))]
        barred = {node(each.food) for each in self.restrictions if not each.allowed}
        return bool(has & barred) or any(has.isdisjoint(map(node, each.options)) == each.wanted for each in foods)

    def _exactly(self, recipe: Const) -> Candidate:
        candidate = Candidate(recipe, [self._finding(recipe, aspect) for aspect in self.request.aspects])
        for restriction in self.restrictions:
            if proof := self.evidence.presence(recipe, restriction.food, restriction.allowed):
                candidate.ruled_out = restriction, proof
                return candidate
            if restriction.is_strict and (doubt := self.evidence.doubt(recipe, restriction.food)):
                candidate.doubts.append(doubt)
        return candidate

    def _finding(self, recipe: Const, aspect: Aspect) -> Finding:
        evidence = self.evidence
        if taught := evidence.proof(*(is_a(recipe, phrase) for phrase in self._taught[aspect])):
            if any(each.source is Source.REPAIR for each in taught.premises()):
                return Finding(aspect, 1, taught)
        proof = next(filter(None, (evidence.presence(recipe, option) for option in aspect.options)), None)
        listed = len(ingredients_of(self.base, recipe))
        if proof is None and aspect.wanted and not aspect.is_time:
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
        if listed and all(map(evidence.is_food, aspect.options)) and not evidence.unrecognised(recipe):
            foods = " or ".join(map(bare, aspect.options))
            return Finding(
                aspect,
                UNLISTED if aspect.wanted else 1,
                note=f"none of its {listed} listed ingredients is or has {foods}",
            )
        return Finding(aspect)

    def _taught_phrases(self) -> dict[Aspect, list[Const]]:
        """Phrases of the request that the user has said something counts as, by the aspect that they cover."""
        ruled = [
            wider
            for pairs in self.base.rules.is_a.values()
            for wider, premise in pairs
            if premise.source is Source.REPAIR
        ]
        said = set(words_of(self.request.said))
        taught: dict[Aspect, list[Const]] = {aspect: [] for aspect in self.request.aspects}
        for phrase in dict.fromkeys(ruled):
            words = set(words_of(phrase.key)) - word_class("droppable", "checks") - {DISH.key}
            is_negative = bool(set(fold(phrase.key).replace("n't", " not").split()) & word_class("negative", "checks"))
            for aspect in taught:
                own = set(words_of(aspect.text))
                is_paraphrase = words <= said and not own - {"not"} <= said
                if (words & own and (aspect.wanted != is_negative) and words <= said | own) or (
                    words and is_paraphrase
                ):
                    taught[aspect].append(phrase)
        return taught

    def _score(self, candidates: list[Candidate]) -> None:
        open_ = [(each, finding) for each in candidates for finding in each.findings if finding.score is None]
        for wanted in (True, False):
            findings = [(each, finding) for each, finding in open_ if finding.aspect.wanted == wanted]
            pairs = [(each.recipe, option) for each, finding in findings for option in finding.aspect.options]
            guesses = iter(self.evidence.guesses(pairs, for_ranking=wanted))
            for _, finding in findings:
                finding.proof = max(islice(guesses, len(finding.aspect.options)), key=lambda proof: proof.score)
                finding.score = finding.proof.score if wanted else 1 - finding.proof.score
                if not wanted and finding.met:
                    finding.proof, finding.note = (
                        None,
                        f"nothing suggests that it is or has {' or '.join(map(bare, finding.aspect.options))}",
                    )
        self._weed_out_weak_guesses(candidates)
        self._screen_dislikes(candidates)
        if self.request.said and self.request.aspects and len(candidates) > 1:
            whole = Const(fold(self.request.said), self.request.said, Sort.NAME)
            for each, fit in zip(
                candidates, self.evidence.guesses([(c.recipe, whole) for c in candidates], True), strict=True
            ):
                each.fit = fit

    def _weed_out_weak_guesses(self, candidates: list[Candidate]) -> None:
        """The ranking score ignores "neutral". Where some recipe clearly has an aspect, "might have" is not enough."""
        for aspect in (each for each in self.request.aspects if each.wanted):
            findings = [
                f for each in candidates if each.qualifies for f in each.findings if f.aspect == aspect and f.proof
            ]
            links = [
                f.proof.premise.link if f.proof and f.proof.premise and f.proof.score < 1 else None for f in findings
            ]
            weights = iter(self.reasoner.scoring.weigh([replace(link, for_ranking=False) for link in links if link]))
            entailed = [next(weights) if link else 1 for link in links]
            for finding, weight in zip(findings, entailed, strict=True):
                finding.is_outshone = weight < WEAK and max(entailed) > CLEAR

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
        guesses = self.evidence.guesses(
            [(each.recipe, restriction.food) for each, restriction in unsure], for_ranking=False
        )
        for (each, restriction), guess in zip(unsure, guesses, strict=True):
            each.ruled_out = each.ruled_out or ((restriction, guess) if guess.score >= PRESENT else None)
