"""Two themes, and the memory of which one is in use."""

from contextlib import suppress
from pathlib import Path

from textual.theme import Theme

DARK = Theme(
    "sayso-dark",
    primary="#6cb6d9",
    accent="#c49be8",
    success="#7fc98b",
    warning="#e8b563",
    error="#ee7b7b",
    foreground="#dfe3ea",
    background="#14171c",
    surface="#1c2028",
    panel="#262c37",
    variables={"footer-key-foreground": "#6cb6d9"},
)
LIGHT = Theme(
    "sayso-light",
    primary="#1d6f99",
    accent="#8347b8",
    success="#2a8a45",
    warning="#b8730a",
    error="#c53838",
    foreground="#22262e",
    background="#fbfaf7",
    surface="#f1efe9",
    panel="#e4e1d8",
    dark=False,
    variables={"footer-key-foreground": "#1d6f99"},
)


def saved_theme(home: Path) -> str:
    with suppress(OSError, ValueError):
        return (home.expanduser() / "theme").read_text(encoding="utf-8").strip()
    return ""


def save_theme(home: Path, name: str) -> None:
    with suppress(OSError):
        (home.expanduser() / "theme").write_text(name + "\n", encoding="utf-8")
