"""From frames to what is stored, what is read back, and who is meant."""

from datetime import date

import pytest

from assistant.language.amounts import parse_amount, within
from assistant.language.dates import anchored


@pytest.mark.parametrize(
    ("frames", "stored"),
    [
        ("Ada | lives | in Oslo", ["Ada lives in Oslo"]),
        ("Ada | lives in | Oslo", ["Ada lives in Oslo"]),
        ("I | am | allergic | to kiwi, figs", ["you are allergic to figs", "you are allergic to kiwi"]),
        ("Gran | did not give | a ring | to Bo", ["Gran did not give a ring to Bo"]),
        ("Ada, Bo | can not swim", ["Ada cannot swim", "Bo cannot swim"]),
        ("Kofi | is | in Accra / in Lagos", ["either Kofi is in Accra or Kofi is in Lagos"]),
        ("Luis | is | Maya's husband", ["Luis is Maya's husband"]),
        ("Emma | was | written | by Austen", ["Austen wrote Emma"]),
        ("all Mice | eat | cheese", ["every mouse eats cheese"]),
        ("all reptile | not has | fur", ["no reptile has fur"]),
        ("all birds | usually fly", ["probably every bird flies"]),
        ("X | is | a person AND X | drives > X | needs | a licence", ["if X drives, then X needs a licence"]),
        ("X | employs | Y > X | pays | Y's tax", ["if X employs Y, then X pays Y's tax"]),
        ("all member | pays OR all member | helps", ["if X is a member, then either X pays or X helps"]),
        ("the tart | is | a dish | with figs | in it", ["the tart has figs", "the tart is a dish"]),
        ("Ivo | is | a singer | in the choir", ["Ivo is a singer", "Ivo is in the choir"]),
        ("Bo | painted | the hall and the loft", ["Bo painted the hall", "Bo painted the loft"]),
        ("Bo | works | in the north | of Peru", ["Bo works in the north of Peru"]),
        ("all owls | are | a kind of bird", ["every owl is a bird"]),
        ("Bo | is | a vegitarian", ["Bo is a vegetarian"]),
        ("Bo | is | a dabbit", ["Bo is a dabbit"]),
        ("李明 | likes | Şule", ["李明 likes Şule"]),
    ],
)
def test_read_back_is_made_from_the_clauses(chat, frames, stored):
    reply = chat.tell(frames)
    assert chat.stored() == stored
    assert all(text in reply.text for text in stored)


@pytest.mark.parametrize(
    ("told", "asked"),
    [
        ("Ada | lived | in Oslo", "ada | live | in oslo"),
        ("Ada | has bought | mice", "Ada | did buy | a mouse"),
        ("Ada | is taking | the train", "Ada | take | the train"),
        ("Ada | has to wear | a badge", "Ada | must wear | a badge"),
        ("Zoë | likes | crème brûlée", "zoe | like | creme brulee"),
        ("Bo | is | a member of the choir", "Bo | is | a member | of the choir"),
        ("Carlos Reyes | boxes", "Carlos | box"),
        ("Dr Okafor | sings", "Okafor | sing"),
    ],
)
def test_one_predicate_for_one_meaning(chat, told, asked):
    chat.tell(told)
    assert chat.verdict(asked) == "yes"


@pytest.mark.parametrize(
    ("one", "other"), [("Andreas", "Andrea"), ("andreas", "andrea"), ("marit", "maret"), ("李", "黎")]
)
def test_similar_names_stay_apart(chat, one, other):
    chat.tell(f"{one} | is | a doctor")
    assert chat.verdict(f"{other} | is | a doctor") == "unknown"


def test_pronouns_and_roles_across_messages(chat):
    chat.tell(
        "Ada | is | My sister", "She | works | in Cork", "I | is called | Wen", "I | bought | a bike", "It | is | red"
    )
    assert chat.names("ask: my sister | work | where") == ["Cork"]
    assert chat.names("ask: Wen's bike | is | what colour") == ["red"]
    assert chat.names("ask: who | bought | a bike") == ["Wen"]


def test_a_role_named_later_is_the_same_person(chat):
    chat.tell("My boss | lives | in Ayr", "Fiona | is | my boss")
    assert chat.verdict("Fiona | live | in Ayr") == "yes"


def test_an_object_pronoun_is_not_its_own_subject(chat):
    chat("recipe: Hash | potatoes", "tell: chorizo | is | in it")
    assert "Hash has chorizo" in chat.stored()


def test_an_ambiguous_reference_is_asked_about_and_then_stored(chat):
    chat.tell("Ada, Bea | are | nurses")
    question = chat("tell: She | keeps | bees")
    assert (question.kind, set(question.choices)) == ("clarify", {"Ada", "Bea"})
    assert len(chat.stored()) == 2
    assert chat("Bea").kind == "learned"
    assert chat.names("ask: who | keeps | bees") == ["Bea"]


def test_a_pronoun_with_nobody_to_refer_to_stores_nothing(chat):
    assert chat("tell: He | is | a vet").kind == "clarify"
    assert chat.stored() == []


@pytest.mark.parametrize(
    ("specific", "general", "expected"),
    [
        ("1.5 hours", "more than 80 minutes", True),
        ("1h 10m", "under 45 min", False),
        ("half an hour", "under 30 minutes", False),
        ("half an hour", "30 minutes or less", True),
        ("$1,250", "above $1,000", True),
        ("2 kg", "at least 1500 g", True),
        ("twenty-one", "over 18", True),
        ("over 10", "over 20", None),
        ("3 km", "under 5 kg", None),
        ("20 euros", "under $50", None),
    ],
)
def test_amounts_compare_by_arithmetic(specific, general, expected):
    assert within(parse_amount(specific), parse_amount(general)) is expected


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("tomorrow", "on 1 March 2028"),
        ("last night", "on 28 February 2028"),
        ("next Tuesday", "on 7 March 2028"),
        ("last Friday", "on 25 February 2028"),
        ("last week", "in the week of 21 February 2028"),
        ("two years ago", "in 2026"),
        ("on Fridays", None),
    ],
)
def test_relative_dates_become_dates(phrase, expected):
    assert anchored(phrase, date(2028, 2, 29)) == expected


@pytest.mark.parametrize(
    ("told", "echo", "added"),
    [
        ("Ada | is | my aunt; Ada | is | allergic | to nuts", "So is Bo.", ["Bo is allergic to nuts"]),
        ("Ada | likes | tea, jam", "Bo does too", ["Bo likes jam", "Bo likes tea"]),
        ("Ada | can not eat | eggs", "Bo can't either.", ["Bo cannot eat eggs"]),
        ("Ada | not drives", "Same for my son", ["your son does not drive"]),
        ("Ada | drives", "Neither does Bo", []),
        ("Ada | is | late", "So is Bo?", []),
        ("Ada | is | late", "So is mine", []),
    ],
)
def test_an_echo_says_the_same_of_someone_else(chat, told, echo, added):
    chat.tell(told)
    before = chat.stored()
    chat(f"{echo} >> none:")
    assert [each for each in chat.stored() if each not in before] == added
