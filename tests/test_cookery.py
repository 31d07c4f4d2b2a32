"""Recipes told loosely."""

import pytest

from assistant.language.converter import Candidate, Converter


def hear(chat, sentence, line):
    """Through the real checks, with a scripted proposal."""
    chat.models.converter, scripted = Converter([lambda _: [[Candidate(line)]]]), chat.models.converter
    reply = chat(sentence)
    chat.models.converter = scripted
    return reply


@pytest.mark.parametrize(
    ("sentence", "is_stored"),
    [
        ("On Mondays I whip up dal out of lentils and ghee", True),
        ("I make dal from lentils, ghee and cashews", False),
        ("I make dal from lentils, ghee and hingo", False),
        ("I make dal from lentils and ghee in 20 minutes", False),
        ("I make dal from lentils and ghee, and Hope hates it", False),
    ],
)
def test_a_recipe_may_lose_chat_and_nothing_else(chat, sentence, is_stored):
    reply = hear(chat, sentence, "recipe: dal | lentils, ghee")
    assert ("dal has ghee" in chat.stored(), 'I left out "mondays, whip"' in reply.text) == (is_stored, is_stored)


def test_a_remark_about_a_food_is_not_loosely_taken_for_a_recipe(chat):
    assert hear(chat, "Toast matters greatly at breakfast", "recipe: Toast | - | breakfast").kind == "clarify"


def test_a_fact_about_food_may_not_lose_its_verb(chat):
    assert hear(chat, "Dal lacks ghee", "tell: Dal | has | ghee").kind == "clarify"


def test_a_plainly_listed_recipe_survives_a_garbled_reading(chat):
    hear(chat, "Recipe: Mash, with swede, nutmeg and butter", "recipe: Mash | butter, butter")
    assert chat.stored() == ["Mash has butter", "Mash has nutmeg", "Mash has swede", "Mash is a recipe"]


@pytest.mark.parametrize(
    ("message", "verdict"),
    [
        ("recipe: It | crab", "yes"),
        ("Some prawns go in as well >> tell: some prawns | go in", "yes"),
        ("The main ingredients are peas and crab >> tell: The main ingredients | are | peas, crab", "yes"),
        ("Surimi is made from crab >> tell: Surimi | is | made | from crab", "no"),
        ("I need crab >> tell: I | need | crab", "no"),
        ("No crab goes in >> tell: crab | not goes in", "no"),
    ],
)
def test_what_follows_a_recipe_may_add_to_it(chat, message, verdict):
    chat("recipe: Dock rice | rice", message)
    assert chat.verdict("Dock rice | has | shellfish") == verdict


@pytest.mark.parametrize(
    ("subject", "names"),
    [
        ("Mukimo", ["Mukimo"]),
        ("all Glazed leeks", ["Glazed leeks"]),
        ("The basket", []),
        ("Zorbel paste", []),
        ("Pesto", []),
    ],
)
def test_a_dish_said_to_contain_foods_is_a_recipe(chat, subject, names):
    chat.tell(f"{subject} | contains | leeks, butter")
    assert chat.names("want: leeks") == names


@pytest.mark.parametrize("verb", ["has", "needs"])
def test_what_has_or_needs_foods_is_a_recipe_only_by_its_name(chat, verb):
    chat.tell(*(f"{each} | {verb} | leeks, butter, eggs" for each in ("Mukimo", "Olive", "Baked leeks", "Pond pie")))
    assert sorted(chat.names("want: leeks")) == ["Baked leeks", "Pond pie"]


def test_a_cake_need_not_list_cake(chat):
    chat.models.entails["Drizzle, made with flour and lemons.", "This dish is cake."] = 0.9
    chat("recipe: Drizzle | flour, lemons")
    assert chat.names("want: cake") == ["Drizzle"]


@pytest.mark.parametrize(
    ("message", "names"),
    [
        ("tell: I | have | leeks\nwant:", ["Gratin"]),
        ("tell: Al | gave | a bag of plums | to me\nwant:", ["Crumble"]),
        ("tell: I | have | a plum allergy\nwant:", ["Gratin"]),
        ("tell: I | have | leeks\nwant: plums", ["Crumble"]),
        ("We've run out of leeks >> want: leeks", ["Crumble"]),
        ("I'm out of leeks but I have plums >> want: leeks; plums", ["Crumble"]),
        ("What can I make out of leeks? >> want: leeks", ["Gratin"]),
    ],
)
def test_a_request_goes_by_what_is_at_hand(chat, message, names):
    chat("recipe: Gratin | leeks, cream", "recipe: Crumble | plums, oats")
    assert chat.names(message) == names


@pytest.mark.parametrize(("demand", "names"), [("should have", ["Crumble"]), ("must not contain", ["Gratin"])])
def test_a_demand_narrows_the_list_and_stores_nothing(chat, demand, names):
    chat("recipe: Gratin | leeks, cream", "recipe: Crumble | plums, oats", "want:")
    before = chat.stored()
    assert (chat.names(f"tell: It | {demand} | plums"), chat.stored()) == (names, before)


def test_what_the_user_is_tired_of_is_left_out(chat):
    chat("recipe: Gratin | leeks, cream", "recipe: Crumble | plums, oats")
    assert chat.names("tell: I | am | sick | of leeks\nwant:") == ["Crumble"]


@pytest.mark.parametrize(("said", "names"), [("Is there one with plums?", ["Crumble"]), ("Only those with plums", [])])
def test_a_follow_up_that_nothing_fits_may_be_a_new_wish(chat, said, names):
    chat("recipe: Gratin | leeks", "recipe: Crumble | plums", "recipe: Fool | plums, cream", "want: leeks; not dairy")
    reply = chat(f"{said} >> more: plums")
    assert [each.name for each in reply.answers] == names
    assert reply.text.startswith("Nothing fits for leeks, not dairy and plums.")


def test_a_frozen_dish_is_not_warming_whatever_the_model_thinks(chat):
    chat.models.judge = lambda pairs: [(0.9, 0.01)] * len(pairs)
    chat("recipe: Granita | coffee | served frozen", "recipe: Broth | leeks")
    assert chat.names("want: warming") == ["Broth"]


def test_a_repair_counts_though_its_phrase_became_no_aspect(chat):
    chat("recipe: Apple cake | flour", "recipe: Gingerbread house | flour")
    wish = "Flour, to keep children busy >> want: flour"
    assert chat.names(wish)[0] == "Apple cake"
    chat("wrong: gingerbread house | counts as | children busy")
    assert chat.names(wish)[0] == "Gingerbread house"
    assert chat.names("want: flour")[0] == "Apple cake"
