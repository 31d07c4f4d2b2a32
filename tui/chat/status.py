"""The title, and the line that says what is going on."""

from itertools import cycle

from textual.content import Content
from textual.widgets import Static

from tui.chat.plain import one_line, plain


class TitleBar(Static):
    def show(self, kb: str, statements: int | None = None) -> None:
        held = "" if statements is None else f" · {statements:,} statement{'s' * (statements != 1)}"
        self.update(Content.assemble(("sayso", "bold $text-primary"), "  ", plain(kb), (held, "dim")))


class Activity(Static):
    def __init__(self) -> None:
        super().__init__()
        self.doing = ""
        self._waiting = 0
        self._frames = cycle("◐◓◑◒")

    def on_mount(self) -> None:
        self.set_interval(0.2, self._spin)

    def show(self, doing: str, waiting: int) -> None:
        self.doing, self._waiting = one_line(doing), waiting
        self.update("", layout=False)
        self._spin()

    def _spin(self) -> None:
        if self.doing:
            queue = f" · {self._waiting} messages waiting" if self._waiting > 1 else ""
            hint = f"{queue} · Esc cancels" if self._waiting else ""
            spinner = Content.styled(next(self._frames), "$text-primary")
            self.update(Content.assemble(spinner, " ", plain(self.doing), (hint, "dim")), layout=False)
