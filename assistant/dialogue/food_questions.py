"""Yes/no questions that a recipe's ingredient list settles: "Can Ada eat the pie?", "Is it vegan?"."""

from assistant.dialogue.explanation import DERIVED, Explanation, cite
from assistant.knowledge.dishes import is_recipe
from assistant.knowledge.kinds import head_food
from assistant.knowledge.reasoner import Reasoner, about_anything
from assistant.language.readback import bare, say_literal, say_term
from assistant.language.words import in_words
from assistant.logic.formulas import ForAll, Formula
from assistant.logic.syntax import BE, HAVE, OBJECT, SUBJECT, Const, Literal, Term, Var, is_a
from assistant.recipes.cards import card_of, ingredients_of
from assistant.recipes.diners import Restriction, everyone_with_restrictions, restrictions_of
from assistant.recipes.evidence import Evidence
from assistant.recipes.wishes import dietary, ruled_out_by
from assistant.replies import Answer, Kind, Reply, Step, reply


def is_about_eating(question: Formula) -> bool:
    return isinstance(question, Literal) and question.verb in dietary()["wording"]["eating"] and question.verb != "eat"


def who_may_eat(reasoner: Reasoner, question: Formula) -> Reply | None:
    """ "Who can't eat the scones?", among those known to avoid anything."""
    if not (isinstance(question, Literal) and is_about_eating(question) and isinstance(question.subject, Var)):
        return None
    asked = {
        each: answer_from_ingredients(reasoner, question.put(SUBJECT, each))
        for each in everyone_with_restrictions(reasoner.base)
    }
    found = {each: answer for each, answer in asked.items() if answer and answer.verdict == "yes"}
    text, answers = f"{in_words([say_term(each) for each in found])}.", tuple(Answer(bare(each)) for each in found)
    return reply(Kind.ANSWER, text, answers=answers, proof=next(iter(found.values())).proof) if found else None


def answer_from_ingredients(reasoner: Reasoner, question: Formula) -> Reply | None:
    if isinstance(question, ForAll):
        return _for_a_diet(reasoner, question)
    if (
        not isinstance(question, Literal)
        or not question.is_ground
        or not isinstance(thing := question.get(OBJECT), Const)
    ):
        return None
    evidence, subject = Evidence(reasoner), question.subject
    if question.verb in dietary()["wording"]["eating"] and question.roles == (SUBJECT, OBJECT):
        return _settled(evidence, question, thing, restrictions_of(reasoner, subject), is_about_eating(question))
    if not (is_recipe(subject) or head_food(subject)) or not isinstance(subject, Const):
        return None
    if (
        question.verb == BE
        and (diner := question.get("for"))
        and thing.key in ("safe", "ok", "okay", "suitable", "fine")
    ):
        return _settled(evidence, question, subject, restrictions_of(reasoner, diner))
    if question.is_a and (foods := ruled_out_by(thing.key)):
        return _settled(evidence, question, subject, [Restriction(food, (), True) for food in foods])
    if question.is_a and thing.key in dietary()["qualities"]:
        return _settled(evidence, ~question, subject, [Restriction(thing, (), True)], False, asked=question)
    if question.verb == HAVE and question.roles == (SUBJECT, OBJECT) and evidence.is_food(thing):
        return _settled(evidence, ~question, subject, [Restriction(thing, (), True)], asked=question)
    return None


def _for_a_diet(reasoner: Reasoner, question: ForAll) -> Reply | None:
    """ "Can a vegetarian eat the pie?" """
    condition, claim = about_anything(question)
    if not (
        isinstance(condition, Literal) and condition.is_a and isinstance(claim, Literal) and is_about_eating(claim)
    ):
        return None
    restrictions = [Restriction(food, (), True) for food in ruled_out_by(condition.args[1].key)]
    dish = claim.get(OBJECT)
    return _settled(Evidence(reasoner), claim, dish, restrictions) if isinstance(dish, Const) else None


def _settled(
    evidence: Evidence,
    claim: Literal,
    dish: Const,
    restrictions: list[Restriction],
    absence_counts: bool = True,
    asked: Literal | None = None,
) -> Reply | None:
    """The claim's verb holds if the dish has none of the restricted foods, and fails if it has one."""
    explanation = Explanation(evidence.base)
    # `holds` is the claim as it stands when all of the foods are absent.
    holds = (claim if claim.positive else ~claim) if asked is None else (claim if not claim.positive else ~claim)

    def verdict(conclusion: Literal, grounds: list[int], caution: str = "") -> Reply:
        word = "yes" if conclusion == (asked or claim) else "no"
        explanation.add(Step(f"so {say_literal(conclusion)}", DERIVED, rests_on=tuple(dict.fromkeys(grounds))))
        return reply(
            Kind.ANSWER,
            f"{word.capitalize()} (1.00): {say_literal(conclusion)}{caution}.",
            verdict=word,
            score=1.0,
            proof=explanation.steps,
        )

    for each in restrictions:
        proof = evidence.presence(dish, each.food, each.allowed) or (
            None if is_recipe(dish) or each.allowed else evidence.proof(is_a(dish, each.food))
        )
        if proof:
            return verdict(
                ~holds, [*(explanation.add(cite(said)) for said in each.because), *explanation.add_proof(proof)]
            )
    card = card_of(evidence.base, dish)
    if not (card and restrictions and absence_counts and all(evidence.is_food(each.food) for each in restrictions)):
        return None
    if doubt := next(filter(None, (evidence.doubt(dish, each.food, each.allowed) for each in restrictions)), ""):
        return reply(Kind.ANSWER, f"I don't know whether {say_literal(asked or claim)}: {doubt}.", verdict="unknown")
    grounds = [explanation.add(cite(said)) for each in restrictions for said in each.because]
    listed = (explanation.add(cite(card)),)
    grounds += [
        explanation.add(Step(_absent(evidence, dish, each.food), DERIVED, rests_on=listed)) for each in restrictions
    ]
    return verdict(holds, grounds, ", going by its listed ingredients")


def _absent(evidence: Evidence, dish: Term, food: Term) -> str:
    return f"none of its {len(ingredients_of(evidence.base, dish))} listed ingredients is or has {bare(food)}"
