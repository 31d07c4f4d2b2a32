"""Making a session from flags, variables and the settings file, and saying what is wrong with them."""

import tomllib
from collections.abc import Callable
from typing import Any

from pydantic import ValidationError

from assistant import Session
from assistant.settings import settings_file
from assistant.text import printable


class SettingsError(Exception):
    """The message is for the user."""


def open_session(flags: dict[str, Any], progress: Callable[[str], None]) -> Session:
    try:
        return Session(progress=progress, **flags)
    except ValidationError as error:
        faults = [_fault(str(each["loc"][0]), each["type"], each["msg"]) for each in error.errors()]
        where = f"Settings come from flags, SAYSO_* variables and {settings_file()}."
        raise SettingsError(printable("\n".join([*faults, where]))) from error
    except (tomllib.TOMLDecodeError, UnicodeDecodeError, OSError) as error:
        raise SettingsError(printable(f"I cannot read the settings in {settings_file()}: {error}")) from error


def _fault(name: str, kind: str, message: str) -> str:
    if kind == "extra_forbidden":
        return f"There is no setting called {name}."
    return f"The setting {name} (SAYSO_{name.upper()}) is not valid: {message[:1].lower()}{message[1:]}."
