"""The conversation so far."""

from __future__ import annotations

from dataclasses import dataclass

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from assistant import Reply
from tui.chat import reply_view
from tui.chat.outbox import Letter
from tui.chat.plain import plain

MAX_TURNS = 120  # on screen; the session keeps them all
MAX_SAID_LINES = 12


@dataclass
class Say(Message):
    """A widget asks for this to be sent as if it had been typed."""

    text: str


class Offer(Static):
    """A line that sends a message when clicked."""

    def __init__(self, label: Content, message: str) -> None:
        super().__init__(label)
        self._message = message

    def on_click(self) -> None:
        self.post_message(Say(self._message))


class Welcome(VerticalGroup):
    EXAMPLES = (
        ("Tell", "Dogs need a daily walk. Rumble is a beagle."),
        ("Ask", "Does Rumble need a daily walk?"),
        ("Add", "Recipe: Garlic shrimp, with shrimp, garlic and butter"),
        ("Wish", "I'd like a seafood recipe with a kick to it."),
        ("Correct", "That's wrong, skrei is seafood."),
    )

    def compose(self) -> ComposeResult:
        yield Static(Content.styled("Tell me things, then ask about them.", "bold"))
        yield Static("Every answer comes with a proof that you can correct.", classes="lead")
        for verb, example in self.EXAMPLES:
            yield Static(Content.assemble((f"{verb:<9}", "dim"), example))
        yield Offer(Content.assemble((f"{'/demo':<9}", "bold $text-primary"), "loads a small kitchen to try"), "/demo")


class Turn(VerticalGroup):
    """A message and, once it has come, its reply. `question` is what to ask for this answer again."""

    @dataclass
    class Picked(Message):
        turn: Turn

    def __init__(self, said: str, reply: Reply | None = None, letter: Letter | None = None) -> None:
        super().__init__()
        self.said, self.reply, self.letter = said, reply, letter
        self.question = said.removeprefix("/trace ")
        self._open_choices = False

    @property
    def has_proof(self) -> bool:
        return bool(self.reply and (self.reply.proof or self.reply.trace))

    def compose(self) -> ComposeResult:
        lines = self.said.split("\n")
        if len(lines) > MAX_SAID_LINES:
            lines[MAX_SAID_LINES - 1 :] = [f"… and {len(lines) - MAX_SAID_LINES + 1} more lines"]
        yield _row(Content.styled(">", "bold $text-primary"), plain("\n".join(lines), "bold"))
        if self.reply is None:
            yield _row(Content(" "), Content.styled("…", "dim"))
            return
        yield _row(reply_view.sign(self.reply), reply_view.body(self.reply))
        for number, choice in enumerate(self.reply.choices, 1):
            label = Content.assemble((f"[{number}]", "bold $text-primary"), " ", plain(choice))
            offer = Offer(label, str(number))
            offer.disabled = not self._open_choices
            yield offer

    def answer(self, reply: Reply, open_choices: bool) -> None:
        self.reply, self._open_choices = reply, open_choices
        self.refresh(recompose=True)

    def close_choices(self) -> None:
        self._open_choices = False
        for offer in self.query(Offer):
            offer.disabled = True

    def on_click(self) -> None:
        if self.reply:
            self.post_message(self.Picked(self))


def _row(sign: Content, text: Content) -> HorizontalGroup:
    return HorizontalGroup(Static(sign, classes="sign"), Static(text, classes="words"))


class Transcript(VerticalScroll, can_focus=False):
    def __init__(self) -> None:
        super().__init__()
        self.turns: list[Turn] = []
        # At least a screen tall, or anchoring would push a short conversation to the bottom.
        self._page = VerticalGroup(id="page")

    def compose(self) -> ComposeResult:
        yield self._page

    def add(self, letter: Letter) -> None:
        self.query(Welcome).remove()
        if self.turns:
            self.turns[-1].close_choices()
        self.turns.append(Turn(letter.text, letter=letter))
        self._page.mount(self.turns[-1])
        if len(self.turns) > MAX_TURNS and self.turns[0].reply:
            self.drop(self.turns[0])
        self.anchor()

    def turn_of(self, letter: Letter) -> Turn:
        return next(turn for turn in self.turns if turn.letter is letter)

    def drop(self, turn: Turn) -> None:
        if turn in self.turns:
            self.turns.remove(turn)
            turn.remove()

    def replace_past(self, history: list[tuple[str, Reply]]) -> None:
        """Messages that are still waiting stay, below."""
        waiting = [turn for turn in self.turns if turn.reply is None]
        self._page.remove_children([child for child in self._page.children if child not in waiting])
        past = [Turn(said, reply) for said, reply in history]
        self.turns = past + waiting
        if past:
            self._page.mount_all(past, before=waiting[0] if waiting else None)
        elif not waiting:
            self._page.mount(Welcome())
        self.anchor()

    def warn(self, why: str) -> None:
        self._page.mount(Static(plain(why, "$text-error"), classes="trouble"))

    def mark(self, picked: Turn | None) -> None:
        for turn in self.turns:
            turn.set_class(turn is picked, "picked")
