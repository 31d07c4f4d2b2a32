"""/list, /repairs, /history and /help."""

from assistant.commands import COMMANDS
from assistant.knowledge.base import KnowledgeBase
from assistant.replies import Kind, Reply, reply
from assistant.text import shortened

MAX_ROWS = 50


def statements(base: KnowledgeBase, text: str, source: str = "") -> Reply:
    records = base.store.statements.search(text, source, limit=MAX_ROWS + 1)
    rows = [f'#{each.id} {each.text}  ({_when(each.said_at)}: "{shortened(each.said)}")' for each in records]
    return _table(
        rows, "No repairs yet." if source else "Nothing stored matches." if text else "Nothing is stored yet."
    )


def history(base: KnowledgeBase, text: str) -> Reply:
    entries = base.store.statements.history(text, MAX_ROWS + 1)
    rows = [
        f'{_when(e.at)} {"stored " if e.activated else "retired"} {e.text}  ("{shortened(e.said)}")' for e in entries
    ]
    return _table(rows, "There is no such history.")


def help_text() -> Reply:
    rows = (f"  {f'{each.name} {each.argument}':<18} {each.does}" for each in COMMANDS)
    return reply(
        Kind.OTHER, "\n".join(['Tell me facts, rules and recipes, ask questions, and say "that\'s wrong".', *rows])
    )


def _table(newest_first: list[str], when_empty: str) -> Reply:
    heading = [f"The latest {MAX_ROWS}; add a word to narrow them."] * (len(newest_first) > MAX_ROWS)
    return reply(Kind.OTHER, "\n".join([*heading, *reversed(newest_first[:MAX_ROWS])]) or when_empty)


def _when(timestamp: str) -> str:
    return timestamp[:16].replace("T", " ")
