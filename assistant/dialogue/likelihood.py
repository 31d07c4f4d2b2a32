"""Which is more likely? The options are always ranked, each with its best proof (the paper's appendix B.2).

An option is linked to the phrase of a stored triple that it best expresses. The proof runs from what just happened,
through the nearest triples, to the option; its score is the product of the two model steps.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.dialogue.context import Answered
from assistant.dialogue.explanation import DERIVED, Explanation, cite
from assistant.errors import UnclearError
from assistant.knowledge import filing
from assistant.knowledge.reasoner import Reasoner
from assistant.knowledge.statements import Statement
from assistant.language.readback import say_term
from assistant.language.words import fold, sentence_case
from assistant.logic.proofs import Link
from assistant.replies import Answer, Kind, Step, reply

MAX_OPTIONS = 6
RECENT = 200
FAINTEST = 1e-6


@dataclass(frozen=True)
class _Case:
    option: str
    score: float
    steps: tuple[Step, ...]


def more_likely(reasoner: Reasoner, options: Sequence[str], events: Sequence[str]) -> Answered:
    if not 2 <= len(options) <= MAX_OPTIONS:
        raise UnclearError('Give me the options in quotation marks: Which is more likely: "A" or "B"?')
    latest = [reasoner.base.from_record(each) for each in reasoner.base.store.statements.search(limit=RECENT)]
    told = [each for each in latest if not each.summary]
    happened = " ".join((events or [each.said for each in told[:1]])[-3:])
    # Recent statements serve as rules too, so that what was told in words counts.
    rules = {f"{sentence_case(each.text)}.": each for each in told if each.said not in happened}
    triples = _nearest(reasoner, " ".join([happened, *options]), rules)
    cases = sorted((_case(reasoner, option, happened, triples) for option in options), key=lambda case: -case.score)
    total = sum(case.score for case in cases)
    answers = tuple(Answer(case.option, round(case.score / total, 4)) for case in cases)
    others = "; ".join(f'"{each.name}" ({each.score:.2f})' for each in answers[1:])
    text = f'More likely: "{answers[0].name}" ({answers[0].score:.2f}), ahead of {others}. Scores are shares.'
    result = reply(
        Kind.ANSWER,
        text,
        answers=answers,
        score=answers[0].score,
        proof=cases[0].steps,
        other_proofs=tuple(case.steps for case in cases[1:]),
    )
    missed = tuple(step for case in cases[1:] for step in case.steps if step.link)
    return Answered(lambda _: more_likely(reasoner, options, events), result, fell_short=missed)


def _nearest(reasoner: Reasoner, about: str, told: dict[str, Statement]) -> dict[str, Statement]:
    rules = told | {each.summary: each for each in reasoner.base.filed_under(filing.TRIPLES)}
    return {
        each: rules[each] for each in sorted(reasoner.scoring.nearest(about, list(rules), reasoner.settings.branching))
    }


def _case(reasoner: Reasoner, option: str, happened: str, rules: dict[str, Statement]) -> _Case:
    sentence, explanation = f"{option.rstrip('.')}.", Explanation(reasoner.base)
    premise, triples = " ".join([happened, *rules]), [each for each in rules.values() if each.summary]
    phrases = list(
        dict.fromkeys(say_term(t) for each in triples if each.fact for t in (each.fact.args[0], each.fact.args[-1]))
    )
    links = [Link(fold(happened), fold(option), ((premise, sentence),))]
    links += [Link(fold(option), fold(phrase), ((sentence, phrase),)) for phrase in phrases]
    texts = [f'that leads to "{option}"', *(f'"{option}" is a case of "{phrase}"' for phrase in phrases)]
    follows, *matches = (
        _step(reasoner, *each) for each in zip(links, texts, reasoner.scoring.weigh(links), strict=True)
    )
    guesses = [follows, *sorted(matches, key=lambda step: -step.score)[:1]]
    stated = [Step(happened.rstrip("."), "user", happened)] * bool(happened) + [cite(each) for each in rules.values()]
    grounds = tuple(explanation.add(step) for step in (*stated, *guesses))
    score = max(follows.score, FAINTEST) * max(guesses[-1].score if matches else 1, FAINTEST)
    explanation.add(Step(f'so "{option}"', DERIVED, None, round(score, 4), grounds))
    return _Case(option, score, explanation.steps)


def _step(reasoner: Reasoner, link: Link, text: str, score: float) -> Step:
    pair = (link.specific, link.general)
    if repair := reasoner.base.confirmed.get(pair):
        return cite(reasoner.base.get(repair))
    return Step(text, "model", None, 0 if pair in reasoner.base.blocked else score, link=pair)
