"""Yes/no questions."""

from dataclasses import replace

from assistant.dialogue.context import Answered
from assistant.dialogue.explanation import explain, shortfalls, statements_in
from assistant.dialogue.food_questions import answer_from_ingredients
from assistant.knowledge.reasoner import Reasoner, about_anything
from assistant.knowledge.theory import Level
from assistant.language.readback import bare, say, say_literal, say_term
from assistant.lnn.bounds import joint_certainty
from assistant.logic.formulas import Exists, ForAll, Formula, Not, all_of
from assistant.logic.proofs import Proof
from assistant.logic.syntax import BE, SUBJECT, Const, Literal, Sort, Var, is_a
from assistant.prover.verdicts import Attempt, Outcome, Verdict
from assistant.replies import Kind, Step, reply

WORTH_MENTIONING = 0.05


def yes_or_no(reasoner: Reasoner, question: Formula, proofs: int = 1, is_sweeping: bool = False) -> Answered:
    """`is_sweeping` marks "Do all...?", which one counterexample settles."""
    return replace(_answer(reasoner, question, proofs, is_sweeping), question=question)


def _answer(reasoner: Reasoner, question: Formula, proofs: int, is_sweeping: bool) -> Answered:
    def again(count: int) -> Answered:
        return yes_or_no(reasoner, question, count, is_sweeping)

    outcome = _decide(reasoner, question, proofs, is_sweeping)
    if outcome.verdict is Verdict.UNKNOWN and (from_ingredients := answer_from_ingredients(reasoner, question)):
        return Answered(again, from_ingredients)
    base = reasoner.base
    if outcome.verdict is Verdict.CONFLICT:
        both = (outcome.pro.proofs[0], outcome.con.proofs[0])
        text = f'What you have told me says both yes and no to "{say(question)}". Say which step is wrong.'
        return Answered(again, reply(Kind.ANSWER, text, verdict="conflict", proof=explain(base, both)), both)
    if outcome.verdict is Verdict.UNKNOWN:
        fell_short = shortfalls(outcome.pro.fell_short)
        text = " ".join(
            filter(None, [f"I don't know whether {say(question)}.", *_hints(question, outcome, fell_short)])
        )
        return Answered(again, reply(Kind.ANSWER, text, verdict="unknown"), fell_short=fell_short)
    best, *others = outcome.proofs
    text, verdict, score = _headline(reasoner, question, outcome.verdict, best)
    steps, alternatives = explain(base, [best]), tuple(explain(base, [each]) for each in others)
    answer = reply(Kind.ANSWER, text, verdict=verdict.value, score=score, proof=steps, other_proofs=alternatives)
    return Answered(again, answer, tuple(outcome.proofs))


def _decide(reasoner: Reasoner, question: Formula, proofs: int, is_sweeping: bool) -> Outcome:
    outcome = reasoner.decide(question, proofs=proofs)
    if outcome.verdict is not Verdict.UNKNOWN:
        return outcome
    if is_sweeping and isinstance(question, ForAll) and (con := reasoner.prove(Not(question), Level.BUILT_IN)).proofs:
        return Outcome(Verdict.NO, Attempt(), con)
    if isinstance(question, Literal) and question.positive and not question.is_a and _is_indefinite(question.subject):
        some = Var("?some")
        instance = Exists((some,), all_of(question.put(SUBJECT, some), is_a(some, question.subject)))
        if (pro := reasoner.prove(instance, Level.MODEL)).proofs:
            return Outcome(Verdict.YES, pro, Attempt())
    return outcome


def _is_indefinite(term: object) -> bool:
    return isinstance(term, Const) and term.sort is Sort.KIND and bare(term) != say_term(term)


def _headline(reasoner: Reasoner, question: Formula, verdict: Verdict, proof: Proof) -> tuple[str, Verdict, float]:
    certainty = joint_certainty(each.certainty for each in statements_in(reasoner.base, proof))
    score, claim = round(proof.score * certainty, 4), about_anything(question)[1]
    conclusion = (
        say(question) if verdict is Verdict.YES else say(~claim) if isinstance(claim, Literal) else say(Not(question))
    )
    if certainty <= 0.5:
        return f"It may be that {conclusion}, but what you said is too unsure to settle it.", Verdict.UNKNOWN, score
    word = verdict.value.capitalize() if certainty == 1 else f"Probably {verdict.value}"
    return f"{word} ({score:.2f}): {conclusion}.", verdict, score


def _hints(question: Formula, outcome: Outcome, fell_short: tuple[Step, ...]) -> list[str]:
    if outcome.pro.limit_reached:
        return ["I reached my search limit, so it may yet follow."]
    hints = []
    waiting = [
        (missing, goal.key, goal) for goal, rule, missing in outcome.pro.lacking if rule.statement and not missing
    ]
    needed = [
        goal for *_, goal in waiting if goal != question and not (goal.verb == BE and goal.args[-1] == goal.subject)
    ]
    if needed:
        hints.append(f"It would follow if {say_literal(min(needed, key=lambda goal: not goal.positive))}.")
    if fell_short and fell_short[0].score >= WORTH_MENTIONING:
        hints.append(f'The closest guess was "{fell_short[0].text}" ({fell_short[0].score:.2f}), too weak to rely on.')
    return hints
