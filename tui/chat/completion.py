"""What a half-typed slash command, path or base name could become."""

import os
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from assistant.commands import COMMANDS, Command
from assistant.text import printable

CHAT_COMMANDS = (*COMMANDS, Command("/quit", "", "leave the chat"))
MAX_SCANNED = 5_000  # entries of a folder, since this runs at every keystroke
MAX_OFFERED = 50


@dataclass(frozen=True)
class Completion:
    line: str
    label: str
    note: str = ""


def completions(line: str, bases: list[str]) -> list[Completion]:
    if not line.startswith("/") or "\n" in line:
        return []
    name, space, argument = line.partition(" ")
    if not space:
        return [
            Completion(each.name + " " * bool(each.argument), f"{each.name} {each.argument}", each.does)
            for each in CHAT_COMMANDS
            if each.name.startswith(name.lower())
        ]
    if name == "/use":
        return [Completion(f"/use {base}", base) for base in bases if base.startswith(argument.casefold())]
    if any(each.name == name and "PATH" in each.argument for each in COMMANDS):
        folder, slash, start = argument.rpartition("/")
        return [Completion(f"{name} {folder}{slash}{entry}", entry) for entry in _entries(folder + slash, start)]
    return []


def _entries(folder: str, start: str) -> list[str]:
    try:
        with os.scandir(Path(folder).expanduser()) as entries:
            names = [
                entry.name + "/" * entry.is_dir()
                for entry in islice(entries, MAX_SCANNED)
                if entry.name.startswith(start) and (start or not entry.name.startswith("."))
            ]
    except (OSError, RuntimeError, ValueError):
        return []
    return sorted(name for name in names if printable(name) == name and "\n" not in name)[:MAX_OFFERED]
