"""A collapsible tree whose rows wrap. Textual's own Tree cuts long lines off, and steps are sentences."""

from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList

from tui.chat.proof_rows import Row

MIN_TEXT = 24  # cells that are kept for the sentence, however deep its step lies


class ProofTree(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "fold", "Fold", show=False),
        Binding("left", "fold(True)", "Fold", show=False),
        Binding("right", "fold(False)", "Unfold", show=False),
    ]

    def __init__(self) -> None:
        super().__init__(markup=False)
        self.as_logic = False
        self._rows: list[Row] = []
        self._folded: set[int] = set()
        self._shown: list[int] = []
        self._drawn_width = 0

    @property
    def row(self) -> Row | None:
        return None if self.highlighted is None else self._rows[self._shown[self.highlighted]]

    def load(self, rows: list[Row]) -> None:
        self.clear_options()
        self._rows, self._folded = rows, set()
        self.redraw()

    def redraw(self) -> None:
        highlighted, self._drawn_width = self.highlighted, self.size.width
        self._shown = self._unfolded()
        self.set_options(self._draw(index) for index in self._shown)
        self.highlighted = (highlighted or 0) if self._shown else None

    def on_resize(self) -> None:
        if self.size.width != self._drawn_width:
            self.redraw()

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        clicked = event.style.meta.get("option")
        if clicked is not None:
            self.highlighted = clicked
            if event.chain == 2:
                self.action_fold()

    def action_fold(self, fold: bool | None = None) -> None:
        if self.highlighted is None or not (self.row and self.row.has_children):
            return
        index = self._shown[self.highlighted]
        if fold is None or fold != (index in self._folded):
            self._folded ^= {index}
            self.redraw()

    def _unfolded(self) -> list[int]:
        shown: list[int] = []
        for index, row in enumerate(self._rows):
            if not (shown and shown[-1] in self._folded and len(row.lasts) > len(self._rows[shown[-1]].lasts)):
                shown.append(index)
        return shown

    def _draw(self, index: int) -> Content:
        row, folded = self._rows[index], index in self._folded
        width = (self._drawn_width or 80) - 2  # the scrollbar and a gap
        lasts = row.lasts[-max((width - MIN_TEXT - 8) // 2, 1) :]
        trunk = "".join("  " if last else "│ " for last in lasts)
        branch = trunk[:-2] + ("└─" if lasts[-1] else "├─") if lasts else ""
        arrow = ("▸ " if folded else "▾ ") if row.has_children else ("─ " if lasts else "  ")
        first = Content.assemble((branch + arrow, "dim"), row.lead)
        rest = Content.styled((trunk + "│" * (row.has_children and not folded)).ljust(first.cell_length), "dim")
        lines = (row.logic if self.as_logic else row.english).wrap(max(width - first.cell_length, 8))
        return Content("\n").join((rest if number else first) + line for number, line in enumerate(lines))
