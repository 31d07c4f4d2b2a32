"""Forget, undo and erase."""

import tempfile
from pathlib import Path

from conftest import Chat, ScriptedModels
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule


def test_forgetting_half_a_sentence_says_what_no_longer_follows(chat):
    chat.tell("X | is | a vet > X | is | busy", "Al | is | a vet; Al | hums")
    reply = chat("forget: Al | is | a vet")
    assert reply.kind == "forgot"
    assert "no longer follows that Al is busy" in reply.text
    assert (chat.verdict("Al | is | busy"), chat.verdict("Al | hums")) == ("unknown", "yes")


def test_a_paraphrase_goes_too_but_a_narrower_fact_stays(chat):
    chat.models.entails["Sam purchased a bike.", "Sam bought a bike."] = 0.98
    chat.models.believe("a beagle", "a dog")
    chat.tell("Al | bought | a bike", "Al | purchased | a bike", "Al | has | a dog, a beagle")
    reply = chat("forget: Al | bought | a bike", "forget: Al | has | a dog")
    assert chat.stored() == ["Al has a beagle"]
    assert 'still follows from "Al has a beagle"' in reply.text


def test_forgetting_what_is_not_stored_changes_nothing(chat):
    chat.tell("Al | hums")
    assert (chat("forget: Bo | hums").kind, chat("/forget 99").kind) == ("clarify", "error")
    assert chat.stored() == ["Al hums"]


def test_forgetting_a_recipe_takes_its_ingredients(chat):
    chat("recipe: Leek pie | leeks, cream", "tell: Al | likes | leeks", "drop: the leek pie")
    assert chat.stored() == ["Al likes leeks"]


def test_erase_asks_first_and_leaves_no_trace_on_disk(chat):
    chat.tell("Zebulon | has | gout; Al | hums", *(f"Zebulon | keeps | a pet{n}" for n in range(12)))
    chat("ask: Zebulon | keep | a dog", "forget: Zebulon | has | gout")
    assert chat("/erase zebulon", "no").kind == "other"
    assert len(chat.stored()) == 13
    assert chat("/erase zebulon", "yes").kind == "forgot"
    assert chat.stored() == ["Al hums"]
    assert not [path for path in chat.home.rglob("*") if path.is_file() and b"zebulon" in path.read_bytes().lower()]
    chat("/undo")
    assert not [text for text in chat.stored() if "Zebulon" in text]


NAMES, VERBS = ("Al", "Bo"), ("hums", "skis")
FACTS = st.tuples(st.sampled_from(NAMES), st.sampled_from(VERBS))


class AgainstAReferenceModel(RuleBasedStateMachine):
    """The model is a dict of signed facts under one fixed rule, whoever hums naps, with a stack for undo."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.chat = Chat(Path(self.folder.name), ScriptedModels())
        self.chat.tell("X | hums > X | naps")
        self.states = [{}]

    def become(self, state):
        self.states += [state] * (state != self.states[-1])

    @rule(fact=FACTS, holds=st.booleans())
    def tell(self, fact, holds):
        clashes = self.states[-1].get(fact, holds) != holds
        assert self.chat(f"tell: {frames(fact, holds)}").kind == ("conflict" if clashes else "learned")
        self.become({fact: holds} | self.states[-1])

    @rule(fact=FACTS, holds=st.booleans())
    def repair(self, fact, holds):
        assert self.chat(f"wrong: {frames(fact, holds)}").kind == "repaired"
        self.become(self.states[-1] | {fact: holds})

    @rule(fact=FACTS, holds=st.booleans())
    def forget(self, fact, holds):
        self.chat(f"forget: {frames(fact, holds)}")
        self.become({each: value for each, value in self.states[-1].items() if (each, value) != (fact, holds)})

    @rule()
    def undo(self):
        if len(self.states) > 1:
            assert self.chat("/undo").kind == "undone"
            self.states.pop()

    @rule()
    def restart(self):
        self.chat.restart()

    @invariant()
    def answers_agree(self):
        state = self.states[-1]
        for name in NAMES:
            for verb in VERBS:
                assert (
                    self.chat.verdict(f"{name} | {verb}")
                    == {True: "yes", False: "no", None: "unknown"}[state.get((name, verb))]
                )
            assert self.chat.verdict(f"{name} | naps") == ("yes" if state.get((name, "hums")) else "unknown")

    def teardown(self):
        self.chat.session.close()
        self.folder.cleanup()


def frames(fact, holds):
    return f"{fact[0]} | {'' if holds else 'not '}{fact[1]}"


TestAgainstAReferenceModel = AgainstAReferenceModel.TestCase
TestAgainstAReferenceModel.settings = settings(max_examples=12, stateful_step_count=20)
