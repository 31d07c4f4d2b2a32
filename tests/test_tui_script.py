"""A scripted Session for the tests of the terminal fronts, and the replies that it gives."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from textual.pilot import Pilot
from textual.widget import Widget

from assistant import Answer, Entry, Kind, Mark, Reply, Session, Step, TraceStep
from assistant.replies import reply
from tui.chat.app import SaysoApp

QUESTION = "Does Rumble need a daily walk?"
WISH = "I'd like a seafood recipe with a kick to it."
PROOF = (
    Step("Rumble is a beagle", "user", "Rumble is a beagle.", clause="beagle(Rumble)", statement=2),
    Step("a beagle is a dog", "model", score=0.94, clause="beagle(?x) -> dog(?x)", link=("beagle", "dog")),
    Step("Rumble is a dog", "derived", score=0.94, rests_on=(1, 2), clause="dog(Rumble)"),
    Step("every dog needs a daily walk", "user", "Dogs need a daily walk.", statement=1),
    Step("Rumble needs a daily walk", "derived", score=0.94, rests_on=(3, 4)),
)
TRACE = (
    TraceStep(0, "beagle", ("Rumble",), (1, 1), "Input"),
    TraceStep(1, "dog", ("Rumble",), (0.94, 1), "DI", ("beagle",)),
)
YES = reply(Kind.ANSWER, "Yes (0.94): Rumble needs a daily walk.", verdict="yes", score=0.94, proof=PROOF)
SEAFOOD = Mark("seafood", True, 1, "catfish")
SCRIPT = {
    QUESTION: YES,
    WISH: reply(
        Kind.ANSWER,
        "Try Cajun catfish stew.",
        answers=(Answer("Cajun catfish stew", 0.91, (SEAFOOD, Mark("a kick", True, 0.91, "cayenne"))),),
        near_misses=(Answer("Garlic shrimp", 0.21, (SEAFOOD, Mark("a kick", False, 0.2, "nothing with a kick"))),),
        proof=(Step("Cajun catfish stew has cayenne", "user", "Recipe: Cajun catfish stew", statement=3),),
    ),
    "/reject 2": reply(
        Kind.REPAIRED, "Noted.\nBefore: Yes (0.94)\nNow: I don't know.", verdict="unknown", before="Yes (0.94)"
    ),
    "/confirm 2": reply(Kind.REPAIRED, "Noted.", verdict="yes", score=1, proof=PROOF, before="Yes (0.94)"),
    "/why": reply(Kind.ANSWER, YES.summary, verdict="yes", score=0.94, proof=PROOF, other_proofs=(PROOF[:3],)),
    f"/trace {QUESTION}": reply(Kind.ANSWER, "Yes.", verdict="yes", trace=TRACE),
    "Rumble is a cat.": reply(Kind.CONFLICT, "Which holds?", choices=("Rumble is a cat", "Rumble is a beagle")),
    "/erase Rumble": reply(Kind.CLARIFY, "Erase 1 statement for good?", choices=("Erase", "Keep")),
    "gibberish": reply(Kind.ERROR, "I did not understand that."),
}


class ScriptedSession(Session):
    """`working` and `loaded` are gates: clear one to hold the session there."""

    def __init__(self, home: Path) -> None:
        super().__init__(home=home, kb="default")
        self.script: dict[str, Reply | Exception] = dict(SCRIPT)
        self.past: dict[str, list[tuple[str, Reply]]] = {"default": []}
        self.entries: list[Entry] = []
        self.sent: list[str] = []
        self.threads: set[threading.Thread] = set()
        self.cancellable, self.closed = True, False
        self.load_error: Exception | None = None
        self.working, self.loaded = threading.Event(), threading.Event()
        self.working.set()
        self.loaded.set()

    def open(self, progress: Callable[[str], None]) -> Session:
        self._progress = progress
        return self

    def load(self) -> None:
        self._hold(self.loaded, "Downloading 40%")
        if self.load_error:
            raise self.load_error

    def history(self, limit: int = 50) -> list[tuple[str, Reply]]:
        self.threads.add(threading.current_thread())
        return self.past.setdefault(self.kb, [])[-limit:]

    def statements(self, text: str = "", only: str = "", limit: int = 200, offset: int = 0) -> list[Entry]:
        self.threads.add(threading.current_thread())
        found = [each for each in self.entries if text in each.text and (only != "repairs" or each.source == "repair")]
        return found[offset : offset + limit]

    def count(self) -> int:
        return len(self.entries)

    def bases(self) -> list[str]:
        return sorted(self.past)

    def close(self) -> None:
        self.closed = True

    def _hold(self, gate: threading.Event, progress: str) -> None:
        while not gate.wait(0.01):
            if self.cancellable:
                self._report(progress)

    def _respond(self, message: str) -> Reply:
        self.threads.add(threading.current_thread())
        self.sent.append(message)
        self._hold(self.working, "Reading")
        if message.startswith("/use "):
            self.kb = message.removeprefix("/use ")
            return reply(Kind.OTHER, f"Using {self.kb}.")
        if self.sent[-2:] == ["/erase Rumble", "1"]:
            self.past[self.kb] = []
            return reply(Kind.FORGOT, "Erased.")
        answer = self.script.get(message) or reply(Kind.LEARNED, f"Stored: {message}")
        if isinstance(answer, Exception):
            raise answer
        self.past.setdefault(self.kb, []).append((message, answer))
        return answer


class Chat:
    """What a person at the keyboard can do and see."""

    def __init__(self, app: SaysoApp, pilot: Pilot[None]) -> None:
        self.app, self.pilot, self.composer = app, pilot, app.chat.composer

    async def enter(self, text: str) -> None:
        self.composer.insert(text)
        await self.pilot.press("enter")

    async def say(self, text: str) -> None:
        await self.enter(text)
        await self.settle()

    async def press(self, *keys: str) -> None:
        await self.pilot.press(*keys)
        await self.settle()

    async def settle(self) -> None:
        await self.pilot.pause()
        await self.until(lambda: all(worker.is_finished for worker in self.app.workers))
        await self.pilot.pause()

    async def until(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(60):  # only so that a hang ends
            while not condition():
                await self.pilot.pause(0.02)

    def sees(self, widget: Widget | None = None) -> str:
        lines = self.app.screen._compositor.render_strips()
        if widget:
            left, top, right, bottom = widget.region.corners
            lines = [line.crop(left, right) for line in lines[top:bottom]]
        return "\n".join(line.text for line in lines).replace("\u00a0", " ")


@asynccontextmanager
async def chatting(session: ScriptedSession, size: tuple[int, int] = (140, 40)) -> AsyncIterator[Chat]:
    app = SaysoApp(session.open)
    try:
        async with app.run_test(size=size, notifications=True) as pilot:
            chat = Chat(app, pilot)
            if session.loaded.is_set():
                await chat.settle()
            yield chat
    finally:
        session.working.set()
        app.outbox.close()
