import pytest

FLATMATES = "X | lives | in Y AND Z | lives | in Y > X | splits | bills | with Z"
CASES = {
    "contraposition": (["all cats | purr", "Rex | not purr"], "Rex | is | a cat", "no"),
    "no converse": (["all cats | purr", "Rex | purrs"], "Rex | is | a cat", "unknown"),
    "cases": (
        ["Bo | sings OR Bo | acts", "X | sings > X | is | busy", "X | acts > X | is | busy"],
        "Bo | is | busy",
        "yes",
    ),
    "a cycle": (
        ["X | feeds | Y AND Y | feeds | Z > X | feeds | Z", "Al | feeds | Bo", "Bo | feeds | Al"],
        "Al | feeds | Cy",
        "unknown",
    ),
    "about a kind": (["all snarks | are | boojums", "all boojums | not glow"], "all snarks | glow", "no"),
    "one is not all": (["the cat | is | asleep"], "all cats | are | asleep", "unknown"),
    "a rule alone makes nothing exist": (["X | is | a dragon > the town | burns"], "the town | burns", "unknown"),
    "less detail": (["Bo | teaches | art | on Mondays"], "Bo | teach | art", "yes"),
    "more detail": (["Bo | teaches | art"], "Bo | teach | art | on Mondays", "unknown"),
    "more detail denied": (["Bo | not teach | art"], "Bo | teach | art | on Mondays", "no"),
    "negation goes down": (["Bo | not eat | fish"], "Bo | eat | trout", "no"),
    "negation never goes up": (["Bo | not eat | trout"], "Bo | eat | fish", "unknown"),
    "an allergy goes down": (["Bo | is | allergic | to nuts"], "Bo | is | allergic | to walnuts", "yes"),
    "an allergy never goes up": (["Bo | is | allergic | to walnuts"], "Bo | is | allergic | to nuts", "unknown"),
    "a name is no kind": (["Basil | is | my cousin", "all herbs | need | water"], "Basil | need | water", "unknown"),
    "a fake is not the thing": (["Bo | has | a fake gun"], "Bo | have | a gun", "unknown"),
    "parts of a phrase": (["Bo | loves | all spicy dish", "Zing | is | spicy, a dish"], "Bo | love | Zing", "yes"),
    "places nest": (["the key | is | in the box", "the box | is | in the shed"], "the key | is | in the shed", "yes"),
    "marriage": (["Al | is | married | to Bo"], "Bo | is | married | to Al", "yes"),
    "kinship": (["Al | is | Bo's grandmother"], "Bo | is | Al's grandchild", "yes"),
    "ages": (["Al | is | 7", "Bo | is | 12 years old"], "Al | is | older | than Bo", "no"),
    "a threshold": (
        ["X | weighs | over 20 kg > X | is | heavy", "the box | weighs | 25000 g"],
        "the box | is | heavy",
        "yes",
    ),
    "a possessive in a rule": (
        ["X | coaches | Y > X | signs | Y's form", "Al | coaches | Bo"],
        "Al | sign | Bo's form",
        "yes",
    ),
    "some": (["some cats | hunt", "X | hunt > X | is | quick"], "some cats | are | quick", "yes"),
    "an indefinite is no individual": (
        [
            "X | is | a parent | of Y > Y | is | a child | of X",
            "Al | is | a parent | of Bo",
            "Bo | is | a parent | of Cy",
        ],
        "Cy | is | a parent | of Bo",
        "unknown",
    ),
    "what is owned says nothing of its kind": (
        ["Al | owns | X > X | is | a toy", "Al | owns | a car", "Bo | has | a car"],
        "Bo | has | a toy",
        "unknown",
    ),
    "a flat each is not the same flat": (
        [FLATMATES, "Al | lives | in a flat", "Bo | lives | in a flat"],
        "Al | split | bills | with Bo",
        "unknown",
    ),
    "a named flat is the same flat": (
        [FLATMATES, "Al | lives | in the attic flat", "Bo | lives | in the attic flat"],
        "Al | split | bills | with Bo",
        "yes",
    ),
    "any drill meets a need": (
        ["X | needs | Y AND Z | owns | Y > Z | helps | X", "Al | needs | a drill", "Bo | owns | a drill"],
        "Bo | help | Al",
        "yes",
    ),
    "nobody is their own husband": (["Al | hums; Bo | is | her husband"], "Bo | is | Al's husband", "yes"),
    "all but one": (
        ["X | is | a lodger AND X | is not | Wystan > X | pays", "Prue | is | a lodger"],
        "Prue | pay",
        "yes",
    ),
    "opposites": (["the tank | is | empty"], "the tank | is | full", "no"),
    "each other": (["Al, Bo | are | cousins"], "Bo | is | Al's cousin", "yes"),
    "heights": (["Al | is | 182 cm tall", "Bo | is | 1.65 m tall"], "Bo | is | taller | than Al", "no"),
    "kept somewhere": (["we | keep | the candles | in the loft"], "the candles | are | in the loft", "yes"),
    "a named pet": (["I | have | Rex", "Rex | is | a dog"], "I | have | a dog", "yes"),
}


@pytest.mark.parametrize(("told", "asked", "verdict"), CASES.values(), ids=CASES)
def test_exact_reasoning(chat, told, asked, verdict):
    chat.tell(*told)
    assert chat.verdict(asked) == verdict


def test_a_model_step_is_marked_scored_and_cached_across_restarts(chat):
    chat.models.believe("a beagle", "a dog", 0.94)
    chat.tell("all Dogs | need | a walk", "Rex | is | a beagle")
    reply = chat("ask: Rex | need | a walk")
    assert (reply.verdict, reply.score) == ("yes", 0.94)
    assert [(step.text, step.source) for step in reply.proof if step.source != "derived"] == [
        ("Rex is a beagle", "user"),
        ("a beagle is a dog", "model"),
        ("every dog needs a walk", "user"),
    ]
    chat.restart()
    chat.models.judged.clear()
    assert chat("ask: Rex | need | a walk") == reply
    assert chat.models.judged == []


def test_the_model_never_disputes_the_user(chat):
    chat.models.believe("a beagle", "a dog")
    chat.tell("all dogs | bark", "Rex | is | a beagle", "Rex | is not | a dog")
    assert chat.verdict("Rex | bark") == "unknown"


@pytest.mark.parametrize(
    ("specific", "general"), [("a sea lion", "a lion"), ("a spider", "an insect"), ("eggplant", "egg")]
)
def test_false_friends_are_refused_however_sure_the_model_is(chat, specific, general):
    chat.models.believe(specific, general, 0.99)
    chat.tell(f"Bo | found | {specific}")
    assert chat.verdict(f"Bo | found | {general}") == "unknown"


def test_top_b_candidates_come_from_the_vector_index(chat):
    chat.models.believe("a hunting hound", "a hunting dog")
    chat.tell(*(f"Bo | keeps | a thing{n}" for n in range(30)), "Bo | keeps | a hunting hound")
    assert chat.verdict("Bo | keep | a hunting dog") == "yes"
    assert len({pair for pair in chat.models.judged if "florbin" not in pair[0]}) < 30
    assert (chat.home / "bases" / "default" / "chroma" / "chroma.sqlite3").exists()


def test_unknown_names_the_missing_fact_and_the_closest_guess(chat):
    chat.models.believe("a wolf", "a dog", 0.4)
    chat.tell("all dogs | bark", "Rex | is | a wolf")
    text = chat("ask: Rex | bark").text
    assert "It would follow if Rex is a dog" in text
    assert '"a wolf is a dog" (0.40)' in text


def test_a_search_limit_is_not_reported_as_nothing_following(chat):
    chat.tell(*(f"X | is | a k{n} > X | is | a k{n + 1}" for n in range(12)), "Bo | is | a k0")
    chat.settings["max_steps"] = 5
    chat.restart()
    reply = chat("ask: Bo | is | a k12")
    assert reply.verdict == "unknown"
    assert "limit" in reply.text


def test_why_gives_several_proofs_best_first(chat):
    chat.models.believe("a beagle", "a dog", 0.9)
    chat.models.believe("a puppy", "a dog", 0.97)
    chat.tell("all dogs | bark", "Rex | is | a beagle, a puppy")
    reply = chat("ask: Rex | bark", "/why")
    assert [proof[-1].score for proof in (reply.proof, *reply.other_proofs)] == [0.97, 0.9]


@pytest.mark.parametrize(
    ("told", "asked", "names"),
    [
        (["the key | is | under the mat"], "ask: the key | is | where", ["mat"]),
        (["the quiz | is | on Friday"], "ask: the quiz | is | when", ["on Friday"]),
        (["Al | bought | mangoes", "Bo | bought | screws"], "ask: who | bought | fruit", ["Al"]),
        (["Al | can not swim", "Bo | can swim"], "ask: who | can not swim", ["Al"]),
        (["I | have | Tib, Mog, Rex", "Tib, Mog | are | cats"], "count: I | have | what cats", ["2", "Mog", "Tib"]),
        (["Al | has | three cats"], "count: Al | have | what cats", ["3", "three cats"]),
        (["Al | is | 7, a pupil"], "ask: Al | is | what age", ["7"]),
        (["all dogs | need | a walk"], "ask: what | needs | a walk", ["dogs"]),
        (["all pandas | eat | bamboo"], "ask: all pandas | eat | what", ["bamboo"]),
        (["we | have | a purple tent"], "ask: our tent | is | what colour", ["purple"]),
        (
            ["X | is | repair AND X | is | over $9 > X | needs | a quote", "the roof repair | was | $20"],
            "ask: what repairs | need | a quote",
            ["roof repair"],
        ),
        (["4471 | is | the door code"], "ask: what | is | the door code", ["4471"]),
    ],
)
def test_who_what_where_when_and_how_many(chat, told, asked, names):
    chat.tell(*told)
    assert chat.names(asked) == names


def test_graded_statements_give_graded_answers(chat):
    chat.tell("all birds | usually fly", "X | fly > X | probably nests", "Tweety | is | a bird", "Bo | sometimes hums")
    assert (chat("ask: Tweety | fly").score, chat("ask: Tweety | nest").score) == (0.8, 0.55)
    assert chat.verdict("Bo | hum") == "unknown"
    chat.tell("Tweety | not fly")
    assert (chat.verdict("Tweety | fly"), chat.verdict("Tweety | nest")) == ("no", "unknown")


def test_bases_share_nothing(chat):
    chat.tell("Al | hums")
    assert chat("/use other", "ask: Al | hums").verdict == "unknown"
    assert chat("/use default", "ask: Al | hums").verdict == "yes"
