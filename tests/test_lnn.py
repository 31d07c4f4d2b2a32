"""Bounds, the paper's two examples, and the LNN's jobs in conversation."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.lnn.bounds import Bounds, and_gate, implies_gate, not_gate, or_gate
from assistant.lnn.network import Network, Neuron, Quantifier

TRUE, FALSE, UNKNOWN = Bounds(1, 1), Bounds(0, 0), Bounds(0, 1)
EXAMPLE_1 = [
    "forall x, y, z: American(x) & Weapon(y) & Sells(x, y, z) & Hostile(z) -> Criminal(x)",
    "forall x: Missile(x) & Owns(nono, x) -> Sells(west, x, nono)",
    "forall x: Missile(x) -> Weapon(x)",
    "forall x: Enemy(x, america) -> Hostile(x)",
    "Owns(nono, m1) & Missile(m1) & Missile(m2) & Missile(m3) & American(west)",
    "Enemy(nono, america) & Enemy(wakanda, america) & Enemy(gotham, america)",
]


def test_gates():
    assert and_gate(1, 1).upward([Bounds(0.8, 1), Bounds(0.7, 0.9)]) == (0.5, 0.9)
    assert and_gate(2, 1).upward([Bounds(0.8, 1), TRUE]) == (0.6, 1)
    assert or_gate(1, 1).upward([Bounds(0.2, 0.3), Bounds(0.1, 0.4)]) == (0.3, 0.7)
    assert not_gate().upward([Bounds(0.2, 0.3)]) == (0.7, 0.8)
    assert implies_gate().downward(TRUE, [TRUE, UNKNOWN], 1) == TRUE
    assert implies_gate().downward(TRUE, [UNKNOWN, FALSE], 0) == FALSE
    assert implies_gate().downward(TRUE, [UNKNOWN, TRUE], 0) == UNKNOWN


TENTHS = st.integers(0, 10).map(lambda n: n / 10)


@given(
    st.sampled_from([and_gate, or_gate, implies_gate]),
    st.tuples(TENTHS, TENTHS),
    st.tuples(*[st.sampled_from([0.5, 1, 2])] * 2),
    TENTHS,
)
def test_a_downward_pass_never_excludes_the_true_value(make, values, weights, slack):
    gate = make(*weights)
    output = gate.upward([Bounds(each, each) for each in values])
    loose = [Bounds(max(0, each - slack), min(1, each + slack)) for each in values]
    for at, value in enumerate(values):
        lower, upper = gate.downward(output, loose, at)
        assert lower - 1e-6 <= value <= upper + 1e-6


@pytest.mark.parametrize(
    ("quantifier", "given_bounds", "handed_down"),
    [
        (Quantifier.FORALL, TRUE, TRUE),
        (Quantifier.FORALL, FALSE, UNKNOWN),
        (Quantifier.EXISTS, TRUE, UNKNOWN),
        (Quantifier.EXISTS, FALSE, FALSE),
    ],
)
def test_quantifiers_hand_down_only_the_sound_bound(quantifier, given_bounds, handed_down):
    network, instance = Network(), Neuron("p")
    network.give(network.connect(Neuron("q", operator=quantifier), [instance]), given_bounds)
    network.converge()
    assert instance.bounds == handed_down


def test_example_1(chat):
    assert [chat(f"/assert {each}").kind for each in EXAMPLE_1] == ["learned"] * 6
    reply = chat("/trace Criminal(west)")
    assert reply.verdict == "yes"
    assert not [word for word in ("m2", "m3", "wakanda", "gotham") if word in reply.text.lower()]
    atoms = [(step.node, step.rule) for step in reply.trace if step.node.islower()]
    assert {node for node, rule in atoms if rule == "Input"} == {"american", "missile", "enemy", "own"}
    assert {node for node, rule in atoms if rule == "DI"} == {"sell", "weapon", "hostile", "criminal"}
    assert [step.t for step in reply.trace] == sorted(step.t for step in reply.trace)
    assert (reply.trace[-1].node, reply.trace[-1].grounding, reply.trace[-1].bounds) == ("criminal", ("west",), (1, 1))
    assert chat.verdict("west | is | a criminal") == "yes"


def test_example_2(chat):
    chat(
        "/assert Square(c) & Square(k)",
        "/assert forall x: Square(x) -> Rectangle(x)",
        "/assert forall x: Rectangle(x) -> Foursides(x)",
    )
    trace = chat("/trace exists x: Foursides(x)").trace
    assert [step.rule for step in trace] == ["Input"] * 3 + ["DI"] * 4 + ["UI"]
    assert trace[-1].node == "Exists"
    assert {step.grounding for step in trace} == {("c",), ("*",)}


def test_a_recursive_proof_is_not_circular(chat):
    chat("/assert forall x, y: knows(x, y) -> knows(y, x)", "/assert knows(al, bo)")
    trace = chat("/trace knows(bo, al)").trace
    assert [(step.grounding, step.rule) for step in trace if step.node == "know"] == [
        (("al", "bo"), "Input"),
        (("bo", "al"), "DI"),
    ]


def test_graded_statements_travel_as_bounds(chat):
    chat.tell("all birds | usually fly", "Pip | is probably | a bird")
    assert chat("/trace flies(Pip)").trace[-1].bounds == (0.55, 1)


def test_so_now_and_what_is_known(chat):
    chat.tell("all cats | purr", "X | purr AND X | is | fed > X | is | happy", "Tib | is | a cat")
    assert chat.tell("Tib | is | fed").text.endswith("So now Tib is happy.")
    assert chat("about: Tib").text.endswith("It follows that:\n  - Tib purrs\n  - Tib is happy")


def test_proofs_of_both_engines_can_be_drawn(chat, tmp_path):
    chat.tell("all cats | purr", 'Tib"] | is | a cat')
    tree = chat('ask: Tib"] | purr', "/draw").text.splitlines()
    assert [line[:4] for line in tree] == ["3. s", "├─ 1", "└─ 2"]
    chat(f"/draw {tmp_path / 'proof.dot'}", '/trace ask: Tib"] | purr', f"/draw {tmp_path / 'trace.mmd'}")
    dot, mermaid = ((tmp_path / name).read_text() for name in ("proof.dot", "trace.mmd"))
    assert "n0 -> n2;" in dot
    assert 'Tib\\"]' in dot
    assert 'subgraph t0["t = 0"]' in mermaid
    assert "Tib#34;#93;" in mermaid
