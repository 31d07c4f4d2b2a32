"""The full-screen chat. Textual is imported only when it opens."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, NoReturn

from tui.exits import ExitCode

if TYPE_CHECKING:
    from assistant import Session

    OpenSession = Callable[[Callable[[str], None]], Session]


def run_chat(open_session: OpenSession) -> ExitCode:
    from tui.chat.app import SaysoApp
    from tui.guard import explain

    app = SaysoApp(open_session)
    try:
        app.run()
    except Exception as error:
        app.failure = error
    if app.failure:
        print(explain(app.failure), file=sys.stderr)
    code = ExitCode.FAILED if app.failure else ExitCode.DONE
    try:
        if not app.outbox.close():
            _leave_now(code)
    except KeyboardInterrupt:
        _leave_now(ExitCode.INTERRUPTED)
    return code


def _leave_now(code: ExitCode) -> NoReturn:
    """A normal exit would wait for the session's thread. An open transaction rolls back."""
    sys.stdout.flush()
    os._exit(code)
