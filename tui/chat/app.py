"""The application: its screens, its palette, and what is the same on every screen."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.worker import WorkerFailed

from assistant.text import printable
from tui.chat.chat_screen import ChatScreen
from tui.chat.dialogs import AskText, base_dialog
from tui.chat.help import Help
from tui.chat.outbox import Letter, Outbox
from tui.chat.saving import save_transcript
from tui.chat.themes import DARK, LIGHT, save_theme, saved_theme
from tui.guard import explain

if TYPE_CHECKING:
    from tui.chat import OpenSession

MAX_TOAST = 400  # characters


class SaysoApp(App[None]):
    TITLE = "sayso"
    CSS_PATH = "sayso.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+q", "quit", "Quit", priority=True),
        Binding("ctrl+s", "save", "Save the transcript", show=False),
        Binding("ctrl+t", "toggle_dark", "Light or dark", show=False),
    ]

    def __init__(self, open_session: OpenSession) -> None:
        self.outbox = Outbox(open_session)
        super().__init__()
        self.failure: BaseException | None = None
        self._home = self.outbox.session.settings.home
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        saved = saved_theme(self._home)
        self.theme = self._kept_theme = saved if saved in self.available_themes else DARK.name

    def get_default_screen(self) -> ChatScreen:
        self.chat = ChatScreen(self.outbox)
        return self.chat

    def on_mount(self) -> None:
        self.theme_changed_signal.subscribe(self, lambda _: self._keep_theme())

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        yield SystemCommand("Knowledge", "Search, edit and forget what is stored", self.action_browse)
        yield SystemCommand("Switch base", "Use another knowledge base, or a new one", self.action_switch_base)
        yield SystemCommand("Undo", "Take back the last change", lambda: self._command("/undo"))
        yield SystemCommand("Demo", "Load a small kitchen to try things on", lambda: self._command("/demo"))
        yield SystemCommand("Copy reply", "Put the reply and its proof on the clipboard", self.chat.action_copy)
        yield SystemCommand("Save transcript", "Write the conversation as Markdown", self.action_save)
        yield SystemCommand("Light or dark", "Switch between the two themes", self.action_toggle_dark)
        yield SystemCommand("Help", "Keys, signs and commands", self.action_help)
        yield from (each for each in super().get_system_commands(screen) if each.title in ("Theme", "Quit"))

    def notify(self, message: str, **options: Any) -> None:
        """Toasts quote the user, so none of them is markup."""
        message = message if len(message) <= MAX_TOAST else message[:MAX_TOAST] + "…"
        options["markup"] = False
        super().notify(printable(message), **options)

    def action_help(self) -> None:
        if not isinstance(self.screen, Help):
            self.push_screen(Help())

    def action_browse(self) -> None:
        from tui.chat.browser import Browser  # its table is slow to import

        if not any(isinstance(screen, Browser) for screen in self.screen_stack):
            self.push_screen(Browser(self.outbox, self.chat.send))

    def action_switch_base(self) -> None:
        self.push_screen(
            base_dialog(self.chat.composer.bases), lambda name: self._command(f"/use {name}") if name else None
        )

    def action_toggle_dark(self) -> None:
        self.theme = LIGHT.name if self.current_theme.dark else DARK.name

    def action_save(self) -> None:
        name = f"sayso-{self.outbox.session.kb}-{datetime.now():%Y-%m-%d-%H%M}.md"
        self.push_screen(AskText("Save the transcript", "As Markdown, to a new file:", name), self._save)

    def action_help_quit(self) -> None:
        """Ctrl+C with nothing selected: stop the work, else clear the input, else leave."""
        if self.outbox.busy:
            self.chat.action_escape()
        elif self.chat.composer.text:
            self.chat.composer.fill("")
        else:
            self.exit()

    def _command(self, text: str) -> None:
        from tui.chat.browser import Browser

        if isinstance(self.screen, Browser):
            self.screen.change(text)
        else:
            self.chat.send(Letter(text, typed=False))

    def _save(self, name: str | None) -> None:
        async def save(path: Path) -> None:
            try:
                await self.outbox.call(lambda: save_transcript(self.outbox.session, path))
            except Exception as error:
                self.notify(explain(error), severity="error")
            else:
                self.notify(f"Saved {path}")

        if name:
            self.run_worker(save(Path(name)))

    def _keep_theme(self) -> None:
        if self.theme != self._kept_theme:
            self._kept_theme = self.theme
            save_theme(self._home, self.theme)

    def _handle_exception(self, error: Exception) -> None:
        self.failure = self.failure or (error.error if isinstance(error, WorkerFailed) else error)
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        """Textual's crash report prints local variables, which hold the user's facts."""
        self._exit_renderables.clear()
