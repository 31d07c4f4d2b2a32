"""The full-screen chat. Textual is imported only when it opens."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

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
    finally:
        app.outbox.close()
    if app.failure:
        print(explain(app.failure), file=sys.stderr)
    return ExitCode.FAILED if app.failure else ExitCode.DONE
