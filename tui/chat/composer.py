"""Where messages are typed, with its menu of completions."""

from dataclasses import dataclass
from os.path import commonprefix

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList, TextArea

from assistant.text import printable
from tui.chat.completion import Completion, completions
from tui.chat.plain import plain

PROMPT = "Tell me something, or ask. / lists the commands."


class Menu(OptionList, can_focus=False):
    def __init__(self) -> None:
        super().__init__(markup=False)
        self.found: list[Completion] = []
        self.display = False

    def offer(self, found: list[Completion]) -> None:
        if found != self.found:
            self.found, self.display = found, bool(found)
            self.set_options(
                Content.assemble(plain(each.label.ljust(18), "bold"), plain(each.note, "dim")) for each in found
            )


class Composer(TextArea):
    @dataclass
    class Submitted(Message):
        text: str

    def __init__(self, menu: Menu) -> None:
        super().__init__(placeholder=PROMPT, highlight_cursor_line=False)
        self.cursor_blink = False
        self.menu = menu
        self.bases: list[str] = []
        self._choices = 0
        self._past: list[str] = []
        self._back = 0  # how far into the past Up has gone
        self._draft = ""
        self._filled: str | None = None

    def remember(self, past: list[str]) -> None:
        self._past, self._back, self._draft = past, 0, ""

    def expect_choice(self, choices: int, one_key: bool = True) -> None:
        self._choices = min(choices, 9) * one_key
        numbers = f"1 {'or' if choices == 2 else 'to'} {choices}" if choices > 1 else "1"
        asked = f"Press {numbers}, or answer in words." if one_key else f"Type {numbers}, then Enter."
        self.placeholder = asked if choices else PROMPT

    def fill(self, text: str) -> None:
        """Text that was not typed opens no menu, so that Up keeps going back."""
        self.text = self._filled = printable(text)
        self.move_cursor(self.document.end)
        self.menu.offer([])

    def give_back(self, text: str) -> None:
        """Selected, so that typing on replaces it. If something is being typed already, Up finds it."""
        if not self.text:
            self.fill(text)
            self.select_all()

    def complete(self, line: str) -> None:
        self.fill(line)
        self._filled = None
        self._offer()

    def on_text_area_changed(self) -> None:
        if self.text != self._filled:
            self._filled = None
            self._offer()

    def on_paste(self, event: events.Paste) -> None:
        event.text = printable(event.text)

    def on_key(self, event: events.Key) -> None:
        if self._handle(event.key):
            event.stop()
            event.prevent_default()

    def _handle(self, key: str) -> bool:
        if key in ("shift+enter", "alt+enter", "ctrl+j"):
            self.insert("\n")
        elif key in ("enter", "tab") and self.menu.found and self.menu.highlighted is not None:
            self.complete(self.menu.found[self.menu.highlighted].line)
        elif key == "enter":
            self._submit(self.text.strip())
        elif key == "tab" and (found := completions(self.text, self.bases)):
            shared = commonprefix([each.line for each in found])
            self.complete(shared if len(shared) > len(self.text) else found[0].line)
        elif key == "escape" and self.menu.found:
            self.menu.offer([])
        elif key in ("up", "down") and self.menu.found:
            (self.menu.action_cursor_up if key == "up" else self.menu.action_cursor_down)()
        elif key == "up" and self.navigator.is_first_wrapped_line(self.cursor_location):
            self._recall(self._back + 1)
        elif key == "down" and self._back and self.navigator.is_last_wrapped_line(self.cursor_location):
            self._recall(self._back - 1)
        elif not self.text and key in map(str, range(1, self._choices + 1)):
            self._submit(key)
        else:
            return False
        return True

    def _offer(self) -> None:
        found = completions(self.text, self.bases)
        self.menu.offer([] if [each.line for each in found] == [self.text] else found)

    def _submit(self, text: str) -> None:
        if text:
            self.remember(self._past if self._past[-1:] == [text] else [*self._past, text])
            self.expect_choice(0)
            self.fill("")
            self.post_message(self.Submitted(text))

    def _recall(self, back: int) -> None:
        if back <= len(self._past):
            self._draft = self._draft if self._back else self.text
            self._back = back
            self.fill(self._past[-back] if back else self._draft)
