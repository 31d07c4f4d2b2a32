"""Reading and correcting a proof."""

from pathlib import Path

import pytest
from test_tui_script import QUESTION, WISH, YES, ScriptedSession, chatting

from assistant import Kind, Step
from assistant.replies import reply
from tui.chat.proof_rows import rows_of

TO_THE_GUESS = ("f2", "down", "down", "down")


@pytest.fixture
def session(tmp_path: Path) -> ScriptedSession:
    return ScriptedSession(tmp_path)


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_the_tree_marks_guesses_shows_logic_and_folds(session, size):
    async with chatting(session, size) as chat:
        await chat.say(QUESTION)
        assert "2 ≈ a beagle is a dog  model's guess · 0.94" in chat.sees()
        await chat.press("tab", "l")
        assert "beagle(?x) -> dog(?x)" in chat.sees()
        await chat.press("down", "left")
        assert "beagle(?x)" not in chat.sees()
        assert "every dog needs" in chat.sees()
        await chat.press("enter")
        assert "beagle(?x)" in chat.sees()


async def test_rejecting_a_step_updates_the_answer_in_place(session):
    async with chatting(session) as chat:
        await chat.say(QUESTION)
        await chat.press(*TO_THE_GUESS, "r")
        transcript = chat.sees(chat.app.chat.transcript)
        assert session.sent[-1] == "/reject 2"
        assert transcript.count(QUESTION) == transcript.count("Before") == 1
        assert "Before  Yes (0.94)" in transcript
        assert "Now     ? UNKNOWN" in transcript


async def test_a_step_is_picked_with_the_mouse_and_only_a_guess_is_confirmed(session):
    async with chatting(session) as chat:
        await chat.say(QUESTION)
        await chat.pilot.click(chat.app.chat.pane.steps, offset=(20, 2))
        await chat.press("c")
        await chat.pilot.click(chat.app.chat.pane.steps, offset=(20, 3))
        await chat.press("c")
    assert session.sent == [QUESTION, "/confirm 2"]


async def test_a_stored_step_is_edited_and_a_guess_is_contradicted(session):
    async with chatting(session) as chat:
        await chat.say(QUESTION)
        await chat.press("f2", "down", "down", "e")
        await chat.press(*" pup", "enter")
        assert session.sent[-1] == "/edit 2 Rumble is a beagle pup"
        await chat.press("down", "e")
        assert chat.composer.text == "That's wrong, "
        assert chat.composer.has_focus


async def test_other_proofs_cannot_be_rejected_by_number_and_the_trace_goes_by_time(session):
    async with chatting(session) as chat:
        await chat.say(QUESTION)
        await chat.press("f2", "w")
        assert "Proof 2" in chat.sees()
        await chat.press("end", "r", "t")
        assert session.sent == [QUESTION, "/why", f"/trace {QUESTION}"]
        assert "t = 1" in chat.sees()
        assert "dog(Rumble) [0.94, 1]  downward from beagle" in chat.sees()


async def test_an_earlier_answer_must_be_asked_again_before_it_is_corrected(session):
    session.past["default"] = [(QUESTION, YES)]
    async with chatting(session) as chat:
        await chat.say(WISH)
        await chat.press("ctrl+up", *TO_THE_GUESS, "r")
        assert "earlier answer" in chat.sees()
        await chat.press("a")
    assert session.sent == [WISH, QUESTION]


async def test_no_step_is_rejected_while_a_message_may_change_the_proof(session):
    async with chatting(session) as chat:
        await chat.say(QUESTION)
        session.working.clear()
        await chat.enter(WISH)
        await chat.pilot.press(*TO_THE_GUESS, "r")
        session.working.set()
        await chat.settle()
    assert session.sent == [QUESTION, WISH]


async def test_a_long_step_wraps(session):
    session.script["long?"] = reply(Kind.ANSWER, "Yes.", proof=(Step("word " * 40 + "END", "user"),))
    async with chatting(session, (80, 24)) as chat:
        await chat.say("long?")
        assert "END" in chat.sees()


def test_a_long_proof_that_reuses_steps_stays_linear():
    steps = [Step("a", "user"), Step("b", "user")]
    steps += [Step("c", "derived", rests_on=(n - 1, n)) for n in range(2, 1500)]
    assert len(rows_of(reply(Kind.ANSWER, "", proof=tuple(steps)))) < 2 * len(steps)
