"""Typing, waiting, cancelling and choosing in the terminal chat."""

import threading
from pathlib import Path

import pytest
from test_tui_script import QUESTION, WISH, YES, ScriptedSession, chatting
from textual import events

from assistant import Answer, Entry, Kind, Mark, SaysoError, Step
from assistant.replies import reply
from kb_store.errors import StoreError
from tui.chat.app import SaysoApp
from tui.chat.completion import completions
from tui.chat.saving import as_markdown
from tui.chat.transcript import Offer


@pytest.fixture
def session(tmp_path: Path) -> ScriptedSession:
    return ScriptedSession(tmp_path)


async def test_an_empty_base_suggests_what_to_type_and_offers_the_demo(session):
    async with chatting(session, (80, 24)) as chat:
        assert all(words in chat.sees() for words in ("sayso", QUESTION, "Help", "Quit"))
        await chat.pilot.click(Offer)
        await chat.settle()
    assert session.sent == ["/demo"]
    assert session.closed
    assert threading.main_thread() not in session.threads


async def test_history_shows_while_models_load_and_messages_queue_in_order(session):
    session.past["default"] = [(QUESTION, YES)]
    session.loaded.clear()
    async with chatting(session) as chat:
        await chat.until(lambda: "✓ YES" in chat.sees() and "Downloading 40%" in chat.sees())
        for text in ("one", "two", "three"):
            await chat.enter(text)
        await chat.until(lambda: "3 messages waiting" in chat.sees() and "> one" in chat.sees())
        session.loaded.set()
        await chat.settle()
        assert session.sent == ["one", "two", "three"]
        assert "Stored: three" in chat.sees()


async def test_recipes_are_ranked_with_a_mark_per_aspect(session):
    async with chatting(session, (80, 24)) as chat:
        await chat.say(WISH)
        for words in ("1. Cajun catfish stew", "0.91", "✓ seafood  ✓ a kick", "Near misses", "✗ nothing with a kick"):
            assert words in chat.sees()


async def test_escape_cancels_and_gives_back_what_was_waiting(session):
    async with chatting(session) as chat:
        session.working.clear()
        await chat.enter("one")
        await chat.enter("two")
        await chat.until(lambda: session.sent)
        await chat.press("escape")
        assert "Cancelled" in chat.sees()
        assert (session.sent, session.past["default"], chat.composer.text) == (["one"], [], "two")


async def test_a_reply_that_was_committed_before_escape_is_shown(session):
    async with chatting(session) as chat:
        session.working.clear()
        session.cancellable = False
        await chat.enter("one")
        await chat.until(lambda: session.sent)
        await chat.pilot.press("escape")
        session.working.set()
        await chat.settle()
        assert "Stored: one" in chat.sees()


async def test_text_comes_back_after_a_failure_and_typing_replaces_it(session):
    session.script["crash"] = KeyError("oops")
    async with chatting(session) as chat:
        await chat.say("gibberish")
        assert chat.composer.text == "gibberish"
        await chat.press(*"crash", "enter")
        assert chat.composer.text == "crash"
        assert "Something went wrong" in chat.sees()


async def test_a_paste_stays_whole_and_up_recalls(session):
    async with chatting(session) as chat:
        chat.app.post_message(events.Paste("Soup\r2 leeks\r\n1 potato\x1b"))
        await chat.settle()
        await chat.press("enter")
        assert session.sent == ["Soup\n2 leeks\n1 potato\ufffd"]
        await chat.say("/repairs")
        await chat.press("x", "up")
        assert chat.composer.text == "/repairs"
        await chat.press("up")
        assert chat.composer.text == session.sent[0]
        await chat.press("down", "down")
        assert chat.composer.text == "x"


async def test_commands_and_paths_complete(session, tmp_path, monkeypatch):
    (tmp_path / "my recipes").mkdir()
    (tmp_path / "my recipes" / "soup.txt").touch()
    monkeypatch.chdir(tmp_path)
    async with chatting(session) as chat:
        await chat.press(*"/im", "tab", "m", "tab", "tab", "enter")
        await chat.press(*"/re", "down", "down", "enter", "enter")
    assert session.sent == ["/import my recipes/soup.txt", "/repairs"]


@pytest.mark.parametrize("line", ["/import /no/such/", "/import ~nobody-here/", "/import \0/", "hello", "/nothing"])
def test_what_cannot_be_completed_offers_nothing(line):
    assert completions(line, []) == []


async def test_a_choice_takes_one_key_or_a_click_or_words(session):
    async with chatting(session) as chat:
        await chat.say("Rumble is a cat.")
        await chat.press("2", "1")
        assert (session.sent[-1], chat.composer.text) == ("2", "1")
        await chat.press("backspace")
        await chat.say("Rumble is a cat.")
        await chat.pilot.click(chat.app.chat.transcript.turns[-1].query(Offer).first())
        await chat.settle()
        assert session.sent[-1] == "1"
        await chat.say("Rumble is a cat.")
        await chat.press(*"no 1", "enter")
        assert session.sent[-1] == "no 1"


async def test_erasing_needs_enter_and_leaves_nothing_to_see_or_recall(session):
    async with chatting(session) as chat:
        await chat.say(QUESTION)
        await chat.say("/erase Rumble")
        await chat.say("Nan is kind.")
        await chat.say("/erase Rumble")
        await chat.press("1")
        assert session.sent[-1] == "/erase Rumble"
        session.history = lambda limit=50: [("Nan is kind.", reply(Kind.LEARNED, "Stored."))]
        await chat.press("enter")
        await chat.press("up", "up")
        assert "Rumble" not in chat.sees()
        assert "Erased." in chat.sees()


async def test_switching_base_shows_that_conversation_and_keeps_the_queue(session):
    session.past["work"] = [("Ada is my boss.", reply(Kind.LEARNED, "Stored."))]
    async with chatting(session) as chat:
        await chat.say(QUESTION)
        session.working.clear()
        await chat.enter("/use work")
        await chat.enter("next")
        session.working.set()
        await chat.settle()
        assert all(words in chat.sees() for words in ("sayso  work", "Ada is my boss.", "Stored: next"))
        assert "Rumble" not in chat.sees()


async def test_models_that_cannot_be_had_are_explained_and_the_chat_goes_on(session):
    session.load_error = SaysoError("Check the network.")
    async with chatting(session) as chat:
        assert "Check the network." in chat.sees()
        await chat.say("one")
        assert "Stored: one" in chat.sees()


async def test_a_base_that_cannot_be_opened_is_explained(session):
    def damaged(*_):
        raise StoreError("This base is damaged.")

    session.history = session.count = session.statements = damaged
    async with chatting(session) as chat:
        assert "This base is damaged." in chat.sees()
        await chat.press("f3")
        assert "This base is damaged." in chat.sees()


async def test_users_text_stays_text_everywhere(session):
    odd, shown = "[/b][@click=app.quit]x[/]\x1b[2J", "[/b][@click=app.quit]x[/]\ufffd[2J"
    answers = (Answer(odd, 1, (Mark(odd, True, 1, odd),)),)
    answer = reply(Kind.ANSWER, odd, answers=answers, proof=(Step(odd, "user", odd, statement=1),), choices=(odd,))
    session.past["default"], session.entries = [(odd, answer)], [Entry(1, odd, "user", odd, "2027-01-02")]
    async with chatting(session) as chat:
        for keys, times in (([], 7), (["f2"], 8), (["e"], 2), (["escape", "f3"], 3)):
            await chat.press(*keys)
            assert chat.sees().count(shown) >= times
            assert "\x1b" not in chat.sees()
        before = chat.sees().count(shown)
        chat.app.notify(odd)
        await chat.until(lambda: chat.sees().count(shown) > before)


async def test_copying_and_saving(session, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with chatting(session) as chat:
        await chat.say(QUESTION)
        await chat.press("ctrl+y")
        assert chat.app.clipboard == YES.text
        await chat.press("ctrl+s", "enter")
        (saved,) = tmp_path.glob("*.md")
        assert f"> {QUESTION}" in saved.read_text()
        saved.write_text("mine")
        await chat.press("ctrl+s")
        chat.app.screen.query_one("Input").value = saved.name
        await chat.press("enter")
        assert saved.read_text() == "mine"


def test_markdown_keeps_users_text_as_text():
    text = as_markdown("a", [("[x](y) <b>", reply(Kind.OTHER, "```"))])
    assert r"> \[x\](y) \<b\>" in text
    assert "````text\n```\n````" in text


async def test_help_the_palette_and_a_theme_that_is_remembered(session):
    async with chatting(session, (80, 24)) as chat:
        await chat.say("/help")
        assert "Chat keys" in chat.sees()
        await chat.press("escape", "ctrl+t")
        await chat.pilot.press("ctrl+p")
        await chat.until(lambda: "Knowledge" in chat.sees() and "Demo" in chat.sees())
    assert SaysoApp(session.open).theme == "sayso-light"


async def test_a_crash_prints_no_traceback(session, capsys):
    with pytest.raises(ZeroDivisionError):
        async with chatting(session) as chat:
            chat.app.call_later(lambda: 1 / 0)
            await chat.pilot.pause()
    assert isinstance(chat.app.failure, ZeroDivisionError)
    assert "Traceback" not in "".join(capsys.readouterr())
