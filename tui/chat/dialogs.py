"""Small modal questions. Each returns its answer, or None."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from tui.chat.plain import NO_CONTROLS, one_line, plain


class AskText(ModalScreen[str | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss(None)", "Cancel"),
        Binding("down", "app.focus_next", show=False),
    ]

    def __init__(self, title: str, note: str, value: str = "", options: list[str] | None = None) -> None:
        super().__init__()
        self._heading, self._note, self._value, self._options = title, note, value, options or []

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog") as box:
            box.border_title = plain(self._heading)
            box.border_subtitle = "Enter accepts · Esc cancels"
            yield Static(plain(self._note), classes="note")
            yield Input(one_line(self._value), restrict=NO_CONTROLS, select_on_focus=False)
            if self._options:
                yield OptionList(*map(plain, self._options))

    def on_mount(self) -> None:
        # The cursor starts at the end of the text, which Input leaves out of sight.
        field = self.query_one(Input)
        self.call_after_refresh(lambda: field.scroll_to(x=field.max_scroll_x, animate=False, force=True))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(event.value.strip() or None)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._options[event.option_index])


def edit_dialog(statement: int, text: str, said: str) -> AskText:
    return AskText(f"Edit #{statement}", f"You said: {one_line(said)}" if said else "Say it another way.", text)


def base_dialog(bases: list[str]) -> AskText:
    return AskText("Switch base", "Type a name, which may be new, or pick one with ↓.", options=bases)
