"""The conversation on standard input and output, one line at a time."""

import json
import shutil
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress

from assistant import Kind, Reply, Session
from assistant.replies import reply
from assistant.session import MAX_MESSAGE
from assistant.text import printable
from tui import guard
from tui.exits import ExitCode

_CODES = {Kind.ERROR: ExitCode.FAILED, Kind.CLARIFY: ExitCode.ASKED_BACK, Kind.CONFLICT: ExitCode.ASKED_BACK}
_LONGEST_LINE = 4 * MAX_MESSAGE + 8  # bytes


class Progress:
    """On standard error: one line that is rewritten in a terminal, a line per change in a log."""

    def __init__(self) -> None:
        self._last = ""

    def __call__(self, text: str) -> None:
        if text == self._last:
            return
        self._last = text
        if sys.stderr.isatty():
            sys.stderr.write("\r\x1b[K" + " ".join(text.split())[: shutil.get_terminal_size().columns - 1])
        elif text:
            sys.stderr.write(text + "\n")
        sys.stderr.flush()


class Lines:
    def __init__(self, session: Session, progress: Progress, as_json: bool) -> None:
        self._session, self._progress, self._as_json = session, progress, as_json

    def send(self, message: str) -> Reply:
        # A library that prints must not break "one JSON object a line".
        with redirect_stdout(sys.stderr):
            answer = guard.send(self._session, message)
        self._progress("")
        return answer

    def show(self, answer: Reply) -> None:
        print(json.dumps(answer.to_dict()) if self._as_json else printable(answer.text), flush=True)

    def finish(self, answer: Reply) -> ExitCode:
        """Show the reply to a one-message command."""
        if answer.kind == Kind.ERROR and not self._as_json:
            print(printable(answer.text), file=sys.stderr)
        else:
            self.show(answer)
        return _CODES.get(answer.kind, ExitCode.DONE)

    def converse(self) -> None:
        typed = sys.stdin.isatty() and sys.stdout.isatty() and not self._as_json
        for line in self._typed() if typed else _piped():
            try:
                message = line.decode("utf-8-sig").strip()
            except UnicodeDecodeError:
                self.show(reply(Kind.ERROR, "That line is not UTF-8 text, so I did not read it."))
                continue
            if message:
                self.show(self.send(message))
            elif self._as_json:
                self.show(reply(Kind.OTHER, "Tell me something, or ask. /help lists the commands."))

    def _typed(self) -> Iterator[bytes]:
        with suppress(ImportError):
            import readline  # noqa: F401  (gives input() its editing keys)
        print("Tell me something, or ask. /help lists the commands; Ctrl+D leaves.")
        with suppress(EOFError):
            while True:
                yield input(f"{self._session.kb}> ").encode(errors="surrogateescape")
        print()


def _piped() -> Iterator[bytes]:
    """A line past the limit is never held whole: a stand-in, which is as sure to be refused, takes its place."""
    while line := sys.stdin.buffer.readline(_LONGEST_LINE):
        is_too_long = len(line) == _LONGEST_LINE
        rest = line
        while is_too_long and rest and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(_LONGEST_LINE)
        yield b"x" * _LONGEST_LINE if is_too_long else line
