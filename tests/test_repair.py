"""The six repairs, conflicts and change."""

import pytest
from conftest import Chat, ScriptedModels
from hypothesis import given, settings
from hypothesis import strategies as st


@pytest.fixture
def beagle(chat):
    chat.models.believe("a beagle", "a dog")
    chat.tell("all dogs | bark", "Rex | is | a beagle")
    assert chat.verdict("Rex | bark") == "yes"
    return chat


@settings(max_examples=15)
@given(st.floats(0, 1), st.floats(0, 1))
def test_proposition_1_a_repair_axiom_is_used_before_any_model_step(tmp_path_factory, direct, rival):
    chat = Chat(tmp_path_factory.mktemp("home"), ScriptedModels())
    chat.models.believe("a beagle", "a dog", direct)
    chat.models.believe("a puppy", "a dog", rival)
    chat.tell("all dogs | bark", "Rex | is | a beagle, a puppy")
    chat("wrong: all beagle | is | a dog")
    chat.restart()
    reply = chat("ask: Rex | bark")
    chat.session.close()
    assert (reply.verdict, reply.score) == ("yes", 1)
    assert {step.source for step in reply.proof} == {"user", "repair", "derived"}


def test_a_repair_asks_the_question_again(chat):
    chat.tell("all dogs | bark", "Rex | is | a wumber")
    reply = chat("ask: Rex | bark", "wrong: all wumber | is | a dog")
    assert (reply.kind, reply.verdict) == ("repaired", "yes")
    assert "don't know" in reply.before


def test_a_blocked_link_is_blocked_for_everyone_and_every_verb(beagle):
    assert beagle("step: 2").verdict == "unknown"
    beagle.restart()
    beagle.tell("Fido | is | a beagle", "Al | walks | a beagle")
    assert (beagle.verdict("Fido | bark"), beagle.verdict("Al | walk | a dog")) == ("unknown", "unknown")


def test_an_answer_that_survives_by_another_guess_is_dealt_with(beagle):
    beagle.models.believe("a puppy", "a dog", 0.9)
    beagle.tell("Rex | is | a puppy")
    reply = beagle("ask: Rex | bark", "/reject 2")
    assert reply.verdict == "unknown"
    assert reply.text.count("does not imply") == 2


def test_a_bare_complaint_offers_the_guess_first(beagle):
    question = beagle("wrong:")
    assert question.kind == "clarify"
    assert "a beagle is a dog" in question.choices[0]
    assert beagle("1").verdict == "unknown"


def test_after_a_wrong_unknown_a_link_that_fell_short_can_be_confirmed(chat):
    chat.models.believe("a lurcher", "a dog", 0.3)
    chat.tell("all dogs | bark", "Rex | is | a lurcher")
    assert "a lurcher is a dog" in chat("ask: Rex | bark", "wrong:").choices[0]
    reply = chat("1")
    assert (reply.verdict, reply.score) == ("yes", 1)
    assert "repair" in {step.source for step in reply.proof}


def test_moving_on_from_a_complaint_changes_nothing(beagle):
    assert beagle("wrong:", "ask: Rex | bark").verdict == "yes"
    assert beagle("tell: Al | hums").kind == "learned"


def test_ruling_out(beagle):
    beagle("wrong: all beagle | is not | a dog")
    assert (beagle.verdict("Rex | is | a dog"), beagle.verdict("Rex | bark")) == ("no", "unknown")


def test_a_repair_beats_the_lexicon(chat):
    chat("recipe: Pasta verde | pasta, pesto", "wrong: all pesto | not has | nuts")
    assert chat.verdict("Pasta verde | contain | nuts") != "yes"
    assert chat.verdict("Pasta verde | contain | basil") == "yes"


def test_exceptions_nest_and_go_when_forgotten(chat):
    chat.tell("all birds | fly", "all penguins | are | birds", "Pip, Zip | are | penguins", "Tweety | is | a bird")
    chat("wrong: all penguins | not fly", "wrong: Zip | flies")
    chat.restart()
    assert [chat.verdict(f"{name} | fly") for name in ("Tweety", "Pip", "Zip")] == ["yes", "no", "yes"]
    assert chat.verdict("Pip | is | a bird") == "yes"
    chat("forget: all penguins | not fly")
    assert chat.verdict("Pip | fly") == "yes"


def test_an_exception_covers_every_rule_that_would_clash(chat):
    chat.tell("all birds | fly", "X | has | wings > X | flies", "Pip | is | a bird", "Pip | has | wings")
    chat("wrong: Pip | not fly")
    assert [chat.verdict(each) for each in ("Pip | fly", "Pip | is | a bird", "Pip | has | wings")] == [
        "no",
        "yes",
        "yes",
    ]


def test_the_later_of_two_repairs_wins_and_says_so(chat):
    reply = chat("wrong: all skrei | is | a fish", "wrong: all skrei | is not | a fish")
    assert "replaces your earlier repair" in reply.text
    assert chat.stored() == ["no skrei is a fish"]


def test_a_misread_statement_is_replaced(chat):
    chat.tell("Al | likes | tea", "Bo | likes | tea")
    chat("wrong: Bo | likes | coffee")
    assert chat.stored() == ["Al likes tea", "Bo likes coffee"]
    assert chat("/edit 1 tell: Al | hates | tea").kind == "repaired"
    assert chat("/edit 3 none:").kind == "error"
    assert chat.stored() == ["Al hates tea", "Bo likes coffee"]


@pytest.mark.parametrize(
    ("told", "clashing"),
    [
        (["Al | smokes"], "Al | not smokes"),
        (["all cats | purr", "Tib | is | a cat"], "Tib | not purr"),
        (["Tib | is | a cat", "Tib | not purr"], "all cats | purr"),
        (["all birds | fly", "all emus | are | birds"], "all emus | not fly"),
        (["Al | teaches | art | on Mondays"], "Al | not teach | art"),
        (["Al | is | 30"], "Al | is | 31"),
        (["tea | is | my favourite drink"], "milk | is | my favourite drink"),
        (
            ["Al | hums OR Al | skis", "Al | hums > Al | skis", "Al | skis > Al | hums"],
            "Al | not hums OR Al | not skis",
        ),
    ],
)
def test_a_clash_is_not_stored_until_the_user_sides_with_it(chat, told, clashing):
    chat.tell(*told)
    before, reply = chat.stored(), chat(f"tell: {clashing}")
    assert (reply.kind, chat.stored()) == ("conflict", before)
    assert "user" in {step.source for step in reply.proof}
    assert chat("reply: new").kind == "repaired"
    assert chat.verdict(clashing) == "yes"


def test_change_retires_only_what_cannot_still_hold(chat):
    chat.tell("Al | lives | in Oslo", "Al | plays | chess", "the key | is | in the shed")
    chat("change: Al | lives | in Rome", "change: Al | plays | golf", "change: the key | is | under the mat")
    assert chat.stored() == ["Al lives in Rome", "Al plays chess", "Al plays golf", "the key is under the mat"]
    assert "retired Al lives in Oslo" in chat("/history Oslo").text


def test_a_repeat_adds_nothing(chat):
    chat.tell("all cats | purr", "X | is | a cat > X | purrs", "Al | hums", "al | hummed")
    assert len(chat.stored()) == 2


@pytest.mark.parametrize(
    ("told", "correction", "stored"),
    [
        ("Al | teaches | Latin", "meant: Greek", ["Al teaches Greek"]),
        ("the quiz | is | on Tuesday", "meant: Friday", ["the quiz is on Friday"]),
        ("Oona | has | the key", "meant: Una; Oona", ["Una has the key"]),
        ("Al | likes | tea, jam", "meant: figs; jam", ["Al likes figs", "Al likes tea"]),
        ("Al | likes | tea, jam", "meant: figs", ["Al likes jam", "Al likes tea"]),
        (
            "Al | studies | art",
            "change: Al | not has | art; Al | has | law",
            ["Al does not study art", "Al studies law"],
        ),
        ("Al | is | allergic | to eggs", "change: Al | not has | his egg allergy", ["Al is not allergic to egg"]),
    ],
)
def test_a_correction_may_lean_on_what_was_just_said(chat, told, correction, stored):
    chat.tell(told)
    chat(correction)
    assert chat.stored() == stored


@pytest.mark.parametrize("correction", ["except: Al", "wrong: Al | not does"])
def test_an_exception_to_the_last_answer(chat, correction):
    chat.tell("all porters | wear | a cap", "Al, Bo | are | porters")
    assert chat("ask: Al | wear | a cap", correction).verdict == "no"
    assert chat.verdict("Bo | wear | a cap") == "yes"
