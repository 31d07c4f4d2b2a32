"""The proof of the selected answer, and what can be done to its steps."""

from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from assistant import Kind, Reply, Step
from tui.chat.dialogs import edit_dialog
from tui.chat.plain import one_line, plain
from tui.chat.proof_rows import rows_of
from tui.chat.proof_tree import ProofTree

_ABOUT = {
    "model": "The model's guess: c makes it certain, r rejects it.",
    "builtin": "Built-in knowledge: r rejects it.",
    "derived": "Follows from the steps under it.",
}


class ProofPane(Vertical):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "judge('reject')", "Reject"),
        Binding("c", "judge('confirm')", "Confirm"),
        Binding("e", "edit", "Edit"),
        Binding("a", "again", "Ask again"),
        Binding("l", "logic", "Logic"),
        Binding("w", "why", "Others"),
        Binding("t", "trace", "Trace"),
        Binding("escape", "screen.escape", "Back"),
        # The screen's own keys again, to keep them out of a footer that is full.
        Binding("f1", "app.help", show=False),
        Binding("f2,ctrl+o", "screen.proof", show=False),
        Binding("f3,ctrl+g", "app.browse", show=False),
    ]

    @dataclass
    class Send(Message):
        text: str
        on_last_answer: bool = False

    class Correct(Message):
        """A step that is not stored cannot be replaced, only contradicted."""

    def __init__(self) -> None:
        super().__init__()
        self.steps = ProofTree()
        self._empty, self._about = Static(classes="empty"), Static(classes="about")
        self._reply: Reply | None = None
        self._question = ""
        self._live = False

    def compose(self) -> ComposeResult:
        yield self._empty
        yield self.steps
        yield self._about

    def on_mount(self) -> None:
        self.show(None)

    def show(self, reply: Reply | None, question: str = "", live: bool = False) -> None:
        """Only the last answer is `live`: the session counts steps in that one."""
        self._reply, self._question, self._live = reply, question, live
        rows = rows_of(reply) if reply else []
        self.set_class(not rows, "blank")
        self._empty.update("This reply has no proof." if reply else "Ask something, and its proof appears here.")
        self.steps.load(rows)
        title = "Trace" if reply and reply.trace else "Proof"
        subject = reply.answers[0].name if reply and reply.answers else question
        self.border_title = plain(f"{title} · {one_line(subject)}" if rows else title)
        self.border_subtitle = "earlier answer" if rows and self._is_earlier else ""
        self.refresh_bindings()

    def on_option_list_option_highlighted(self) -> None:
        self._about.update(self._describe(self._step))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        row = self.steps.row
        if action == "judge":
            possible = bool(row and row.step and row.number and (parameters == ("reject",) or row.step.score < 1))
            return self._live and (possible or None)
        if action == "edit":
            return bool(self._step) or None
        if action in ("again", "trace") and self._question.startswith("/"):
            return False
        if action == "trace":
            return bool(self._reply and self._reply.verdict and not self._reply.trace)
        return {"again": self._is_earlier, "why": self._live}.get(action, True)

    def action_judge(self, verb: str) -> None:
        if row := self.steps.row:
            self.post_message(self.Send(f"/{verb} {row.number}", on_last_answer=True))

    def action_edit(self) -> None:
        step = self._step
        if step is None or step.statement is None:
            self.post_message(self.Correct())
            return

        def replace(text: str | None) -> None:
            if text:
                self.post_message(self.Send(f"/edit {step.statement} {text}"))

        self.app.push_screen(edit_dialog(step.statement, step.text, step.said or ""), replace)

    def action_logic(self) -> None:
        self.steps.as_logic = not self.steps.as_logic
        self.steps.redraw()

    def action_why(self) -> None:
        self.post_message(self.Send("/why", on_last_answer=True))

    def action_trace(self) -> None:
        self.post_message(self.Send(f"/trace {self._question}"))

    def action_again(self) -> None:
        self.post_message(self.Send(self._question))

    @property
    def _is_earlier(self) -> bool:
        """A conflict has steps too, but it is no answer that could be asked for again."""
        return not self._live and bool(self._reply and self._reply.kind == Kind.ANSWER)

    @property
    def _step(self) -> Step | None:
        return row.step if (row := self.steps.row) else None

    def _describe(self, step: Step | None) -> Content:
        if step and step.said:
            return plain(f"You said: {one_line(step.said)}" + (f"  (#{step.statement})" if step.statement else ""))
        if self._is_earlier:
            return Content("An earlier answer: ask it again to reject or confirm its steps.")
        row = self.steps.row
        return Content(_ABOUT.get(step.source, "") if step and row and row.number and self._live else "")
