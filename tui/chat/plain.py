"""Everything that a user or a file wrote reaches the screen through here, never as markup."""

from textual.content import Content

from assistant.text import printable

NO_CONTROLS = "[^\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]*"  # for Input's `restrict`


def plain(text: str, style: str = "") -> Content:
    content = Content(printable(text).expandtabs(4))
    return content.stylize(style) if style else content


def one_line(text: str) -> str:
    return " ".join(printable(text).split())
