"""One message in English: each of its acts in order, then one reply."""

import re
from dataclasses import replace
from functools import partial

from assistant.dialogue import forgetting
from assistant.dialogue.context import Choice, Context, Mention
from assistant.dialogue.explanation import Explanation, cite
from assistant.dialogue.learning import Conflict, Learner, parts_of
from assistant.dialogue.meaning import Meaning
from assistant.dialogue.pronouns import AmbiguousError
from assistant.dialogue.questions import Questions
from assistant.dialogue.references import References
from assistant.dialogue.repairing import Repairer
from assistant.errors import UnclearError
from assistant.knowledge.reasoner import Reasoner
from assistant.knowledge.statements import Statement
from assistant.language.converter import Reading
from assistant.language.frames import Act, Frame, Intent, Node, split_field
from assistant.language.nouns import common, description
from assistant.language.readback import bare, say_term
from assistant.language.verbs import read_verb
from assistant.language.words import counted, fold, noun_key
from assistant.logic.formulas import ForAll, Formula, Implies, TooComplexError
from assistant.logic.syntax import SUBJECT, Const, Sort, Term, Var, is_a
from assistant.recipes.cards import is_ingredient, minutes_in
from assistant.recipes.recipe import Recipe
from assistant.replies import Kind, Reply, reply

LONG_TEXT = 6  # sentences
_SMALL_TALK = (
    "Nothing to store there. Tell me a fact, a rule or a recipe, or ask me something; /help lists the commands."
)
_STATEMENTS = (Intent.TELL, Intent.WRONG, Intent.CHANGE)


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
        for reading in readings:
            self.read(reading)
        wishes = self.questions.pending_request()
        self.replies += [wishes] if wishes else []
        if not self.questions.asked:
            self.context.events = tuple(each.sentence for each in readings)
        return self.finish()

    def read(self, reading: Reading) -> None:
        self.reasoner.checkpoint()
        if reading.doubt:
            self.unread.append(
                f'I did not understand "{_shortened(reading.sentence)}": {reading.doubt}. Could you put it more simply?'
            )
        for at, act in enumerate(reading.acts):
            try:
                self._act(act, reading)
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
                return
            except TooComplexError as error:
                self.unread.append(f'"{_shortened(reading.sentence)}" is too involved for me: {error}.')
                return

    def _retry(self, reading: Reading, phrase: str, meant: Term) -> Reply:
        return Turn(self.reasoner, self.context, self.settled | {fold(phrase): meant}).take([reading])

    def _references(self) -> References:
        return References(self.reasoner.base, self.context, dict(self.settled))

    def _act(self, act: Act, reading: Reading) -> None:
        references = self._references()
        if act.intent in _STATEMENTS:
            self._state(act, reading.sentence, references)
        elif act.intent is Intent.RECIPE:
            references.mentions.append(Mention(self.learner.add_recipe(_recipe(act), reading.sentence), SUBJECT))
        elif act.intent is Intent.FORGET:
            formulas = [part for node in act.nodes for part in parts_of(_meaning(references, node, asking=True)[0])]
            statements = [each for formula in formulas for each in forgetting.matching(self.reasoner, formula)]
            self.replies.append(forgetting.forget(self.reasoner, statements, formulas))
        elif act.intent is Intent.DROP:
            terms = [term for phrase in split_field(act.phrases[0])[0] for term in references.terms(phrase)]
            self.replies.append(
                forgetting.forget(self.reasoner, [s for t in terms for s in forgetting.about(self.reasoner.base, t)])
            )
        elif act.intent is Intent.STEP:
            self.replies.append(self.repairer.reject(self.repairer.step(description(act.phrases[0]).key)))
        elif act.intent is Intent.REPLY:
            self._answer_back(fold(act.phrases[0]))
        elif act.intent is Intent.UNDO:
            self.replies.append(undo(self.reasoner, self.context))
        elif act.intent is not Intent.NONE:
            self.replies += self.questions.answer(act, reading.sentence, references)
        self.context.mention(references.mentions)

    def _state(self, act: Act, said: str, references: References) -> None:
        self.said_wrong |= act.intent is Intent.WRONG
        # Every part is read before any is stored, so that a question back leaves nothing half done.
        meanings = [_meaning(references, node) for node in act.nodes]
        statements = [
            Statement(part, said=said, certainty=sure) for formula, sure in meanings for part in parts_of(formula)
        ]
        for statement in [each for each in statements if each.clauses]:
            if self.said_wrong or self.is_correcting:
                self.learner.correct(statement)
            elif act.intent is Intent.CHANGE or _announces_change(said):
                self.learner.insist(statement)
            else:
                self.learner.tell(statement)

    def _answer_back(self, word: str) -> None:
        choice = next((each for each in self.offered if word in each.words), None)
        if choice:
            self.replies.append(choice.take())
        elif word == "no" and self.context.answer_is_latest:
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
            Choice("the new one", partial(self._side_with_new, conflicts), ("new", "yes")),
            Choice("the old one", lambda: reply(Kind.OTHER, "Keeping what I had."), ("old", "no")),
        )
        lines += [each.summary for each in self.replies] + ["Which holds? Until you say, the old one stays."]
        return reply(Kind.CONFLICT, "\n".join(lines), proof=explanation.steps, choices=("the new one", "the old one"))

    def _side_with_new(self, conflicts: list[Conflict]) -> Reply:
        turn = Turn(self.reasoner, self.context)
        self.context.told = ()
        for conflict in conflicts:
            turn.learner.correct(conflict.statement)
        return turn.finish()


def undo(reasoner: Reasoner, context: Context) -> Reply:
    undone = reasoner.base.undo()
    if undone is None:
        return reply(Kind.OTHER, "There is nothing to undo.")
    said, removed, restored = undone
    context.told, context.answer_is_latest = (), False
    counts = [
        f"{counted(len(ids), 'statement')} {verb}"
        for ids, verb in ((removed, "removed"), (restored, "restored"))
        if ids
    ]
    return reply(Kind.UNDONE, f'Undid "{_shortened(said)}": {" and ".join(counts)}.')


def _meaning(references: References, node: Node, asking: bool = False) -> tuple[Formula, float]:
    """ "A counts as B" holds between any two phrases, just as they are."""
    if (
        isinstance(node, Frame)
        and len(node.rest) == 1
        and fold(node.verb).endswith(" as")
        and "count" in fold(node.verb)
    ):
        if (
            not node.subject.startswith("all ")
            and (specific := _phrase(node.subject))
            and not _is_individual(references, specific)
        ):
            claim = is_a(Var("X"), _phrase(node.rest[0]))
            return ForAll(
                (Var("X"),), Implies(is_a(Var("X"), specific), claim if read_verb(node.verb).positive else ~claim)
            ), 1.0
    meaning = Meaning(references, node, asking)
    return meaning.formula, meaning.certainty


def _announces_change(said: str) -> bool:
    return bool(re.search(r"\b(my|our|his|her|their|\w+'s) new\b| now\b[.!]*$", said, re.IGNORECASE))


def _phrase(text: str) -> Const:
    first, _, rest = text.partition(" ")
    return common(rest, first) if rest and first in ("a", "an") else Const(noun_key(text), text, Sort.KIND)


def _is_individual(references: References, phrase: Const) -> bool:
    known = references.base.known(fold(phrase.text))
    return isinstance(known, Const) and known.sort is Sort.NAME


def _recipe(act: Act) -> Recipe:
    name, *fields = act.phrases
    lists = [[] if each == "-" else each.split(", ") for each in (*fields, "-", "-")]
    items = [each for group in lists for each in group]
    times = [minutes for each in items if (minutes := minutes_in(each))]
    foods, tags = ([each for each in group if not minutes_in(each)] for group in (lists[0], items[len(lists[0]) :]))
    # A food is an ingredient wherever the converter put it: allergy checks look nowhere else.
    foods += [each for each in tags if is_ingredient(each) and each not in foods]
    tags = [each for each in tags if each not in foods]
    if name == "-":
        raise UnclearError("What is that recipe called?")
    return Recipe(name, tuple(each.replace(" / ", " or ") for each in foods), tuple(tags), times[0] if times else None)


def _shortened(text: str) -> str:
    return text if len(text) <= 200 else f"{text[:200]}..."
