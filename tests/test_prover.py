"""The prover and the LNN against z3, on random function-free theories."""

import random
from itertools import product

import pytest
import z3
from conftest import ScriptedModels

from assistant.dialogue.consequences import clash, trace
from assistant.knowledge.base import KnowledgeBase
from assistant.knowledge.reasoner import Reasoner
from assistant.knowledge.scoring import Scorer
from assistant.knowledge.statements import Statement
from assistant.knowledge.theory import Level
from assistant.logic.checker import InvalidProofError, check
from assistant.logic.formulas import ForAll, Or
from assistant.logic.proofs import Premise, Source, infer, suppose
from assistant.logic.syntax import Const, Var, literal
from assistant.logic.unification import substitute, variables_of
from assistant.settings import Settings
from kb_store.store import Store

PEOPLE = [Const(name, name) for name in ("ann", "bob", "cy")]
VERBS = {"hum": 1, "ski": 1, "nap": 1, "jog": 1, "see": 2}


def random_literal(r, terms, positive=None):
    verb = r.choice(list(VERBS))
    slots = {role: r.choice(terms) for role in ("subject", "object")[: VERBS[verb]]}
    return literal(verb, slots, r.random() < 0.5 if positive is None else positive)


def random_theory(r):
    facts = [(random_literal(r, PEOPLE, r.random() < 0.75),) for _ in range(r.randint(0, 5))]
    terms = [Var("X")] * r.choice((3, 20)) + [Var("Y"), r.choice(PEOPLE)]
    return facts + [
        tuple(random_literal(r, terms) for _ in range(r.choice((2, 2, 3, 3, 3)))) for _ in range(r.randint(4, 18))
    ]


def as_z3(each):
    atom = z3.Bool((each if each.positive else ~each).key)
    return atom if each.positive else z3.Not(atom)


def satisfiable(clauses):
    solver = z3.Solver()
    for clause in clauses:
        variables = variables_of(clause)
        for values in product(PEOPLE, repeat=len(variables)):
            solver.add(z3.Or([as_z3(substitute(each, dict(zip(variables, values, strict=True)))) for each in clause]))
    return solver.check() == z3.sat


def statement(clause):
    return Statement(ForAll(tuple(variables_of(clause)), Or(clause)) if len(clause) > 1 else clause[0])


@pytest.fixture
def reasoner_over(tmp_path):
    store = Store(tmp_path, "random")
    base = KnowledgeBase(store)

    def load(clauses):
        base.begin("test")
        base.retire([base.from_record(each) for each in store.statements.search()])
        present = [Statement(literal("exist", {"subject": each})) for each in PEOPLE]
        base.add([*present, *map(statement, clauses)])
        return Reasoner(base, Scorer(store, ScriptedModels()), Settings())

    with store.database.transaction():
        yield load
    store.close()


def consistent_theories(seed, count):
    r = random.Random(seed)
    theories = (random_theory(r) for _ in range(count))
    return [(each, r) for each in theories if satisfiable(each)]


def test_verdicts_match_z3(reasoner_over):
    seen = set()
    for clauses, r in consistent_theories(1, 150):
        reasoner = reasoner_over(clauses)
        for goal in (random_literal(r, PEOPLE) for _ in range(4)):
            expected = (
                "yes"
                if not satisfiable([*clauses, (~goal,)])
                else "no"
                if not satisfiable([*clauses, (goal,)])
                else "unknown"
            )
            outcome = reasoner.decide(goal, Level.STATED)
            assert (outcome.verdict, outcome.pro.limit_reached) == (expected, False), (clauses, goal)
            by_cases = any(step.premise is None for proof in outcome.proofs for step in proof.walk())
            seen.add((expected, by_cases))
    assert seen >= {("yes", False), ("no", False), ("unknown", False)}
    assert any(by_cases for _, by_cases in seen)


def test_who_questions_match_z3(reasoner_over):
    gap, answered = Var("?who"), 0
    for clauses, r in consistent_theories(2, 80):
        question = random_literal(r, PEOPLE).put("subject", gap)
        expected = {each for each in PEOPLE if not satisfiable([*clauses, (~question.put("subject", each),)])}
        found, _ = reasoner_over(clauses).solve(question, gap, Level.STATED)
        assert set(found) == expected, (clauses, question)
        answered += bool(expected)
    assert answered > 10


def test_the_order_of_telling_changes_no_proof(reasoner_over):
    def proofs(clauses, goals):
        reasoner = reasoner_over(clauses)
        outcomes = (reasoner.decide(goal, Level.STATED) for goal in goals)
        return [[step.conclusion for proof in each.proofs for step in proof.walk()] for each in outcomes]

    for clauses, r in consistent_theories(3, 30):
        goals = [random_literal(r, PEOPLE) for _ in range(4)]
        assert proofs(clauses, goals) == proofs(clauses[::-1], goals)


def test_the_lnn_is_sound(reasoner_over):
    settled = clashes = 0
    for clauses, r in consistent_theories(4, 100):
        reasoner = reasoner_over(clauses)
        for goal in (random_literal(r, PEOPLE) for _ in range(6)):
            verdict = trace(reasoner, goal)[0].verdict
            if verdict != "unknown":
                settled += 1
                assert not satisfiable([*clauses, (~goal if verdict == "yes" else goal,)])
            if clash(reasoner, Statement(goal)):
                clashes += 1
                assert not satisfiable([*clauses, (goal,)])
    assert settled > 15
    assert clashes > 5


def test_one_clash_does_not_prove_everything(reasoner_over):
    hums, skis = (literal(verb, {"subject": PEOPLE[0]}) for verb in ("hum", "ski"))
    reasoner = reasoner_over([(hums,), (~hums,), (hums, literal("nap", {"subject": PEOPLE[1]}))])
    assert reasoner.decide(hums, Level.STATED).verdict == "conflict"
    assert reasoner.decide(skis, Level.STATED).verdict == "unknown"


def test_the_checker_refuses_bad_steps():
    x, (ann, bob, _) = Var("X"), PEOPLE
    hums, skis = (lambda who: literal("hum", {"subject": who})), (lambda who: literal("ski", {"subject": who}))
    rule, fact = Premise((~hums(x), skis(x)), Source.USER), infer(hums(ann), Premise((hums(ann),), Source.USER), ())
    check(infer(skis(ann), rule, (fact,)))
    supposed = infer(hums(ann), suppose(hums(ann)), ())
    for bad in (infer(skis(bob), rule, (fact,)), infer(skis(x), rule, (fact,)), infer(skis(ann), rule, ()), supposed):
        with pytest.raises(InvalidProofError):
            check(bad)
