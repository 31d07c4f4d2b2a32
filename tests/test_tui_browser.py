"""The knowledge browser."""

from pathlib import Path

import pytest
from test_tui_script import ScriptedSession, chatting

from assistant import Entry
from tui.chat.browser import PAGE


@pytest.fixture
def session(tmp_path: Path) -> ScriptedSession:
    session = ScriptedSession(tmp_path)
    session.entries = [
        Entry(n, f"fact {n}", "repair" if n == 7 else "user", "as said", "2027-01-02T10:00:00+00:00")
        for n in range(100_000, 0, -1)
    ]
    return session


async def test_a_large_base_is_read_a_page_at_a_time(session):
    async with chatting(session, (80, 24)) as chat:
        await chat.press("f3")
        assert all(words in chat.sees() for words in ("100,000 statements", "fact 100000", "you", "2027-01-02"))
        assert chat.app.screen.table.row_count == PAGE
        await chat.press("ctrl+end")
        await chat.until(lambda: chat.app.screen.table.row_count == 2 * PAGE)


async def test_search_and_filter(session):
    async with chatting(session) as chat:
        await chat.press("f3", "right", "right")
        assert [each.id for each in chat.app.screen.table.entries] == [7]
        await chat.press("left", "left", "slash", *"99999", "enter")
        assert [each.id for each in chat.app.screen.table.entries] == [99_999]
        await chat.press("slash", "x", "enter")
        await chat.press("f", "e")
        assert "Nothing matches." in chat.sees()
    assert session.sent == []


async def test_edit_forget_undo_and_switch_base_go_through_the_chat(session):
    async with chatting(session) as chat:
        await chat.press("f3")
        for keys in (["down", "e"], ["!", "enter"], ["f"], ["u"], ["b"], [*"work", "enter"]):
            await chat.press(*keys)
        assert session.sent == ["/edit 99999 fact 99999!", "/forget 99999", "/undo", "/use work"]
        assert "sayso  work" in chat.sees()


async def test_a_question_back_returns_to_the_chat(session):
    session.script["/forget 100000"] = session.script["Rumble is a cat."]
    async with chatting(session) as chat:
        await chat.press("f3")
        await chat.press("f")
        await chat.press("1")
    assert session.sent == ["/forget 100000", "1"]


async def test_the_end_of_a_long_statement_is_in_sight_for_editing(session):
    session.entries = [Entry(1, "word " * 80 + "END", "user", "as said", "2027-01-02")]
    async with chatting(session, (80, 24)) as chat:
        await chat.press("f3")
        await chat.press("e")
        await chat.until(lambda: "END" in chat.sees())
