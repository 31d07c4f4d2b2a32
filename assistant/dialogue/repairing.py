"""Repairs that point at a step of the last answer."""

from collections.abc import Callable
from functools import partial

from assistant.dialogue.context import Choice, Context
from assistant.dialogue.forgetting import forget
from assistant.errors import UnclearError
from assistant.knowledge.reasoner import Reasoner
from assistant.knowledge.statements import BLOCKS, CONFIRMS, Statement
from assistant.language.words import sentence_case
from assistant.logic.proofs import Source
from assistant.logic.syntax import OBJECT, SUBJECT, Const, Sort, literal
from assistant.replies import Kind, Reply, Step, origin, reply

MAX_ROUTES = 10
_LIKELIEST_FIRST = ("model", "builtin", "user", "repair")


def link_statement(verb: str, step: Step, said: str) -> Statement:
    assert step.link is not None
    specific, general = (Const(phrase, phrase, Sort.KIND) for phrase in step.link)
    return Statement(literal(verb, {SUBJECT: specific, OBJECT: general}), Source.REPAIR, said)


class Repairer:
    def __init__(self, reasoner: Reasoner, context: Context) -> None:
        self.reasoner, self.context = reasoner, context

    def ask_which(self) -> Reply:
        """For a bare "that's wrong"."""
        context, answered = self.context, self.context.answered
        context.expects_correction = True
        if answered and context.answer_is_latest:
            steps = [each for each in answered.reply.proof if each.statement or each.link]
            steps.sort(key=lambda step: (_LIKELIEST_FIRST.index(step.source), step.score))
            choices = [Choice(f"wrong: {each.text} ({origin(each)})", partial(self.reject, each)) for each in steps]
            choices += [
                Choice(f"in fact true: {each.text}", partial(self.confirm, each)) for each in answered.fell_short
            ]
        else:
            choices = [Choice(f"wrong: {each.text}", partial(forget, self.reasoner, [each])) for each in context.told]
        context.choices = tuple(choices[:9])
        text = (
            "Which is it? Pick a number, or tell me what is true."
            if choices
            else "Tell me what is true, and I will hold to it."
        )
        return reply(Kind.CLARIFY, text, choices=tuple(each.label for each in context.choices))

    def step(self, number: str) -> Step:
        steps = self.context.answered.reply.proof if self.context.answered else ()
        if not (number.isascii() and number.isdigit() and len(number) < 5 and 1 <= int(number) <= len(steps)):
            raise UnclearError(
                f"The last proof has steps 1 to {len(steps)}." if steps else "There is no proof to point at yet."
            )
        return steps[int(number) - 1]

    def reject(self, step: Step) -> Reply:
        base = self.reasoner.base
        if step.statement is not None:
            lines = [forget(self.reasoner, base.same_as(base.get(step.statement))).summary]
        elif step.link:
            lines = [self._block(step)]
        else:
            return self.ask_which()
        return self.asked_again(lines, self._block_other_routes)

    def confirm(self, step: Step) -> Reply:
        if step.link is None or step.source != "model":
            return reply(Kind.OTHER, "That step is no guess, so there is nothing to confirm.")
        base = self.reasoner.base
        base.retire(base.same_as(link_statement(BLOCKS, step, "")))
        confirmed = link_statement(CONFIRMS, step, f"{sentence_case(step.text)}.")
        base.add([] if base.same_as(confirmed) else [confirmed])
        return self.asked_again([f"Repaired: {step.text}."])

    def _block(self, step: Step) -> str:
        base, block = self.reasoner.base, link_statement(BLOCKS, step, f'"{sentence_case(step.text)}" is wrong.')
        base.retire(base.same_as(link_statement(CONFIRMS, step, "")))
        base.add([] if base.same_as(block) else [block])
        return f"Repaired: {block.text}."

    def _block_other_routes(self, before: Reply, after: Reply) -> list[str]:
        """A second guess that gives the rejected verdict is the same mistake in other words."""
        guesses = [step for step in after.proof if step.source == "model"]
        return (
            [self._block(min(guesses, key=lambda step: step.score))]
            if guesses and before.verdict and after.verdict == before.verdict
            else []
        )

    def asked_again(self, lines: list[str], deal_with: Callable[[Reply, Reply], list[str]] | None = None) -> Reply:
        """The reply to a repair: what was done, then the last question's answer as it now stands."""
        context, old = self.context, self.context.answered
        if old is None or not context.answer_is_latest:
            return reply(Kind.REPAIRED, "\n".join(lines))
        new = old.ask(1)
        for _ in range(MAX_ROUTES):
            if not (deal_with and (more := deal_with(old.reply, new.reply))):
                break
            lines, new = [*lines, *more], old.ask(1)
        context.answered, before, after = new, old.reply.summary.splitlines()[0], new.reply
        is_same = (after.verdict, [each.name for each in after.answers]) == (
            old.reply.verdict,
            [each.name for each in old.reply.answers],
        )
        lines = (
            [*lines, f"The answer stays: {after.summary}"]
            if is_same
            else [*lines, f"Before: {before}", f"Now: {after.summary}"]
        )
        parts = {name: getattr(after, name) for name in ("verdict", "score", "answers", "near_misses", "proof")}
        return reply(Kind.REPAIRED, "\n".join(lines), before=before, **parts)
