"""One message in, one reply out: the only door for the terminal fronts and for Python callers."""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import cached_property
from types import TracebackType
from typing import TYPE_CHECKING, Any

from assistant.errors import CancelledError, SaysoError
from assistant.replies import Entry, Kind, Reply, reply
from assistant.settings import Settings
from assistant.text import printable
from kb_store.errors import StoreError

if TYPE_CHECKING:
    from assistant.dialogue.conversation import Conversation
    from assistant.language.models import Models
    from kb_store.store import Store

MAX_MESSAGE = 20_000  # characters
RECIPES = "+be|object|recipe"  # the index key that recipes are filed under


class Session:
    """A conversation with one knowledge base at a time. Keywords are settings: Session(home="...", kb="kitchen").

    Nothing is opened or loaded until it is needed. Calls from several threads take turns.
    """

    def __init__(
        self, progress: Callable[[str], None] | None = None, models: Models | None = None, **settings: Any
    ) -> None:
        self.settings = Settings(**settings)
        self.kb = self.settings.kb
        self._progress, self._shared_models = progress, models
        self._store: Store | None = None
        self._conversation: Conversation | None = None
        self._turn = threading.RLock()
        self._cancelled = threading.Event()

    def send(self, message: str) -> Reply:
        """Anything that can be typed in the chat. Trouble comes back as kind "error", with nothing stored."""
        with self._turn:
            self._cancelled.clear()
            try:
                return self._respond(message)
            except (SaysoError, StoreError) as error:
                return reply(Kind.ERROR, printable(str(error)))
            except OSError as error:
                return reply(
                    Kind.ERROR,
                    printable(f"I cannot use {error.filename or 'the disk'}: {error.strerror}. Nothing was changed."),
                )

    def cancel(self) -> None:
        """From another thread: stop the message in hand. Its `send` returns an error unless it had committed."""
        self._cancelled.set()

    def load(self) -> None:
        """Prepare and load the models now, not at the first message. Raises SaysoError if they cannot be had."""
        with self._turn:
            self._cancelled.clear()
            self.models.load()
            self._talk().warm_up()

    def history(self, limit: int = 50) -> list[tuple[str, Reply]]:
        """This base's latest messages and replies, oldest first."""
        with self._turn:
            return [(turn.said, Reply.from_json(turn.reply)) for turn in self._open().transcript.latest(limit)]

    def statements(self, text: str = "", only: str = "", limit: int = 200, offset: int = 0) -> list[Entry]:
        """Statements with every word of `text`, newest first. `only` is "repairs", "recipes" or "history"."""
        with self._turn:
            found = self._open().statements.search(
                text,
                source="repair" if only == "repairs" else "",
                key=RECIPES if only == "recipes" else "",
                retired=only == "history",
                limit=limit,
                offset=offset,
            )
            return [
                Entry(r.id, printable(r.text), r.source, printable(r.said), r.said_at, bool(r.active)) for r in found
            ]

    def count(self) -> int:
        with self._turn:
            return self._open().statements.count()

    def bases(self) -> list[str]:
        from kb_store.store import base_names

        return base_names(self.settings.home)

    def doctor(self) -> Reply:
        """Check the models, the store and the index, and mend what can be mended."""
        return self.send("/doctor")

    def close(self) -> None:
        with self._turn:
            if self._store:
                self._store.close()
            self._store = self._conversation = None

    def __enter__(self) -> Session:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()

    @cached_property
    def models(self) -> Models:
        """Pass these to another Session to share them."""
        from assistant.language.models import Models

        return self._shared_models or Models(self.settings, self._report)

    def _report(self, progress: str = "") -> None:
        """Long jobs call this as they go, which is also where they can be cancelled."""
        if self._cancelled.is_set():
            raise CancelledError("Cancelled. Nothing was changed.")
        if progress and self._progress:
            self._progress(printable(progress))

    def _open(self) -> Store:
        from kb_store.store import Store

        self._store = self._store or Store(self.settings.home, self.kb)
        return self._store

    def _talk(self) -> Conversation:
        from assistant.dialogue.conversation import Conversation

        self._conversation = self._conversation or Conversation(self._open(), self.models, self.settings, self._report)
        return self._conversation

    def _respond(self, message: str) -> Reply:
        if len(message) > MAX_MESSAGE:
            raise SaysoError(
                f"A message can be {MAX_MESSAGE:,} characters at most. Put longer text in a file and /import it."
            )
        message = printable(message).strip()
        command, _, argument = message.partition(" ")
        if command.lower() == "/use":
            return self._use(argument.strip())
        return self._talk().respond(message)

    def _use(self, name: str) -> Reply:
        from kb_store.store import Store

        if not name:
            return reply(Kind.OTHER, f"This is {self.kb}. Your bases: {', '.join(self.bases()) or 'none yet'}.")
        store = Store(self.settings.home, name)
        self.close()
        self._store, self.kb = store, store.name
        return reply(Kind.OTHER, f"Using {self.kb}, with {self.count():,} stored.")
