import json

import pytest

from assistant.knowledge.lexicon import foods, lookup, mentions


@pytest.fixture
def kitchen(chat):
    chat(
        "recipe: Green gnocchi | potatoes, pesto | 20 min",
        "recipe: Pumpkin soup | pumpkin, coconut milk | 1 hour",
        "recipe: Prawn curry | prawns, cayenne, ghee | 25 minutes",
        "recipe: Roast chicken | chicken, lemon | 90 minutes",
    )
    return chat


def test_the_lexicon_is_large_and_closed():
    entries = set(foods().values())
    assert len(entries) > 2000
    assert not [
        name
        for food in entries
        for name in (*food.kinds, *food.made_with, *food.may_have, *food.if_unspecified)
        if not lookup(name)
    ]


@pytest.mark.parametrize(
    ("phrase", "names"),
    [
        ("light coconut milk", ["coconut milk"]),
        ("tofu that tastes like chicken", ["tofu"]),
        ("egg-free noodles", ["noodle"]),
        ("rice without ham or peas", ["rice"]),
        ("tuna in olive oil", ["tuna", "olive oil"]),
    ],
)
def test_the_longest_name_wins(phrase, names):
    assert [each.food.name for each in mentions(phrase)] == names


@pytest.mark.parametrize(
    ("wish", "names"),
    [
        ("seafood; spicy", {"Prawn curry"}),
        ("not dairy", {"Pumpkin soup", "Roast chicken"}),
        ("vegan", {"Pumpkin soup"}),
        ("nut-free; not meat; not seafood", {"Pumpkin soup"}),
        ("chicken / prawns", {"Prawn curry", "Roast chicken"}),
        ("under half an hour", {"Green gnocchi", "Prawn curry"}),
        ("soup", {"Pumpkin soup"}),
    ],
)
def test_aspects_are_proved_exactly(kitchen, wish, names):
    assert set(kitchen.names(f"want: {wish}")) == names


def test_follow_ups_narrow_and_a_new_request_starts_afresh(kitchen):
    kitchen("want: under 30 minutes")
    assert kitchen.names("more: not shellfish") == ["Green gnocchi"]
    assert kitchen.names("want: chicken") == ["Roast chicken"]


def test_when_nothing_fits_the_near_misses_say_why(kitchen):
    reply = kitchen("want: chicken; under 30 minutes")
    assert reply.answers == ()
    assert "Nothing fits" in reply.text
    assert "takes 90 minutes" in kitchen("/whynot the roast chicken").text


@pytest.mark.parametrize(
    "told",
    [
        ["Al | is | allergic | to tree nuts"],
        ["Al | has | a severe nut allergy"],
        ["Al | can not eat | nuts"],
        ["Al | is | vegan"],
        ["Al | is | lactose intolerant"],
        ["Al | hates | basil"],
        ["Al | was | diagnosed | with lactose intolerance"],
        ["X | has | nuts > Al | can not eat | X"],
        ["all pupils | can not have | nuts", "Al | is | a pupil"],
        ["Al | loves | pesto", "Al | is | allergic | to pine nuts"],
    ],
)
def test_what_a_diner_avoids_applies_without_being_repeated(kitchen, told):
    kitchen.tell(*told)
    reply = kitchen("want: for Al")
    assert "Pumpkin soup" in [each.name for each in reply.answers]
    assert "Green gnocchi" not in [each.name for each in (*reply.answers, *reply.near_misses)]
    assert "Taking into account" in reply.text
    assert kitchen.verdict("Al | can eat | the green gnocchi") == "no"
    assert "Green gnocchi" in kitchen.names("want:")


@pytest.mark.parametrize(
    ("recipe", "doubt"),
    [
        (["recipe: Mystery | rice, zibzab"], "zibzab"),
        (["recipe: Mystery | rice, zibzab sauce"], "zibzab"),
        (["recipe: Mystery | -"], "no ingredient list"),
        (["recipe: Mystery | rice", "tell: It | may contain | nuts"], "may contain"),
        (["recipe: Mystery | rice", "tell: It | might have | traces of peanut"], "may contain"),
        (["recipe: Peanut mystery | rice"], "its name"),
    ],
)
def test_under_an_allergy_a_doubt_makes_a_near_miss(chat, recipe, doubt):
    reply = chat("tell: I | am | allergic | to peanuts", *recipe, "want:")
    assert reply.answers == ()
    assert doubt in reply.near_misses[0].marks[-1].evidence
    assert "safe" not in reply.text.lower()


def test_noodles_may_have_wheat_but_rice_noodles_do_not(chat):
    chat(
        "recipe: One | rice noodles", "recipe: Two | noodles", "recipe: Three | thin noodles", "tell: I | am | coeliac"
    )
    assert chat.names("want:") == ["One"]


def test_an_allergen_inside_the_users_own_sauce_counts(chat):
    chat(
        "recipe: Nan's sauce | cashews, lime",
        "recipe: Rice bowl | rice, Nan's sauce",
        "tell: I | am | allergic | to nuts",
    )
    reply = chat("want:")
    assert (reply.answers, reply.near_misses) == ((), ())


def test_ingredients_outrank_tags(chat):
    chat("recipe: Stew | beans, bacon | vegetarian")
    assert chat.names("want: vegetarian") == []


def test_a_food_filed_as_a_tag_is_still_an_ingredient(chat):
    chat("recipe: Slaw | cabbage | walnuts, side")
    assert chat.verdict("Slaw | contain | nuts") == "yes"


def test_an_exception_to_a_dislike(kitchen):
    kitchen("recipe: Steak frites | steak, potatoes", "tell: Al | not eat | meat; Al | eat | chicken")
    names = kitchen.names("want: for Al")
    assert "Roast chicken" in names
    assert "Steak frites" not in names


def test_any_two_phrases_can_be_linked_by_a_repair(chat):
    chat("recipe: Pan-grilled hake | -", "recipe: Oven hake | -", "want: hake; weeknight")
    reply = chat("wrong: pan-grilled | counts as | weeknight")
    assert reply.answers[0].name == "Pan-grilled hake"
    assert "repair" in {step.source for step in reply.proof}


def test_a_recipe_worded_as_facts_is_a_recipe_but_a_fridge_is_not(chat):
    chat.tell("My ginger bass | is | steamed; My ginger bass | has | sea bass, ginger", "My fridge | has | cod, milk")
    assert chat.names("want: fish") == ["ginger bass"]


def test_an_allergy_that_was_not_understood_counts_until_it_is_told_again(kitchen):
    reply = kitchen("? Al's allergy, the shellfish one, is back", "want: under 30 minutes")
    assert [each.name for each in reply.answers] == ["Green gnocchi"]
    assert "Leaving out shellfish" in reply.text
    kitchen.tell("Al | is | allergic | to shellfish")
    assert "Prawn curry" in kitchen.names("want: under 30 minutes")


@pytest.fixture
def collection(chat, tmp_path):
    """Three hundred look-alikes, and a few recipes whose names give nothing away."""
    rows = [{"name": f"Fish pie {n}", "ingredients": ["potatoes", "cream"], "minutes": 90} for n in range(300)]
    rows += [
        {"name": "Monday", "ingredients": ["smoked haddock", "rice"], "minutes": 20},
        {"name": "Tuesday", "ingredients": ["zibzab", "cream"], "tags": ["festive"]},
        {"name": "Wednesday griddled", "ingredients": ["pesto"]},
    ]
    (tmp_path / "all.json").write_text(json.dumps(rows))
    chat(f"/import {tmp_path / 'all.json'}")
    return chat


@pytest.mark.parametrize(
    ("told", "wish", "first"),
    [
        ([], "fish", "Monday"),
        ([], "pie; under 30 minutes", None),
        ([], "under 30 minutes", "Monday"),
        ([], "not dairy", "Monday"),
        ([], "festive", "Tuesday"),
        (["tell: I | am | vegan; I | eat | haddock"], "for me", "Monday"),
        (["tell: all zibzab | is | a shellfish"], "shellfish", "Tuesday"),
        (["wrong: griddled | counts as | weeknight"], "weeknight", "Wednesday griddled"),
    ],
)
def test_the_one_that_fits_is_found_in_a_large_collection(collection, told, wish, first):
    reply = collection(*told, f"want: {wish}")
    assert (reply.answers[0].name if reply.answers else None) == first
    assert len(collection.models.judged) < 100


def test_the_search_goes_past_the_shortlist_until_nothing_could_beat_the_best(chat, tmp_path):
    (tmp_path / "all.json").write_text(json.dumps([{"name": f"Pie {n}"} for n in range(10, 32)]))
    for recipe in ("Pie 30", "Pie 31"):
        chat.models.entails[f"{recipe}.", "This dish is festive."] = 0.9
    chat(f"/import {tmp_path / 'all.json'}")
    assert set(chat.names("want: festive")) == {"Pie 30", "Pie 31"}


@pytest.mark.parametrize(("count", "is_partial"), [(20, False), (100, True)])
def test_a_search_that_was_cut_short_says_so(chat, tmp_path, count, is_partial):
    (tmp_path / "all.json").write_text(json.dumps([{"name": f"Pie {n}"} for n in range(count)]))
    assert ("likeliest" in chat(f"/import {tmp_path / 'all.json'}", "want: festive").text) == is_partial


@pytest.mark.parametrize(
    ("told", "request_"),
    [
        ("tell: Al | has | a shellfish allergy", "want: for us"),
        ("tell: my brother | is | vegan", "tell: my brother | is coming\nwant:"),
        ("tell: Basil | is | vegan", "want: for Basil"),
    ],
)
def test_whoever_is_eating_is_found(kitchen, told, request_):
    names = [each.name for each in kitchen(told, request_).answers]
    assert "Pumpkin soup" in names
    assert "Prawn curry" not in names


def test_a_household_includes_someone_who_has_a_condition(chat):
    chat("recipe: Tabbouleh | bulgur", "recipe: Pilaf | rice", "tell: Al | has | coeliac disease")
    assert chat.names("want: for us") == ["Pilaf"]


def test_a_question_about_anyone_on_a_diet(kitchen):
    verdicts = [kitchen.verdict(f"all vegan | can eat | the {each}") for each in ("pumpkin soup", "prawn curry")]
    assert verdicts == ["yes", "no"]


@pytest.mark.parametrize(
    ("sentence", "entailed", "stored"),
    [
        ("Oh, the doctor wants Ansa off eggs", "Ansa should not eat egg.", ["Ansa cannot eat egg"]),
        ("my sister Ansa went all vegan on us", "Ansa is vegan.", ["Ansa is vegan", "Ansa is your sister"]),
        ("olives, ugh, never for me", "I avoid olive.", ["you avoid olive"]),
        ("olives, ugh, not for me tonight", "I avoid olive.", []),
        ("ugh, prawns and Pad Thai again", "Pad should not eat prawn.", []),
        ("over for Easter, she hates olives", "Easter avoids olive.", []),
        ("Oh, Ansa burnt the eggs", "", []),
    ],
)
def test_a_diet_is_salvaged_from_a_sentence_that_was_not_understood(chat, sentence, entailed, stored):
    chat.models.entails[f"? {sentence}", entailed] = 0.95
    reply = chat(f"? {sentence}")
    assert (reply.kind, chat.stored()) == ("learned" if stored else "clarify", stored)
