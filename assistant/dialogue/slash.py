"""The slash commands. Each does its slow reading first, and returns what is to be done inside the transaction."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path

from assistant.commands import COMMANDS
from assistant.dialogue import consequences, drawing, forgetting, listings, transfer
from assistant.dialogue.asserting import read_formula
from assistant.dialogue.context import Choice, Context
from assistant.dialogue.learning import parts_of
from assistant.dialogue.meaning import Meaning
from assistant.dialogue.questions import Questions
from assistant.dialogue.references import References
from assistant.dialogue.repairing import Repairer
from assistant.dialogue.turn import Turn
from assistant.errors import SaysoError, UnclearError
from assistant.knowledge.dishes import ALL_RECIPES
from assistant.knowledge.reasoner import Reasoner
from assistant.knowledge.scoring import Scorer
from assistant.knowledge.statements import Statement
from assistant.language.frames import Intent
from assistant.language.models import Models
from assistant.language.words import counted
from assistant.replies import Kind, Reply, reply

Action = Callable[[], Reply]


class Commands:
    def __init__(
        self, reasoner: Reasoner, context: Context, scorer: Scorer, models: Models, report: Callable[[str], None]
    ):
        self.reasoner, self.base, self.context = reasoner, reasoner.base, context
        self.scorer, self.models, self.report = scorer, models, report
        self.is_private = False  # keep this message out of the chat history
        self._has_erased = False

    def prepare(self, message: str) -> Action:
        name, *rest = message.split(maxsplit=1)
        argument = rest[0] if rest else ""
        command = next((each for each in COMMANDS if each.name == name.lower()), None)
        if command is None:
            raise SaysoError(f"There is no command {name[:40]}. /help lists them.")
        if not argument and command.argument and not command.argument.startswith("["):
            raise SaysoError(f"Usage: {command.name} {command.argument} ({command.does}).")
        repairer, questions = Repairer(self.reasoner, self.context), Questions(self.reasoner, self.context)
        slow = {
            "/import": self._import,
            "/demo": self._demo,
            "/trace": self._trace,
            "/edit": self._edit,
            "/doctor": self._doctor,
        }
        quick: dict[str, Action] = {
            "/export": lambda: self._write(argument, partial(transfer.export, self.base)),
            "/assert": lambda: self._assert(argument),
            "/why": questions.why,
            "/whynot": lambda: questions.why_not(self._references(), argument),
            "/draw": lambda: self._draw(argument),
            "/reject": lambda: repairer.reject(repairer.step(argument)),
            "/confirm": lambda: repairer.confirm(repairer.step(argument)),
            "/list": lambda: listings.statements(self.base, argument),
            "/repairs": lambda: listings.statements(self.base, argument, source="repair"),
            "/history": lambda: listings.history(self.base, argument),
            "/forget": lambda: forgetting.forget(self.reasoner, [self._stored(argument)]),
            "/erase": lambda: self._offer_erase(argument),
            "/undo": lambda: forgetting.undo(self.reasoner, self.context),
            "/help": listings.help_text,
        }
        return slow[command.name](argument) if command.name in slow else quick[command.name]

    def after_commit(self) -> None:
        if self._has_erased:
            self._has_erased = False
            self.base.store.database.compact()

    def _references(self) -> References:
        return References(self.base, self.context, {})

    def _stored(self, id_: str) -> Statement:
        digits = id_.removeprefix("#")
        record = (
            self.base.store.statements.get(int(digits))
            if digits.isascii() and digits.isdigit() and len(digits) < 16
            else None
        )
        if record is None or not record.active:
            raise SaysoError(f"No stored statement has the id {id_[:40]}. /list shows the ids.")
        return self.base.from_record(record)

    def _import(self, path: str) -> Action:
        return transfer.Import(self.reasoner, self.scorer, self.models, self.report, _path(path)).run

    def _demo(self, _: str) -> Action:
        return self._import(str(files("prompts").joinpath("demo")))

    def _assert(self, text: str) -> Reply:
        turn, formula = Turn(self.reasoner, self.context), read_formula(self._references(), text)
        for part in parts_of(formula):
            turn.learner.tell(Statement(part, said=text))
        return turn.finish()

    def _edit(self, argument: str) -> Action:
        id_, _, text = argument.partition(" ")
        readings = self.models.converter.invoke(text)

        def run() -> Reply:
            old, turn = self._stored(id_), Turn(self.reasoner, self.context)
            self.base.retire([old])
            turn.is_correcting, self.context.told = True, ()
            result = turn.take(readings)
            if turn.unread or not (turn.learner.stored or turn.learner.known or turn.learner.recipes):
                raise SaysoError(" ".join([*turn.unread, f'I kept "{old.text}".']))
            return result.after([f"Replaced: {old.text}."])

        return run

    def _trace(self, text: str) -> Action:
        is_notation = text.endswith(")") and "(" in text and " (" not in text.partition("(")[0] + "("
        readings = (
            [] if is_notation else self.models.converter.invoke(text if text.endswith(("?", ".")) else f"{text}?")
        )

        readings = [self.models.converter.as_question(each) for each in readings]

        def run() -> Reply:
            nodes = [
                node
                for each in readings
                for act in each.acts
                if act.intent in (Intent.ASK, Intent.TELL)
                for node in act.nodes
            ]
            if not (nodes or is_notation):
                raise UnclearError("I did not understand that as a yes/no question. Could you put it more simply?")
            references = self._references()
            meaning = None if is_notation else Meaning(references, nodes[0], asking=True)
            result, updates = consequences.trace(
                self.reasoner, meaning.existential if meaning else read_formula(references, text)
            )
            self.context.trace = tuple(updates)
            return result

        return run

    def _draw(self, path: str) -> Reply:
        answered = self.context.answered
        graph = drawing.of_trace(self.context.trace) or drawing.of_proof(answered.reply.proof if answered else ())
        if not graph:
            return reply(Kind.OTHER, "There is no proof to draw yet.")
        if not path:
            return reply(Kind.OTHER, drawing.as_tree(graph))
        text = drawing.as_file(graph, _path(path).suffix)
        return self._write(path, lambda target: transfer.write_lines(target, [text], "the drawing"))

    def _write(self, path: str, write: Callable[[Path], Reply]) -> Reply:
        target = _path(path)
        if not target.exists():
            return write(target)
        return self._ask(f"{target} exists already. Overwrite it?", "overwrite it", partial(write, target))

    def _offer_erase(self, text: str) -> Reply:
        def erase() -> Reply:
            self.is_private = self._has_erased = True
            vars(self.context).update(vars(Context()))
            return forgetting.erase(self.base, text)

        self.is_private = True
        count = len(forgetting.erasable(self.base, text))
        return self._ask(
            f'Erase {counted(count, "statement")}, and every chat line, that mention "{text}"? This cannot be undone.',
            "erase for good",
            erase,
        )

    def _ask(self, question: str, label: str, action: Action) -> Reply:
        self.context.choices = (
            Choice(label, action, ("yes",)),
            Choice("cancel", lambda: reply(Kind.OTHER, "Left as it was."), ("no",)),
        )
        return reply(Kind.CLARIFY, question, choices=(label, "cancel"))

    def _doctor(self, _: str) -> Action:
        self.models.load()
        if not self.base.store.database.is_sound():
            raise SaysoError(
                f"{self.base.store.database.path} is damaged. Restore it from a backup; I have not changed it."
            )

        def run() -> Reply:
            self.base.store.vectors.discard()
            self.scorer.index([card.summary for card in self.base.filed_under(ALL_RECIPES)])
            count = self.base.store.statements.count()
            return reply(
                Kind.OTHER, f"Models: ready.\nStore: sound, with {counted(count, 'statement')}.\nIndex: rebuilt."
            )

        return run


def _path(text: str) -> Path:
    """Terminals put quotation marks round a dropped file's name."""
    is_quoted = len(text) > 2 and text[0] == text[-1] and text[0] in "'\""
    try:
        return Path(text[1:-1] if is_quoted else text).expanduser()
    except RuntimeError as error:
        raise SaysoError(f"I cannot find the home folder in {text}.") from error
