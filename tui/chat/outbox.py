"""The chat's only contact with the session: one thread, messages in order, results as Textual messages."""

from __future__ import annotations

import asyncio
import sys
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from textual.dom import DOMNode
from textual.message import Message

from assistant import Kind, Reply
from assistant.replies import reply
from tui import guard

if TYPE_CHECKING:
    from tui.chat import OpenSession

T = TypeVar("T")
POLL, PATIENCE = 0.05, 0.5  # seconds


@dataclass(eq=False)
class Letter:
    """A message on its way. One that was not typed does not come back to the input when it fails."""

    text: str
    typed: bool = True
    on_reply: Callable[[Reply], None] | None = None

    @property
    def command(self) -> str:
        return self.text.split()[0].lower() if self.text.startswith("/") else ""


@dataclass
class Working(Message):
    doing: str  # empty when idle


@dataclass
class Replied(Message):
    letter: Letter
    reply: Reply


@dataclass
class Opened(Message):
    history: list[tuple[str, Reply]]


@dataclass
class Counted(Message):
    kb: str
    statements: int
    bases: list[str]


@dataclass
class Failed(Message):
    why: str


class Outbox:
    def __init__(self, open_session: OpenSession) -> None:
        self.session = open_session(self._report)
        self._thread = ThreadPoolExecutor(1, "session")
        self._listener: DOMNode | None = None
        self._waiting: deque[Letter] = deque()
        self._in_hand: Letter | None = None
        self._stop = threading.Event()
        self._running = self._loading = self._erasing = False

    @property
    def busy(self) -> bool:
        return bool(self._in_hand or self._waiting)

    def start(self, listener: DOMNode) -> None:
        self._listener, self._running = listener, True
        listener.run_worker(self._begin(), description="open")

    def post(self, letter: Letter) -> None:
        self._waiting.append(letter)
        if self._listener and not self._running:
            self._running = True
            self._listener.run_worker(self._deliver_all(), description="send")

    def cancel(self) -> list[Letter]:
        """Stop the message in hand, and give back those behind it, which may have counted on it."""
        withdrawn = list(self._waiting)
        self._waiting.clear()
        if self._in_hand:
            self._stop.set()
            self.session.cancel()
            self._tell(Working("Stopping"))
        return withdrawn

    async def call(self, job: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(job))

    def close(self) -> bool:
        """False if the models are still loading: that writes nothing, so it is not worth the wait."""
        self._listener = None
        self._stop.set()
        self.session.cancel()
        closing = self._thread.submit(self.session.close)
        if wait([closing], timeout=PATIENCE).not_done:
            if self._loading:
                return False
            print("Finishing what was under way. Ctrl+C leaves now.", file=sys.stderr)
        while wait([closing], timeout=POLL).not_done:
            self.session.cancel()
        self._thread.shutdown()
        return True

    async def _begin(self) -> None:
        self._tell(Working("Loading the models"))
        if await self._reopen():
            await self._count()
            try:
                await self.call(self._load)
            except Exception as error:
                if not self._waiting:  # a message tries again, and its reply says the same
                    self._tell(Failed(guard.explain(error)))
        await self._deliver_all()

    def _load(self) -> None:
        from tqdm import tqdm

        # tqdm's default lock starts a process, which fails on the standard error that Textual puts in place.
        tqdm.set_lock(threading.RLock())
        self._loading = True
        try:
            self.session.load()
        finally:
            self._loading = False

    async def _deliver_all(self) -> None:
        while self._waiting:
            letter, kb = self._waiting.popleft(), self.session.kb
            answer = await self._deliver(letter)
            self._tell(Replied(letter, answer))
            if self._erased(letter, answer) or self.session.kb != kb:
                await self._reopen()
            await self._count()
        self._running = False
        self._tell(Working(""))

    async def _deliver(self, letter: Letter) -> Reply:
        self._in_hand = letter
        self._stop.clear()
        self._tell(Working("Thinking"))
        sending = asyncio.wrap_future(self._thread.submit(self._send, letter.text))
        while not (await asyncio.wait([sending], timeout=POLL))[0]:
            # Again and again, because `send` forgets a cancellation that came just before it began.
            if self._stop.is_set():
                self.session.cancel()
        self._in_hand = None
        return sending.result()

    def _send(self, text: str) -> Reply:
        if self._stop.is_set():
            return reply(Kind.ERROR, "Cancelled. Nothing was changed.")
        return guard.send(self.session, text)

    def _erased(self, letter: Letter, answer: Reply) -> bool:
        """/erase asks first, so it is a later reply that takes words out of the history."""
        about_erasing = self._erasing or letter.command == "/erase"
        self._erasing = about_erasing and answer.kind in (Kind.CLARIFY, Kind.CONFLICT, Kind.ERROR)
        return about_erasing and answer.kind in (Kind.FORGOT, Kind.OTHER)

    async def _reopen(self) -> bool:
        try:
            self._tell(Opened(await self.call(self.session.history)))
        except Exception as error:
            self._tell(Opened([]))
            self._tell(Failed(guard.explain(error)))
            return False
        return True

    async def _count(self) -> None:
        # A base that cannot be counted has said so already, in a reply.
        with suppress(Exception):
            self._tell(await self.call(lambda: Counted(self.session.kb, self.session.count(), self.session.bases())))

    def _report(self, progress: str) -> None:
        self._tell(Working(progress))

    def _tell(self, message: Message) -> None:
        if listener := self._listener:
            listener.post_message(message)
