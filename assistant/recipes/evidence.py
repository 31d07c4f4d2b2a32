"""What the prover can show of a recipe and a phrase: a proof, a denial, a guess, or a doubt."""

from collections.abc import Sequence

from assistant.knowledge import lexicon
from assistant.knowledge.dishes import is_recipe, title_of
from assistant.knowledge.kinds import ANY, ancestors, falls_under, head_food, node
from assistant.knowledge.reasoner import Reasoner
from assistant.knowledge.scoring import CEILING
from assistant.knowledge.theory import Level
from assistant.language.readback import bare
from assistant.language.spelling import is_english
from assistant.logic.checker import check
from assistant.logic.proofs import Link, Premise, Proof, Source, infer, suppose
from assistant.logic.syntax import OBJECT, SUBJECT, Const, Literal, Sort, Term, has, is_a, literal
from assistant.prover.search import Budget, Search
from assistant.recipes.cards import described, ingredients_of, is_ingredient, takes
from assistant.recipes.contents import contents
from assistant.recipes.wishes import claim_of, dietary, hypothesis_for

STEPS_PER_GOAL = 20_000


class Evidence:
    """One search serves a whole request, so that "walnuts are nuts" is proved once for all its recipes."""

    def __init__(self, reasoner: Reasoner) -> None:
        self.reasoner, self.base = reasoner, reasoner.base
        self._budget = Budget(checkpoint=reasoner.checkpoint)
        self._theory = reasoner.theory(Level.BUILT_IN)
        self._search = Search(self._theory, self._budget)

    def proof(self, *goals: Literal) -> Proof | None:
        for goal in goals:
            self._budget.steps, query = STEPS_PER_GOAL, suppose(goal, ~goal)
            for answer in self._search.answers(query):
                check(answer.supports[0])
                return answer.supports[0]
        return None

    def may_hold(self, recipe: Term, food: Term) -> bool:
        """False only where the index shows that no proof could be found, which saves trying."""
        general_rules = any(
            not isinstance(head.args[1], Const) or len(rule.clause) > 2
            for rule, head in self.base.rules.matching(has(recipe, ANY))
        )
        return general_rules or node(food) in contents(self.base, recipe)

    def presence(self, recipe: Term, phrase: Const, allowed: Sequence[Term] = ()) -> Proof | None:
        """An exact proof that the recipe has the food, or the quality. `allowed` ingredients do not count."""
        if phrase.sort is Sort.AMOUNT:
            return self.proof(takes(recipe, phrase))
        if recipe == phrase:
            return infer(is_a(recipe, recipe), Premise((is_a(recipe, recipe),), Source.BUILTIN), ())
        if allowed:
            return self._beyond(recipe, phrase, allowed)
        if not self.is_food(phrase) and self.proof(~is_a(recipe, phrase)):
            return None
        found = self.proof(has(recipe, phrase)) if self.may_hold(recipe, phrase) else None
        return found or (
            None if self.is_food(phrase) else self.proof(is_a(recipe, phrase)) or self._quality(recipe, phrase)
        )

    def _beyond(self, recipe: Term, food: Const, allowed: Sequence[Term]) -> Proof | None:
        for each in (each for each in ingredients_of(self.base, recipe) if not self._is_among(each, allowed)):
            if (listed := self.proof(has(recipe, each))) and (link := self.proof(is_a(each, food), has(each, food))):
                assert listed.conclusion and link.conclusion
                step = Premise((has(recipe, food), ~listed.conclusion, ~link.conclusion), Source.BUILTIN)
                return infer(has(recipe, food), step, (listed, link))
        return None

    def _is_among(self, food: Term, kinds: Sequence[Term]) -> bool:
        return any(falls_under(self.base, food, kind) for kind in kinds)

    def _quality(self, recipe: Term, quality: Const) -> Proof | None:
        name = dietary()["qualities"].get(quality.key)
        if name is None or (name, quality.key) in self.base.blocked:
            return None
        food, goal = lexicon.food_term(name), is_a(recipe, quality)
        step = Premise(
            (goal, ~has(recipe, food)),
            Source.BUILTIN,
            f"a dish with {name} is {bare(quality)}",
            link=Link(name, quality.key),
        )
        return infer(goal, step, (support,)) if (support := self.presence(recipe, food)) else None

    def is_food(self, phrase: Term) -> bool:
        return is_ingredient(phrase.key)

    def unrecognised(self, recipe: Term) -> list[Term]:
        """Ingredients that nothing but the model could vouch for."""
        return [each for each in ingredients_of(self.base, recipe) if not self._is_recognised(each)]

    def _is_recognised(self, ingredient: Term) -> bool:
        told = [hop.wider for hop in ancestors(self.base, ingredient, built_in=False).values()]
        if any(map(head_food, told)) or lexicon.lookup(ingredient.key):
            return True
        named = {at for mention in lexicon.mentions(ingredient.key) for at in range(mention.start, mention.end)}
        strange = [word for at, word in enumerate(ingredient.key.split()) if at not in named and not is_english(word)]
        return bool(head_food(ingredient)) and not strange

    def doubt(self, recipe: Const, food: Const, allowed: Sequence[Term] = ()) -> str:
        """Why the food cannot be ruled out, though it cannot be proved."""
        ingredients = ingredients_of(self.base, recipe)
        if not ingredients:
            return "it has no ingredient list"
        if self.proof(~has(recipe, food)):
            return ""
        unsure = (
            [each for each in ingredients if not self.proof(~has(each, food))]
            if self.base.shapes("have", False)
            else ingredients
        )
        unsure = [each for each in unsure if not self._is_among(each, allowed)]
        if unknown := [each for each in self.unrecognised(recipe) if each in unsure]:
            return f"I don't know what is in {bare(unknown[0])}"
        if risky := [each for each in unsure if node(food) in contents(self.base, each, doubtful=True)]:
            return f"{bare(risky[0])} may have {bare(food)}"
        named = [lexicon.food_term(mention.food.name) for mention in lexicon.mentions(title_of(recipe).key)]
        if any(falls_under(self.base, each, food) and not self._is_among(each, allowed) for each in named):
            return f"its name suggests {bare(food)}"
        verbs = dietary()["wording"]["may_have"]
        warnings = (
            p.clause[0].args[1]
            for verb in verbs
            for p in self.base.facts(literal(verb, {SUBJECT: recipe, OBJECT: ANY}))
        )
        is_warned = any(
            node(food) in contents(self.base, each, doubtful=True) or falls_under(self.base, food, each)
            for each in warnings
        )
        return f"it may contain {bare(food)}" if is_warned else ""

    def guesses(self, pairs: Sequence[tuple[Const, Const]], at_least: Sequence[float] = ()) -> list[Proof]:
        """The model's step from each recipe's description to a phrase, all scored in one batch."""
        links = [self._link(recipe, phrase) for recipe, phrase in pairs]
        self.reasoner.checkpoint()
        floors = at_least or [0] * len(links)
        asked = [link for link, floor in zip(links, floors, strict=True) if floor < CEILING]
        weights, proofs = iter(self.reasoner.scoring.weigh(asked)), []
        for (recipe, phrase), link, floor in zip(pairs, links, floors, strict=True):
            weight = max(floor, next(weights)) if floor < CEILING else floor
            is_barred = (link.specific, link.general) in self.base.blocked or self.proof(~is_a(recipe, phrase))
            goal = is_a(recipe, phrase)
            step = self._theory.vouched(Premise((goal,), Source.MODEL, f"{recipe.text} {claim_of(phrase)}", link=link))
            proofs.append(infer(goal, step, (), 1 if step.statement else 0 if is_barred else weight))
        return proofs

    def _link(self, recipe: Const, phrase: Const) -> Link:
        reading = (
            f"{described(self.base, recipe)}.",
            hypothesis_for(phrase),
        )
        return Link(
            title_of(recipe).key if is_recipe(recipe) else recipe.key,
            phrase.key,
            (reading,),
            for_ranking=True,
            is_of_recipe=True,
            heeds_likeness=phrase.sort is Sort.NAME,
        )
