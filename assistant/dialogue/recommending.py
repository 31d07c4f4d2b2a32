"""The ranked reply to a request for something to cook, and why a recipe lost."""

from assistant.dialogue.context import Answered
from assistant.dialogue.explanation import DERIVED, Explanation, cite, shortfalls
from assistant.knowledge.dishes import ALL_RECIPES
from assistant.knowledge.kinds import node
from assistant.knowledge.lexicon import food_term, mentions
from assistant.knowledge.reasoner import Reasoner
from assistant.language.readback import bare, say_term
from assistant.language.words import fold, in_words, word_class
from assistant.logic.syntax import USER, Const, Term
from assistant.recipes.candidates import Candidate, Finding
from assistant.recipes.cards import card_of, ingredients_of, is_ingredient
from assistant.recipes.diners import Restriction, everyone_with_restrictions, restrictions_of
from assistant.recipes.ranking import Ranking
from assistant.recipes.shortlist import SHORTLIST
from assistant.recipes.wishes import Request, dietary, ruled_out_by
from assistant.replies import Answer, Kind, Mark, Step, reply
from assistant.text import shortened

MAX_RECIPES = 10


def _ranking(reasoner: Reasoner, request: Request) -> Ranking:
    restrictions = [each for diner in request.diners or (USER,) for each in restrictions_of(reasoner, diner)]
    if set(fold(request.said).split()) & word_class("warnings", "checks"):
        # "No nuts, I'm allergic" is held to the same standard as a stored allergy.
        foods = (
            food for each in request.aspects if not each.wanted for food in each.options if is_ingredient(food.key)
        )
        restrictions += [Restriction(food, (), True) for food in foods]
    restrictions += [Restriction(food, (), True) for food in _suspected(reasoner, request)]
    return Ranking(reasoner, request, sorted(restrictions, key=lambda each: not each.is_strict))


def _suspected(reasoner: Reasoner, request: Request) -> dict[Const, str]:
    """Foods named in an allergy that was not understood, each with that sentence, until it is told again."""
    suspected: dict[Const, str] = {}
    for sentence in request.unread_warnings:
        foods = [food_term(each.food.name) for each in mentions(sentence) if is_ingredient(each.food.name)]
        foods += [
            food for word in fold(sentence).split() if word in dietary()["conditions"] for food in ruled_out_by(word)
        ]
        people = everyone_with_restrictions(reasoner.base)
        stored = {node(each.food) for person in people for each in restrictions_of(reasoner, person) if each.is_strict}
        suspected |= dict.fromkeys(foods, sentence) if stored.isdisjoint(map(node, foods)) else {}
    return suspected


def recommend(reasoner: Reasoner, request: Request) -> tuple[Answered, list[Term]]:
    def again(_: int) -> Answered:
        return recommend(reasoner, request)[0]

    if not reasoner.base.filed_under(ALL_RECIPES, 1):
        text = (
            'I have no recipes yet. Tell me one ("Recipe: Leek pie, with leeks, cream and pastry"), or /import a file.'
        )
        return Answered(again, reply(Kind.ANSWER, text)), []
    ranking = _ranking(reasoner, request)
    candidates = reasoner.base.remembered(("ranked", request), ranking.best)
    fitting = [each for each in candidates if each.qualifies][:MAX_RECIPES]
    near = [each for each in candidates if not each.qualifies and not each.ruled_out][:MAX_RECIPES]
    wish = in_words([aspect.text for aspect in request.aspects])
    headline = ("Best" if fitting else "Nothing fits") + (f" for {wish}" if wish else "")
    lines = [f"{headline}: {fitting[0].recipe.text}." if fitting else f"{headline}."]
    weighed = sum(each.fit is not None or any(f.is_guess for f in each.findings) for each in candidates)
    if not fitting and SHORTLIST <= weighed < len(reasoner.base.filed_under(ALL_RECIPES, weighed + 1)):
        lines.append(f"That is among the {weighed} likeliest. Name an ingredient, and I will look at others.")
    lines += _applied(reasoner, request, ranking, [each for each in candidates if each.ruled_out])
    lines += [f"In its favour: {'; '.join(said.text for said in each.liked)}." for each in fitting[:1] if each.liked]
    steps = _explained(ranking, fitting[0]) if fitting else ()
    result = reply(
        Kind.ANSWER,
        "\n".join(lines),
        answers=tuple(map(_answer, fitting)),
        near_misses=tuple(map(_answer, near)),
        proof=steps,
        score=fitting[0].score if fitting else None,
    )
    missed = shortfalls(
        finding.proof
        for each in near
        for finding in each.findings
        if finding.proof and finding.aspect.wanted and not finding.met
    )
    return Answered(again, result, fell_short=missed), [each.recipe for each in fitting[:1]]


def _applied(reasoner: Reasoner, request: Request, ranking: Ranking, ruled_out: list[Candidate]) -> list[str]:
    reasons = list(dict.fromkeys(each.because[-1].text for each in ranking.restrictions if each.because))
    unknown = [say_term(each) for each in request.diners if each != USER and not restrictions_of(reasoner, each)]
    lines = [f"Taking into account: {'; '.join(reasons)}."] * bool(reasons)
    lines += [
        f'Leaving out {bare(food)}, because I did not understand "{shortened(sentence)}".'
        for food, sentence in _suspected(reasoner, request).items()
    ]
    lines += [
        f"That rules out {in_words([each.recipe.text for each in ruled_out[:3]] + ['others'] * (len(ruled_out) > 3))}."
    ] * bool(ruled_out)
    lines += [f"I know of nothing that {in_words(unknown, 'or')} must avoid."] * bool(unknown)
    return lines + ["I go by listed ingredients only: check the labels."] * any(
        each.is_strict for each in ranking.restrictions
    )


def _answer(candidate: Candidate) -> Answer:
    marks = [
        Mark(each.aspect.text, each.met, round(each.score or 0, 4), _evidence(each)) for each in candidate.findings
    ]
    marks += [Mark("no doubt over allergies", False, 0, doubt) for doubt in dict.fromkeys(candidate.doubts)]
    return Answer(
        candidate.recipe.text, round(candidate.score, 4), tuple(marks or [Mark("nothing rules it out", True, 1, "")])
    )


def _evidence(finding: Finding) -> str:
    proof = finding.proof
    if proof is None or proof.premise is None:
        return finding.note
    if finding.is_guess:
        judgement = "probably" if proof.score >= 0.5 else "probably not"
        return f"{judgement} {finding.aspect.text.removeprefix('not ')} ({proof.score:.2f})"
    facts = [each.clause[0] for each in proof.premises() if each.statement and len(each.clause) == 1]
    return (
        f"{ {'have': 'has', 'take': 'takes'}.get(facts[0].verb, 'is') } {bare(facts[0].args[-1])}"
        if facts
        else "by its name"
    )


def _explained(ranking: Ranking, candidate: Candidate) -> tuple[Step, ...]:
    base, name = ranking.base, candidate.recipe.text
    explanation, card = Explanation(base), card_of(base, candidate.recipe)
    listed = (explanation.add(cite(card)),) if card else ()
    ends: list[int] = []
    for finding in candidate.findings:
        ends += (
            explanation.add_proof(finding.proof)
            if finding.proof
            else [explanation.add(Step(finding.note, DERIVED, rests_on=listed))]
        )
    for restriction in ranking.restrictions:
        ends += _restriction_steps(ranking, explanation, candidate, restriction, listed)
    for proof in filter(None, (*candidate.taught, candidate.fit)):
        ends += explanation.add_proof(proof)
    verdict = "fits" if candidate.qualifies else "is ruled out" if candidate.ruled_out else "falls short"
    explanation.add(
        Step(f"so {name} {verdict}", DERIVED, None, round(candidate.score, 4), tuple(dict.fromkeys(ends or listed)))
    )
    return explanation.steps


def _restriction_steps(
    ranking: Ranking, explanation: Explanation, candidate: Candidate, restriction: Restriction, listed: tuple[int, ...]
) -> list[int]:
    if candidate.ruled_out and candidate.ruled_out[0] != restriction:
        return []
    because = [explanation.add(cite(each)) for each in restriction.because]
    if candidate.ruled_out:
        return [*because, *explanation.add_proof(candidate.ruled_out[1])]
    count, food = len(ingredients_of(ranking.base, candidate.recipe)), bare(restriction.food)
    absent = (
        f"none of its {count} listed ingredients is known to be or have {food}"
        if count
        else f"its name does not suggest {food}"
    )
    return [*because, explanation.add(Step(absent, DERIVED, rests_on=listed))]


def why_not(reasoner: Reasoner, request: Request, recipe: Const) -> Answered:
    ranking = _ranking(reasoner, request)
    candidate = ranking.assess(recipe)
    answer = _answer(candidate)
    if candidate.ruled_out:
        restriction = candidate.ruled_out[0]
        reason = restriction.because[-1].text if restriction.because else f"it has {bare(restriction.food)}"
        text = f"{recipe.text} is ruled out, because {reason}."
    elif candidate.qualifies:
        text = f"{recipe.text} does fit ({candidate.score:.2f}); any listed above it scored higher."
    else:
        text = f"{recipe.text} falls short: {'; '.join(mark.evidence for mark in answer.marks if not mark.met)}."
    return Answered(
        lambda _: why_not(reasoner, request, recipe), reply(Kind.ANSWER, text, proof=_explained(ranking, candidate))
    )
