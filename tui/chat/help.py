"""The keys, the signs and the commands, on one scrolling page."""

from collections.abc import Iterable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from tui.chat.completion import CHAT_COMMANDS
from tui.chat.plain import plain

KEYS = {
    "Chat": (
        ("Enter", "send; Ctrl+J starts a new line"),
        ("Up, Down", "recall earlier messages"),
        ("Tab", "complete, or go to the proof"),
        ("Esc", "cancel the message in hand and those waiting"),
        ("F2, Ctrl+O", "go to the proof, and back"),
        ("F3, Ctrl+G", "browse what is stored"),
        ("Ctrl+Up, Ctrl+Down", "show an earlier or later proof"),
        ("PageUp, PageDown", "scroll"),
        ("Ctrl+Y", "copy the reply"),
        ("Ctrl+S", "save the transcript as Markdown"),
        ("Ctrl+T", "light or dark"),
        ("Ctrl+P", "the command palette"),
        ("Ctrl+Q", "quit"),
    ),
    "Proof": (
        ("r, c, e", "reject, confirm or edit the selected step"),
        ("Enter, Left, Right", "fold and unfold"),
        ("l", "English or logic"),
        ("w, t", "other proofs; the trace by time step"),
        ("a", "ask an earlier question again"),
    ),
    "Knowledge": (
        ("/, Left, Right", "search; change the filter"),
        ("e, f, u", "edit, forget, undo"),
        ("b", "switch base"),
    ),
}
SIGNS = (
    ("●", "you said it"),
    ("✎", "your repair"),
    ("■", "built in"),
    ("≈", "the model's guess"),
    ("∴", "follows from the steps under it"),
)


class Help(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,f1,q", "dismiss", "Close")]

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as page:
            page.border_title, page.border_subtitle = "Help", "↓ scrolls · Esc closes"
            for title, keys in KEYS.items():
                yield from _section(f"{title} keys", keys)
            yield from _section("Signs in a proof", SIGNS)
            yield from _section("Commands", ((f"{each.name} {each.argument}", each.does) for each in CHAT_COMMANDS))


def _section(title: str, rows: Iterable[tuple[str, str]]) -> ComposeResult:
    yield Static(title, classes="heading")
    for term, meaning in rows:
        yield HorizontalGroup(Static(plain(term), classes="term"), Static(plain(meaning), classes="words"))
