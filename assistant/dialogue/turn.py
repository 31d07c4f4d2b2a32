"""One message in English: each of its acts in order, then one reply."""

from dataclasses import replace
from functools import partial

from assistant.dialogue import amending, forgetting
from assistant.dialogue.context import Choice, Context, Mention
from assistant.dialogue.cookery import as_cookery, dishes_described
from assistant.dialogue.echoes import echoed
from assistant.dialogue.equating import read_node
from assistant.dialogue.explanation import Explanation, cite
from assistant.dialogue.gist import dietary_gist
from assistant.dialogue.hints import as_follow_up, foods_at_hand
from assistant.dialogue.learning import Conflict, Learner, parts_of
from assistant.dialogue.pronouns import AmbiguousError, pronoun_class
from assistant.dialogue.questions import Questions
from assistant.dialogue.references import References
from assistant.dialogue.repairing import Repairer
from assistant.errors import UnclearError
from assistant.knowledge.reasoner import Reasoner
from assistant.knowledge.statements import Statement
from assistant.language.converter import Reading
from assistant.language.frames import Act, Intent, rewrite, split_field
from assistant.language.nouns import description
from assistant.language.readback import bare, say_term
from assistant.language.words import fold, word_class
from assistant.logic.formulas import TooComplexError
from assistant.logic.syntax import SUBJECT, Term
from assistant.recipes.cards import from_fields
from assistant.recipes.recipe import Recipe
from assistant.replies import Kind, Reply, reply
from assistant.text import shortened

LONG_TEXT = 6  # sentences
_SMALL_TALK = (
    "Nothing to store there. Tell me a fact, a rule or a recipe, or ask me something; /help lists the commands."
)


class Turn:
    def __init__(self, reasoner: Reasoner, context: Context, settled: dict[str, Term] | None = None) -> None:
        self.reasoner, self.context, self.settled = reasoner, context, settled or {}
        self.learner = Learner(reasoner, context)
        self.repairer = Repairer(reasoner, context)
        self.questions = Questions(reasoner, context)
        self.offered, context.choices = context.choices, ()
        self.is_correcting, context.expects_correction = context.expects_correction, False
        self.said_wrong = False
        self.replies: list[Reply] = []
        self.unread: list[str] = []
        self.choices: list[Choice] = []

    def take(self, readings: list[Reading]) -> Reply:
        self.learner.thorough = len(readings) < LONG_TEXT
        self.questions.message = " ".join(each.sentence for each in readings)
        for reading in readings:
            self.read(reading)
        wishes = self.questions.pending_request()
        self.replies += [wishes] if wishes else []
        if not self.questions.asked:
            self.context.events = tuple(each.sentence for each in readings)
        return self.finish()

    def read(self, reading: Reading) -> None:
        self.reasoner.checkpoint()
        if self._echo(reading.sentence):
            return
        reading = as_follow_up(as_cookery(reading, self.context), self.context)
        if reading.acts and reading.left_out:
            self.unread.append(f'I left out "{", ".join(reading.left_out)}".')
        if gist := self._gist(reading):
            partly = f'That is all I could take from "{shortened(reading.sentence)}". If it is wrong, say "undo".'
            self.unread += [partly] * bool(reading.doubt)
            reading = replace(reading, acts=(gist, *reading.acts), doubt="")
        if reading.doubt:
            self.unread.append(
                f'I did not understand "{shortened(reading.sentence)}": {reading.doubt}. Could you put it more simply?'
            )
            if set(fold(reading.sentence).split()) & word_class("alarms", "checks"):
                self.context.unread_warnings += (reading.sentence,)
        for at, act in enumerate(reading.acts):
            try:
                self._act(act, reading.sentence)
            except AmbiguousError as error:
                self.unread.append(str(error))
                rest = replace(reading, acts=reading.acts[at:])
                self.choices = [
                    Choice(say_term(each), partial(self._retry, rest, error.phrase, each), (fold(bare(each)),))
                    for each in error.options
                ]
                return
            except UnclearError as error:
                self.unread.append(str(error))
                if (
                    act.intent is Intent.TELL
                    and not gist
                    and (gist := self._gist(Reading(reading.sentence, doubt="?")))
                ):
                    self._act(gist, reading.sentence)
                return
            except TooComplexError as error:
                self.unread.append(f'"{shortened(reading.sentence)}" is too involved for me: {error}.')
                return

    def _echo(self, sentence: str) -> bool:
        told = self.learner.stored or (() if self.context.answer_is_latest else self.context.told)
        references = References(self.reasoner.base, self.context, dict(self.settled))
        facts = echoed(references, told, sentence)
        for fact in facts:
            self.learner.tell(Statement(fact, said=sentence, certainty=told[-1].certainty))
        self.context.mention([Mention(each.subject, SUBJECT) for each in facts[:1]])
        return bool(facts)

    def _gist(self, reading: Reading) -> Act | None:
        """A request may have been a statement in truth, or may hold one: "a cake for Ada, who can't have nuts"."""
        if not (self.learner.thorough and all(act.intent is Intent.WANT for act in reading.acts)):
            return None
        return dietary_gist(self.reasoner, reading.sentence, named_only=not reading.doubt)

    def _retry(self, reading: Reading, phrase: str, meant: Term) -> Reply:
        return Turn(self.reasoner, self.context, self.settled | {fold(phrase): meant}).take([reading])

    def _act(self, act: Act, said: str) -> None:
        references, base = References(self.reasoner.base, self.context, dict(self.settled)), self.reasoner.base
        match act.intent:
            case Intent.TELL | Intent.WRONG | Intent.CHANGE:
                self._state(act, said, references)
            case Intent.RECIPE:
                name, *fields = act.phrases
                name = bare(references.terms(name)[0]) if pronoun_class(fold(name)) else name
                recipe = self.learner.add_recipe(from_fields([name, *fields]), said)
                references.mentions.append(Mention(recipe, SUBJECT))
            case Intent.FORGET:
                formulas = [
                    part for node in act.nodes for part in parts_of(read_node(references, node, asking=True)[0])
                ]
                statements = [each for formula in formulas for each in forgetting.matching(self.reasoner, formula)]
                self.replies.append(forgetting.forget(self.reasoner, statements, formulas))
            case Intent.DROP:
                terms = [term for phrase in split_field(act.phrases[0])[0] for term in references.terms(phrase)]
                self.replies.append(
                    forgetting.forget(self.reasoner, [s for t in terms for s in forgetting.about(base, t)])
                )
            case Intent.MEANT:
                for old, formula in amending.with_value(references, self.context, *act.phrases[:2]):
                    self.learner.correct(Statement(formula, said=said, certainty=old.certainty), old)
            case Intent.EXCEPT:
                for phrase in split_field(act.phrases[0])[0]:
                    self.learner.correct(Statement(amending.exempted(references, self.context, phrase), said=said))
            case Intent.STEP:
                self.replies.append(self.repairer.reject(self.repairer.step(description(act.phrases[0]).key)))
            case Intent.REPLY:
                self._answer_back(fold(act.phrases[0]), said)
            case Intent.UNDO:
                self.replies.append(forgetting.undo(self.reasoner, self.context))
            case intent if intent is not Intent.NONE:
                self.replies += self.questions.answer(act, said, references)
        self.questions.spoken_of += [each.term for each in references.mentions]
        self.context.mention(references.mentions)

    def _state(self, act: Act, said: str, references: References) -> None:
        self.said_wrong |= act.intent is Intent.WRONG
        dishes = dishes_described(self.reasoner.base, act, said) if not self.said_wrong else {}
        for name in dishes.values():
            if not references.recipe(name):
                self.learner.add_recipe(Recipe(name), said)
        self.questions.at_hand += foods_at_hand(act)
        act = rewrite(act, lambda field: dishes.get(field, field))
        # Every part is read before any is stored, so that a question back leaves nothing half done.
        meanings = [read_node(references, node) for node in act.nodes]
        meanings = [(amending.spelled_out(self.context, formula), certainty) for formula, certainty in meanings]
        parts = {part: certainty for formula, certainty in meanings for part in parts_of(formula)}
        formulas = (
            amending.in_stored_words(self.reasoner.base, list(parts)) if act.intent is Intent.CHANGE else list(parts)
        )
        statements = [
            Statement(part, said=said, certainty=sure) for part, sure in zip(formulas, parts.values(), strict=True)
        ]
        for statement in [each for each in statements if each.clauses]:
            if self.said_wrong or self.is_correcting:
                self.learner.correct(statement)
            elif act.intent is Intent.CHANGE:
                self.learner.insist(statement)
            else:
                self.learner.tell(statement, replaces="new" in fold(said).split() or fold(said).endswith(" now"))

    def _answer_back(self, word: str, said: str) -> None:
        answered = self.context.answered if self.context.answer_is_latest else None
        if choice := next((each for each in self.offered if word in each.words), None):
            self.replies.append(choice.take())
        elif answered and answered.question and word in ("yes", "no") and _is_elliptical(said):
            if word != answered.reply.verdict:
                self.learner.correct(Statement(amending.asserted(answered.question, word == "yes"), said=said))
        elif answered and word == "no" and answered.reply.verdict != "no":
            self.said_wrong = True

    def finish(self) -> Reply:
        learner, context = self.learner, self.context
        lines = [*learner.read_back(), *self.unread]
        has_stored = bool(learner.stored or learner.known or learner.recipes)
        if learner.conflicts:
            return self._conflict(lines, learner.conflicts)
        if learner.is_repair and not self.questions.asked:
            result = self.repairer.asked_again([*(each.summary.splitlines()[0] for each in self.replies), *lines])
        elif self.replies:
            *earlier, result = self.replies
            result = result.after([*lines, *(each.summary for each in earlier)])
        elif self.said_wrong and not self.unread:
            return self.repairer.ask_which()
        else:
            kind = Kind.LEARNED if has_stored else Kind.CLARIFY if self.unread else Kind.OTHER
            result = reply(kind, "\n".join(lines) or _SMALL_TALK)
        if has_stored:
            context.told = tuple(learner.stored)
            context.answer_is_latest &= learner.is_repair or self.questions.asked
        context.expects_correction |= bool(self.unread) and not has_stored and (self.said_wrong or self.is_correcting)
        if self.choices:
            context.choices = tuple(self.choices)
            return result.offering(tuple(each.label for each in self.choices))
        return result

    def _conflict(self, lines: list[str], conflicts: list[Conflict]) -> Reply:
        explanation = Explanation(self.reasoner.base)
        for conflict in conflicts:
            old = " and ".join(f'"{each.text}"' for each in conflict.against)
            lines.append(f'Not stored yet: "{conflict.statement.text}" clashes with {old}.')
            for each in conflict.against if conflict.proof is None else ():
                explanation.add(cite(each))
            if conflict.proof:
                explanation.add_proof(conflict.proof)
        self.context.answer_is_latest = False
        self.context.choices = (
            Choice(
                "the new one",
                partial(self._side_with_new, conflicts),
                ("new", "yes", "second", "latter", "second one", "latest"),
            ),
            Choice(
                "the old one",
                lambda: reply(Kind.OTHER, "Keeping what I had."),
                ("old", "no", "first", "former", "first one", "original"),
            ),
        )
        lines += [each.summary for each in self.replies] + ["Which holds? Until you say, the old one stays."]
        return reply(Kind.CONFLICT, "\n".join(lines), proof=explanation.steps, choices=("the new one", "the old one"))

    def _side_with_new(self, conflicts: list[Conflict]) -> Reply:
        turn = Turn(self.reasoner, self.context)
        self.context.told = ()
        for conflict in conflicts:
            turn.learner.correct(conflict.statement)
        return turn.finish()


def _is_elliptical(said: str) -> bool:
    """ "Yes she is" says that the question holds. "Yes, thanks" does not."""
    words = fold(said).replace("n't", " not").replace("'", " ").split()
    return any(
        pronoun_class(word) or word in word_class("first_person") for word in words if word not in ("that", "this")
    )
