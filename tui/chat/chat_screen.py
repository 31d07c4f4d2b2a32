"""The main screen: it passes messages between the input, the outbox, the transcript and the proof."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.screen import Screen
from textual.widgets import Footer, OptionList

from assistant import Kind, Reply
from tui.chat.composer import Composer, Menu
from tui.chat.outbox import Counted, Failed, Letter, Opened, Outbox, Replied, Working
from tui.chat.proof_pane import ProofPane
from tui.chat.status import Activity, TitleBar
from tui.chat.transcript import Say, Transcript, Turn

_ON_A_STEP = ("/reject", "/confirm", "/edit")
_FOR_GOOD = ("/erase", "/export")  # their choices cannot be undone, so a stray digit must not take one


class ChatScreen(Screen[None]):
    AUTO_FOCUS = "Composer"
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (110, "wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f1", "app.help", "Help"),
        Binding("f2,ctrl+o", "proof", "Proof"),
        Binding("f3,ctrl+g", "app.browse", "Knowledge"),
        Binding("ctrl+y", "copy", "Copy", show=False, priority=True),
        Binding("escape", "escape", "Cancel", show=False),
        Binding("ctrl+up", "pick(-1)", "Earlier answer", show=False),
        Binding("ctrl+down", "pick(1)", "Later answer", show=False),
        Binding("pageup", "page(-1)", "Scroll up", show=False, priority=True),
        Binding("pagedown", "page(1)", "Scroll down", show=False, priority=True),
    ]

    def __init__(self, outbox: Outbox) -> None:
        super().__init__()
        self.outbox = outbox
        self.transcript, self.pane, self.composer = Transcript(), ProofPane(), Composer(Menu())
        self._title_bar, self._activity = TitleBar(), Activity()
        self._picked: Turn | None = None
        self._last_answer: Turn | None = None

    def compose(self) -> ComposeResult:
        yield self._title_bar
        yield Container(self.transcript, self.pane, id="body")
        yield from (self.composer.menu, self._activity, self.composer, Footer(compact=True))

    def on_mount(self) -> None:
        self._title_bar.show(self.outbox.session.kb)
        self.outbox.start(self)

    def send(self, letter: Letter) -> None:
        self.composer.expect_choice(0)
        self.transcript.add(letter)
        self.outbox.post(letter)
        self._show_activity(self._activity.doing)

    async def on_composer_submitted(self, event: Composer.Submitted) -> None:
        if action := {"/help": "help", "/quit": "quit"}.get(event.text.lower()):
            await self.app.run_action(action)
        else:
            self.send(Letter(event.text))

    def on_say(self, event: Say) -> None:
        self.send(Letter(event.text, typed=False))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_list is self.composer.menu:
            self.composer.complete(self.composer.menu.found[event.option_index].line)

    def on_proof_pane_send(self, event: ProofPane.Send) -> None:
        if event.on_last_answer and self.outbox.busy:
            self.notify("Wait for the reply first: it may change this proof.")
        else:
            self.send(Letter(event.text, typed=False))

    def on_proof_pane_correct(self) -> None:
        self.composer.fill("That's wrong, ")
        self.composer.focus()

    def on_turn_picked(self, event: Turn.Picked) -> None:
        self._pick(event.turn)

    def on_working(self, event: Working) -> None:
        self._show_activity(event.doing)

    def on_counted(self, event: Counted) -> None:
        self._title_bar.show(event.kb, event.statements)
        self.composer.bases = event.bases

    def on_failed(self, event: Failed) -> None:
        self.transcript.warn(event.why)

    def on_opened(self, event: Opened) -> None:
        unrecorded = next((turn.reply for turn in reversed(self.transcript.turns) if turn.reply), None)
        if unrecorded:
            self.notify(unrecorded.summary or unrecorded.text)
        self.transcript.replace_past(event.history)
        self.composer.remember([turn.said for turn in self.transcript.turns])
        self._last_answer = None
        self._pick(next((turn for turn in self.transcript.turns[-1:] if turn.has_proof), None))

    def on_replied(self, event: Replied) -> None:
        letter, reply, turn = event.letter, event.reply, self.transcript.turn_of(event.letter)
        is_last = turn is self.transcript.turns[-1]
        turn.answer(reply, open_choices=is_last)
        if reply.kind == Kind.ANSWER or reply.before is not None:
            self._follow(turn, letter, reply)
        elif turn.has_proof:
            self._pick(turn)
        elif not self.pane.has_focus_within:
            self.remove_class("proving")
        if reply.choices and is_last:
            self.composer.expect_choice(len(reply.choices), one_key=letter.command not in _FOR_GOOD)
            self.composer.focus()
        if reply.kind == Kind.ERROR and letter.typed:
            self.composer.give_back(letter.text)
        if letter.on_reply:
            letter.on_reply(reply)

    def _follow(self, turn: Turn, letter: Letter, reply: Reply) -> None:
        """`turn` is the new last answer. One that a step's repair brought takes the place of the old."""
        earlier, self._last_answer = self._last_answer, turn
        if earlier and (reply.kind == Kind.REPAIRED or letter.command == "/why"):
            turn.question = earlier.question
            if reply.before is not None and letter.command in _ON_A_STEP and not letter.typed:
                turn.said = earlier.question
                self.transcript.drop(earlier)
        self._pick(turn)

    def _pick(self, turn: Turn | None) -> None:
        self._picked = turn
        self.transcript.mark(turn if turn and turn.has_proof else None)
        self.pane.show(turn.reply if turn else None, turn.question if turn else "", turn is self._last_answer)
        self.set_class(bool(turn and turn.has_proof), "proving")
        if not self.has_class("proving"):
            self.composer.focus()

    def _show_activity(self, doing: str) -> None:
        self._activity.show(doing, sum(turn.reply is None for turn in self.transcript.turns))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return not (action == "page" and self.pane.has_focus_within)

    def action_escape(self) -> None:
        withdrawn = self.outbox.cancel()
        for letter in withdrawn:
            self.transcript.drop(self.transcript.turn_of(letter))
        if typed := [letter.text for letter in withdrawn if letter.typed]:
            self.composer.give_back("\n".join(typed))
        self._show_activity(self._activity.doing)
        self.composer.expect_choice(0)
        self.composer.focus()

    def action_proof(self) -> None:
        if self.pane.has_focus_within:
            self.remove_class("proving")
            self.composer.focus()
        elif self._picked and self._picked.has_proof:
            self.add_class("proving")
            self.pane.steps.focus()
        elif self.action_pick(-1):
            self.pane.steps.focus()
        else:
            self.notify("There is no proof yet. Ask a question first.")

    def action_pick(self, direction: int) -> bool:
        turns = self.transcript.turns[::direction]
        beyond = turns[turns.index(self._picked) + 1 :] if self._picked in turns else turns
        if found := next((turn for turn in beyond if turn.has_proof), None):
            self._pick(found)
            self.transcript.release_anchor()
            self.call_after_refresh(found.scroll_visible, animate=False)
        return found is not None

    def action_page(self, direction: int) -> None:
        (self.transcript.scroll_page_up if direction < 0 else self.transcript.scroll_page_down)(animate=False)

    def action_copy(self) -> None:
        turns = [self._picked] if self._picked and self.has_class("proving") else self.transcript.turns
        if reply := next((turn.reply for turn in reversed(turns) if turn.reply), None):
            self.app.copy_to_clipboard(reply.text)
            self.notify("Copied the reply.")
