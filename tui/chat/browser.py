"""The knowledge browser. It holds only the pages that have been scrolled to, so a base's size does not matter."""

import asyncio
from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import DataTable, Footer, Input, Static, Tab, Tabs

from assistant import Entry, Kind, Reply
from tui.chat.dialogs import edit_dialog
from tui.chat.outbox import Letter, Outbox
from tui.chat.plain import NO_CONTROLS, one_line, plain
from tui.chat.status import TitleBar
from tui.guard import explain

PAGE = 200
PAUSE = 0.1  # seconds without a keystroke before searching
_FILTERS = {"all": "Statements", "recipes": "Recipes", "repairs": "Repairs", "history": "With retired"}
_SOURCES = {"user": "you", "builtin": "built in"}


class EntryTable(DataTable[Text]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "screen.filter(-1)", "Filter", show=False),
        Binding("right", "screen.filter(1)", "Filter", key_display="←→"),
        Binding("e,enter", "screen.edit", "Edit"),
        Binding("f,delete", "screen.forget", "Forget"),
        Binding("u", "screen.undo", "Undo"),
        Binding("b", "app.switch_base", "Base"),
        Binding("slash", "screen.search", "Search"),
    ]

    def __init__(self) -> None:
        super().__init__(cursor_type="row")
        self.entries: list[Entry] = []

    @property
    def entry(self) -> Entry | None:
        return self.entries[self.cursor_row] if self.cursor_row < len(self.entries) else None

    def replace(self, entries: list[Entry], row: int) -> None:
        self.clear(columns=True)
        self.entries = []
        for label, width in (
            ("#", 7),
            ("Statement", max(self.screen.size.width - 37, 20)),
            ("Source", 8),
            ("Date", 10),
        ):
            self.add_column(label, width=width)
        self.extend(entries)
        self.move_cursor(row=row)

    def extend(self, entries: list[Entry]) -> None:
        self.entries += entries
        for each in entries:
            source = _SOURCES.get(each.source, each.source) if each.active else "retired"
            cells = (str(each.id), each.text, source, each.said_at[:10])
            style = "" if each.active else "dim italic"
            self.add_row(*(Text(one_line(cell), style, no_wrap=True, overflow="ellipsis") for cell in cells))


class Browser(Screen[None]):
    AUTO_FOCUS = "EntryTable"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,f3,ctrl+g", "back", "Back"),
        Binding("down", "app.focus_next", show=False),
        Binding("f1", "app.help", "Help", show=False),
    ]

    def __init__(self, outbox: Outbox, send: Callable[[Letter], None]) -> None:
        super().__init__()
        self._outbox, self._send = outbox, send
        self.table, self._title_bar = EntryTable(), TitleBar()
        self._search = Input(placeholder="Search: press /", restrict=NO_CONTROLS)
        self._tabs = Tabs(*(Tab(label, id=name) for name, label in _FILTERS.items()))
        self._tabs.can_focus = False
        self._about = Static("Waiting for the work in hand…", classes="about")
        self._more = False

    def compose(self) -> ComposeResult:
        yield from (self._title_bar, self._search, self._tabs, self.table, self._about, Footer(compact=True))

    def on_mount(self) -> None:
        self._title_bar.show(self._outbox.session.kb)
        self.watch(self.table, "scroll_y", self._fetch_ahead, init=False)

    def on_resize(self) -> None:
        self.table.replace(self.table.entries, self.table.cursor_row)

    def on_input_changed(self) -> None:
        self._reload(pause=PAUSE)

    def on_input_submitted(self) -> None:
        self.table.focus()

    def on_tabs_tab_activated(self) -> None:
        self._reload()

    def on_data_table_row_highlighted(self) -> None:
        self._describe()

    def action_back(self) -> None:
        if self._search.has_focus:
            self.table.focus()
        else:
            self.dismiss()

    def action_search(self) -> None:
        self._search.focus()

    def action_filter(self, direction: int) -> None:
        (self._tabs.action_next_tab if direction > 0 else self._tabs.action_previous_tab)()

    def action_edit(self) -> None:
        if entry := self.table.entry:
            dialog = edit_dialog(entry.id, entry.text, entry.said)
            self.app.push_screen(dialog, lambda text: self.change(f"/edit {entry.id} {text}") if text else None)

    def action_forget(self) -> None:
        if entry := self.table.entry:
            self.change(f"/forget {entry.id}")

    def action_undo(self) -> None:
        self.change("/undo")

    def change(self, command: str) -> None:
        """Through the chat, so that the transcript shows every change."""
        self._send(Letter(command, typed=False, on_reply=self._changed))

    def _changed(self, reply: Reply) -> None:
        if not self.is_attached:
            return
        if reply.choices and self.is_active:
            self.dismiss()
        else:
            self._reload(row=self.table.cursor_row, news=reply)

    def _reload(self, row: int = 0, pause: float = 0, news: Reply | None = None) -> None:
        async def reload() -> None:
            await asyncio.sleep(pause)
            if (entries := await self._page(0, row + PAGE)) is not None:
                self.table.replace(entries, row)
                self._describe()
            if news:
                self.notify(news.summary or news.text, severity="error" if news.kind == Kind.ERROR else "information")

        self._more = False
        self.run_worker(reload, exclusive=True)  # type: ignore[arg-type]

    def _fetch_ahead(self) -> None:
        if self._more and self.table.max_scroll_y - self.table.scroll_y < PAGE // 4:
            self._more = False
            self.run_worker(self._extend, exclusive=True)  # type: ignore[arg-type]

    async def _extend(self) -> None:
        self.table.extend(await self._page(len(self.table.entries), PAGE) or [])

    async def _page(self, offset: int, limit: int) -> list[Entry] | None:
        session, text, only = self._outbox.session, self._search.value, self._tabs.active.removeprefix("all")
        try:
            entries, count = await self._outbox.call(
                lambda: (session.statements(text, only, limit, offset), session.count())
            )
        except Exception as error:
            self._about.update(plain(explain(error), "$text-error"))
            return None
        self._title_bar.show(session.kb, count)
        self._more = len(entries) == limit
        return entries

    def _describe(self) -> None:
        if entry := self.table.entry:
            when = entry.said_at[:16].replace("T", " ")
            said = plain(f"\nSaid on {when}: {one_line(entry.said)}", "dim")
            self._about.update(plain(one_line(entry.text)) + said)
        else:
            self._about.update("Nothing matches." if self._search.value else "Nothing here yet.")
